//===- Database.cpp - Winners that earlier runs measured ------------------===//

#include "runtime/Tuner/Database/Database.h"

#include "runtime/Tuner/Plan/Protocol.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cmath>
#include <set>

using namespace autotune;
using namespace llvm;

using Parameter = SqliteConnection::Parameter;
using Row = SqliteConnection::Row;

/// "MLAT".
constexpr int64_t kApplicationId = 0x4d4c4154;
constexpr int64_t kSchemaVersion = 1;

constexpr int64_t kKeptBinaries = 2048;
/// Every reboot and batch job adds a probe.
constexpr int64_t kKeptProbes = 256;

constexpr StringLiteral kTables = R"sql(
  CREATE TABLE IF NOT EXISTS results (
    kernel TEXT NOT NULL, numerics TEXT NOT NULL, arch TEXT NOT NULL,
    model TEXT NOT NULL, toolchain TEXT NOT NULL, generators TEXT NOT NULL,
    candidates TEXT NOT NULL,
    name TEXT NOT NULL, family TEXT NOT NULL, sizes TEXT NOT NULL,
    processors INTEGER NOT NULL, shared_bytes INTEGER NOT NULL,
    effort TEXT NOT NULL, winner TEXT NOT NULL, checksum TEXT NOT NULL,
    losers TEXT NOT NULL, plan TEXT NOT NULL, binary BLOB NOT NULL,
    PRIMARY KEY (kernel, numerics, arch, model, toolchain, generators,
                 candidates));
  CREATE INDEX IF NOT EXISTS relatives ON results (family, arch, model);
  CREATE TABLE IF NOT EXISTS binaries (
    subject TEXT NOT NULL, candidate TEXT NOT NULL, checksum TEXT NOT NULL,
    plan TEXT NOT NULL, binary BLOB NOT NULL,
    PRIMARY KEY (subject, candidate));
  CREATE TABLE IF NOT EXISTS probes (
    conditions TEXT PRIMARY KEY, devices TEXT NOT NULL);
)sql";

constexpr StringLiteral kWhereKey =
    " WHERE (kernel, numerics, arch, model, toolchain, generators, candidates) "
    "= (?, ?, ?, ?, ?, ?, ?)";

std::string Database::getDefaultPath() {
  SmallString<128> path;
  if (!sys::path::cache_directory(path))
    return "";
  sys::path::append(path, "mlir-autotune", "results.sqlite");
  return path.str().str();
}

static Error prepareSchema(SqliteConnection &connection) {
  // One statement, so that another process's set-up is seen whole or not at
  // all.
  Expected<std::vector<Row>> rows = connection.query(
      "SELECT application_id, user_version, (SELECT count(*) FROM "
      "sqlite_master) FROM pragma_application_id, pragma_user_version");
  if (!rows)
    return rows.takeError();
  const Row &header = rows->front();
  if (header == Row{"0", "0", "0"})
    return connection.transact([&] {
      return connection.executeScript(
          formatv("PRAGMA application_id = {0}; PRAGMA user_version = {1}; {2}",
                  kApplicationId, kSchemaVersion, kTables)
              .str());
    });
  if (header[0] != std::to_string(kApplicationId))
    return createStringError("it belongs to another program");
  if (header[1] != std::to_string(kSchemaVersion))
    return createStringError("it has format " + header[1] +
                             ", from a newer release");
  return Error::success();
}

Expected<Database> Database::open(const std::string &path) {
  // If this fails, so does opening the file.
  if (StringRef folder = sys::path::parent_path(path); !folder.empty())
    (void)sys::fs::create_directories(folder);
  Expected<SqliteConnection> connection = SqliteConnection::open(path);
  if (!connection)
    return connection.takeError();
  if (Error error = prepareSchema(*connection))
    return StringRef(path).ends_with(".json")
               ? createStringError(toString(std::move(error)) +
                                   "; `db import` makes one of an export")
               : std::move(error);
  return Database(std::move(*connection));
}

Expected<bool> Database::isEmpty() {
  Expected<std::vector<Row>> rows =
      connection.query("SELECT 1 FROM results LIMIT 1");
  if (!rows)
    return rows.takeError();
  return rows->empty();
}

