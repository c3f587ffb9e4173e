//===- DatabaseClient.cpp - A run's use of the database -------------------===//

#include "runtime/Tuner/Database/DatabaseClient.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace autotune;
using namespace llvm;

void DatabaseClient::use(function_ref<Error(Database &)> action) {
  if (path.empty())
    return;
  auto attempt = [&]() -> Error {
    if (!database) {
      Expected<Database> opened = Database::open(path);
      if (!opened)
        return opened.takeError();
      database = std::make_unique<Database>(std::move(*opened));
    }
    return action(*database);
  };
  if (Error error = attempt()) {
    database.reset();
    warn("going on without the database " + std::exchange(path, "") + ": " +
         toString(std::move(error)));
  }
}

template <typename T>
T DatabaseClient::ask(function_ref<Expected<T>(Database &)> question,
                      T fallback) {
  use([&](Database &stored) { return question(stored).moveInto(fallback); });
  return fallback;
}

bool DatabaseClient::isEmpty() {
  return ask<bool>([](Database &stored) { return stored.isEmpty(); }, true);
}

std::optional<Record> DatabaseClient::find(const ResultKey &key) {
  return ask<std::optional<Record>>(
      [&](Database &stored) { return stored.find(key); });
}

static SmallVector<std::string> listDifferences(const ResultKey &stored,
                                                const ResultKey &wanted) {
  SmallVector<std::string> differences;
  auto compare = [&](StringRef what, StringRef has, StringRef needs) {
    if (has != needs)
      differences.push_back(formatv("{0} '{1}', not '{2}'", what, has, needs));
  };
  compare("the target", stored.getTarget(), wanted.getTarget());
  compare("the relaxations", stored.numerics, wanted.numerics);
  compare("the toolchain", stored.toolchain, wanted.toolchain);
  // These follow from the target and the relaxations too.
  if (differences.empty())
    compare("the generators", stored.generators, wanted.generators);
  if (differences.empty() && stored.candidates != wanted.candidates)
    differences.emplace_back("another set of candidates");
  return differences;
}

std::string DatabaseClient::explainMiss(const ResultKey &key) {
  auto stored = ask<std::vector<Record>>(std::mem_fn(&Database::list));
  SmallVector<std::string> nearest;
  for (const Record &record : stored) {
    if (record.subject.key.kernel != key.kernel)
      continue;
    SmallVector<std::string> differences =
        listDifferences(record.subject.key, key);
    if (differences.empty())
      return formatv("its result has the effort '{0}'", getName(record.effort));
    if (nearest.empty() || differences.size() < nearest.size())
      nearest = std::move(differences);
  }
  if (!nearest.empty())
    return "its result is for " + join(nearest, ", and ");
  return stored.empty() ? "it is empty" : "it holds only other kernels";
}

std::vector<Candidate>
DatabaseClient::findNearbyWinners(const Subject &subject) {
  return ask<std::vector<Candidate>>(
      [&](Database &stored) { return stored.findNearbyWinners(subject); });
}

CachedBinaries DatabaseClient::findBinaries(const Subject &subject) {
  return ask<CachedBinaries>(
      [&](Database &stored) { return stored.findBinaries(subject); });
}

std::vector<DeviceInfo> DatabaseClient::findProbe(StringRef key) {
  return ask<std::vector<DeviceInfo>>(
      [&](Database &stored) { return stored.findProbe(key); });
}

void DatabaseClient::storeProbe(StringRef key,
                                const std::vector<DeviceInfo> &devices) {
  // A database that is read-only may still answer the whole run.
  if (database)
    consumeError(
        database->write([&] { return database->storeProbe(key, devices); }));
}

void DatabaseClient::store(const Subject &subject, const TuningResult &result) {
  if (path.empty() || !result.error.empty())
    return;
  CachedBinaries compiled;
  for (const auto &[index, kernel] : result.runnersUp)
    compiled[toString(result.trials[index].candidate)] = kernel;
  if (result.isMeasured())
    records.push_back(Record::get(subject, result));
  else
    compiled[toString(result.trials[result.selected].candidate)] =
        result.winner;
  binaries.emplace_back(subject, std::move(compiled));
}

void DatabaseClient::flush() {
  if (binaries.empty())
    return;
  use([&](Database &stored) {
    return stored.write([&]() -> Error {
      for (const Record &record : records)
        if (Error error = stored.store(record))
          return error;
      for (const auto &[subject, compiled] : binaries)
        if (Error error = stored.storeBinaries(subject, compiled))
          return error;
      return Error::success();
    });
  });
  records.clear();
  binaries.clear();
  lastFlush = Clock::now();
}

void DatabaseClient::flushIfDue() {
  if (Clock::now() - lastFlush >= std::chrono::seconds(1))
    flush();
}
