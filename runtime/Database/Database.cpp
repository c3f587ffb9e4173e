//===- Database.cpp - Winners that earlier runs measured ------------------===//

#include "runtime/Database/Database.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace autotune;
using namespace llvm;

using Parameter = SqliteConnection::Parameter;
using Row = SqliteConnection::Row;

/// "MLAT".
constexpr int64_t kApplicationId = 0x4d4c4154;
constexpr int64_t kSchemaVersion = 1;

constexpr StringLiteral kTables = R"sql(
  CREATE TABLE IF NOT EXISTS results (
    kernel TEXT NOT NULL, numerics TEXT NOT NULL, arch TEXT NOT NULL,
    model TEXT NOT NULL, toolchain TEXT NOT NULL, generators TEXT NOT NULL,
    candidates TEXT NOT NULL,
    name TEXT NOT NULL, effort INTEGER NOT NULL, selected INTEGER NOT NULL,
    trials TEXT NOT NULL, plan TEXT NOT NULL, binary BLOB NOT NULL,
    checksum TEXT NOT NULL, stored_at INTEGER NOT NULL,
    PRIMARY KEY (kernel, numerics, arch, model, toolchain, generators,
                 candidates));
  CREATE TABLE IF NOT EXISTS probes (
    conditions TEXT PRIMARY KEY, devices TEXT NOT NULL);
)sql";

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
    return connection.transact(
        formatv("PRAGMA application_id = {0}; PRAGMA user_version = {1}; {2}",
                kApplicationId, kSchemaVersion, kTables)
            .str());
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
    return error;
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

/// SQLite does not notice damage inside a value, and this one gets executed.
static std::string getChecksum(const std::string &plan,
                               const std::string &binary) {
  return utohexstr(xxh3_64bits(plan + binary));
}

Expected<std::optional<TuningResult>> Database::find(const ResultKey &key,
                                                     Effort effort) {
  std::vector<Parameter> parameters = toParameters(key);
  parameters.emplace_back(static_cast<int64_t>(effort));
  Expected<std::vector<Row>> rows = connection.query(
      "SELECT selected, trials, plan, binary, checksum FROM results WHERE "
      "(kernel, numerics, arch, model, toolchain, generators, candidates) = "
      "(?, ?, ?, ?, ?, ?, ?) AND effort >= ?",
      parameters);
  if (!rows)
    return rows.takeError();
  if (rows->empty())
    return std::nullopt;

  Row &row = rows->front();
  auto trials = expectedToOptional(parseJson<std::vector<Trial>>(row[1]));
  auto plan = expectedToOptional(parseJson<LaunchPlan>(row[2]));
  size_t selected = 0;
  if (!trials || !plan || !to_integer(row[0], selected) ||
      selected >= trials->size() || row[4] != getChecksum(row[2], row[3]))
    return createStringError("a stored result is damaged");
  return TuningResult{std::move(*trials),
                      selected,
                      {std::move(*plan), std::move(row[3])},
                      effort,
                      ""};
}

Error Database::store(const ResultKey &key, StringRef name,
                      const TuningResult &result) {
  std::string trials = printJson(result.trials);
  std::string plan = printJson(result.winner.plan);
  std::string checksum = getChecksum(plan, result.winner.binary);
  std::vector<Parameter> parameters = toParameters(key);
  parameters.insert(parameters.end(),
                    {name, static_cast<int64_t>(result.effort),
                     static_cast<int64_t>(result.selected), trials, plan,
                     SqliteConnection::Blob{result.winner.binary}, checksum});
  return connection
      .query("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
             "?, ?, unixepoch()) ON CONFLICT DO UPDATE SET (effort, selected, "
             "trials, plan, binary, checksum, stored_at) = (?9, ?10, ?11, ?12, "
             "?13, ?14, unixepoch()) WHERE ?9 >= effort",
             parameters)
      .takeError();
}

Expected<std::vector<DeviceInfo>> Database::findProbe(StringRef key) {
  Expected<std::vector<Row>> rows = connection.query(
      "SELECT devices FROM probes WHERE conditions = ?", {key});
  if (!rows)
    return rows.takeError();
  return parseJson<std::vector<DeviceInfo>>(rows->empty() ? "[]"
                                                          : rows->front()[0]);
}

Error Database::storeProbe(StringRef key,
                           const std::vector<DeviceInfo> &devices) {
  std::string text = printJson(devices);
  if (Error error =
          connection.query("REPLACE INTO probes VALUES (?, ?)", {key, text})
              .takeError())
    return error;
  // Every reboot and batch job adds a row.
  return connection
      .query("DELETE FROM probes WHERE rowid < last_insert_rowid() - 256")
      .takeError();
}