static std::vector<Parameter> toParameters(const ResultKey &key) {
  return {key.kernel,    key.numerics,   key.arch,      key.model,
          key.toolchain, key.generators, key.candidates};
}

static Error reportDamage() {
  return createStringError("a stored result is damaged");
}

template <typename T>
static bool readColumn(StringRef text, T &value) {
  return !errorToBool(parseJson<T>(text).moveInto(value));
}

static Expected<Record> toRecord(Row row) {
  Record record;
  Subject &subject = record.subject;
  ResultKey &key = subject.key;
  std::string sizes, processors, sharedBytes, effort, winner, losers, plan;
  std::array columns{&key.kernel,     &key.numerics,  &key.arch,
                     &key.model,      &key.toolchain, &key.generators,
                     &key.candidates, &subject.name,  &subject.family,
                     &sizes,          &processors,    &sharedBytes,
                     &effort,         &winner,        &record.checksum,
                     &losers,         &plan,          &record.compiled.binary};
  if (row.size() != columns.size())
    return reportDamage();
  for (auto [column, value] : zip_equal(columns, row))
    *column = std::move(value);
  if (!readColumn(sizes, subject.sizes) ||
      !readColumn(processors, subject.processors) ||
      !readColumn(sharedBytes, subject.sharedBytes) ||
      !readJson(toUtf8(effort), record.effort) ||
      !readColumn(winner, record.winner) ||
      !readColumn(losers, record.losers) ||
      !readColumn(plan, record.compiled.plan) ||
      record.winner.status != Status::Ok || subject.processors < 1 ||
      (!record.compiled.binary.empty() &&
       record.checksum != getChecksum(record.compiled)))
    return reportDamage();
  return record;
}

Expected<std::optional<Record>> Database::find(const ResultKey &key) {
  Expected<std::vector<Row>> rows = connection.query(
      ("SELECT * FROM results" + kWhereKey).str(), toParameters(key));
  if (!rows)
    return rows.takeError();
  if (rows->empty())
    return std::nullopt;
  return toRecord(std::move(rows->front()));
}

Expected<std::vector<Record>> Database::list() {
  Expected<std::vector<Row>> rows =
      connection.query("SELECT * FROM results ORDER BY 1, 2, 3, 4, 5, 6, 7");
  if (!rows)
    return rows.takeError();
  std::vector<Record> records;
  for (Row &row : *rows)
    if (Error error = toRecord(std::move(row)).moveInto(records.emplace_back()))
      return error;
  return records;
}

/// The number of doublings and halvings that turn one shape into the other.
static double getDistance(ArrayRef<int64_t> a, ArrayRef<int64_t> b) {
  auto log = [](int64_t size) { return std::log2(std::max<int64_t>(size, 1)); };
  double distance = a.size() == b.size() ? 0 : INFINITY;
  for (auto [first, second] : zip(a, b))
    distance += std::abs(log(first) - log(second));
  return distance;
}

Expected<std::vector<Candidate>>
Database::findNearbyWinners(const Subject &subject) {
  constexpr double kMaxDistance = 4;
  // The limit keeps a lookup's cost apart from the size of the database.
  Expected<std::vector<Row>> rows =
      connection.query("SELECT sizes, winner FROM results WHERE (family, arch, "
                       "model) = (?, ?, ?) AND effort != 'check' "
                       "ORDER BY rowid DESC LIMIT 256",
                       {subject.family, subject.key.arch, subject.key.model});
  if (!rows)
    return rows.takeError();
  std::set<std::pair<double, Candidate>> ranking;
  for (const Row &row : *rows) {
    std::vector<int64_t> sizes;
    Candidate winner;
    if (!readColumn(row[0], sizes))
      return reportDamage();
    if (double distance = getDistance(sizes, subject.sizes);
        distance <= kMaxDistance && readColumn(row[1], winner))
      ranking.emplace(distance, std::move(winner));
  }
  std::vector<Candidate> winners;
  append_range(winners, make_second_range(ranking));
  return winners;
}

