//===- DatabaseClient.cpp - A run's use of the database -------------------===//

#include "runtime/Database/DatabaseClient.h"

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