/// All that a binary depends on, beside its candidate.
static std::string describeForBinaries(const Subject &subject) {
  const ResultKey &key = subject.key;
  return printJson(std::vector{key.kernel, key.numerics, key.arch, key.model,
                               key.toolchain, key.generators,
                               std::to_string(subject.processors),
                               std::to_string(subject.sharedBytes)});
}

Expected<CachedBinaries> Database::findBinaries(const Subject &subject) {
  std::string text = describeForBinaries(subject);
  Expected<std::vector<Row>> rows =
      connection.query("SELECT candidate, checksum, plan, binary FROM binaries "
                       "WHERE subject = ?",
                       {text});
  if (!rows)
    return rows.takeError();
  CachedBinaries binaries;
  for (Row &row : *rows) {
    CompiledKernel &kernel = binaries[row[0]];
    kernel.binary = std::move(row[3]);
    if (!readColumn(row[2], kernel.plan) || row[1] != getChecksum(kernel))
      return reportDamage();
  }
  return binaries;
}

Expected<std::vector<DeviceInfo>> Database::findProbe(StringRef key) {
  Expected<std::vector<Row>> rows = connection.query(
      "SELECT devices FROM probes WHERE conditions = ?", {key});
  if (!rows)
    return rows.takeError();
  return parseJson<std::vector<DeviceInfo>>(rows->empty() ? "[]"
                                                          : rows->front()[0]);
}

Error Database::write(function_ref<Error()> changes) {
  if (!isKnownWhole) {
    Expected<std::vector<Row>> findings =
        connection.query("PRAGMA quick_check(1)");
    if (!findings)
      return findings.takeError();
    if (*findings != std::vector<Row>{Row{"ok"}})
      return createStringError("the file is damaged");
    isKnownWhole = true;
  }
  return connection.transact(changes);
}

Error Database::store(const Record &record) {
  const Subject &subject = record.subject;
  Expected<std::optional<Record>> known = find(subject.key);
  if (!known)
    return known.takeError();
  if (*known && (*known)->effort > record.effort)
    return Error::success();

  std::string sizes = printJson(subject.sizes),
              winner = printJson(record.winner),
              losers = printJson(record.losers),
              plan = printJson(record.compiled.plan);
  std::vector<Parameter> parameters = toParameters(subject.key);
  parameters.insert(parameters.end(),
                    {subject.name, subject.family, sizes, subject.processors,
                     subject.sharedBytes, getName(record.effort), winner,
                     record.checksum, losers, plan,
                     SqliteConnection::Blob{record.compiled.binary}});
  return connection.execute("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, "
                            "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                            parameters);
}

Error Database::remove(const ResultKey &key) {
  return connection.execute(("DELETE FROM results" + kWhereKey).str(),
                            toParameters(key));
}

Error Database::keepLastRows(StringRef table, int64_t count) {
  return connection.execute(
      formatv("DELETE FROM {0} WHERE rowid <= (SELECT max(rowid) FROM {0}) - ?",
              table)
          .str(),
      {count});
}

Error Database::storeBinaries(const Subject &subject,
                              const CachedBinaries &binaries) {
  std::string text = describeForBinaries(subject);
  for (const auto &[candidate, kernel] : binaries) {
    std::string checksum = getChecksum(kernel), plan = printJson(kernel.plan);
    if (Error error =
            connection.execute("REPLACE INTO binaries VALUES (?, ?, ?, ?, ?)",
                               {text, candidate, checksum, plan,
                                SqliteConnection::Blob{kernel.binary}}))
      return error;
  }
  return keepLastRows("binaries", kKeptBinaries);
}

Error Database::storeProbe(StringRef key,
                           const std::vector<DeviceInfo> &devices) {
  std::string text = printJson(devices);
  if (Error error =
          connection.execute("REPLACE INTO probes VALUES (?, ?)", {key, text}))
    return error;
  return keepLastRows("probes", kKeptProbes);
}

Error Database::compact() {
  return connection.executeScript(
      "DELETE FROM binaries; DELETE FROM probes; VACUUM");
}
