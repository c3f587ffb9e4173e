//===- DatabaseClient.h - A run's use of the database -----------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_DATABASE_DATABASECLIENT_H
#define AUTOTUNE_RUNTIME_TUNER_DATABASE_DATABASECLIENT_H

#include "runtime/Tuner/Database/Database.h"

#include <chrono>

namespace autotune {

/// Opens the database when it is first needed. One that fails gives a single
/// warning, and from then on knows and stores nothing.
class DatabaseClient {
public:
  /// With an empty `path` there is no database.
  DatabaseClient(std::string path,
                 std::function<void(const llvm::Twine &)> warn)
      : path(std::move(path)), warn(std::move(warn)) {}

  bool isEmpty();
  std::optional<Record> find(const ResultKey &key);
  /// Says how the nearest stored result differs from the one that was wanted.
  std::string explainMiss(const ResultKey &key);
  std::vector<Candidate> findNearbyWinners(const Subject &subject);
  CachedBinaries findBinaries(const Subject &subject);
  std::vector<DeviceInfo> findProbe(llvm::StringRef key);
  void storeProbe(llvm::StringRef key, const std::vector<DeviceInfo> &devices);

  /// Stores the result if it is measured, and caches its binaries. A commit
  /// waits for the disk, so this only takes effect with a flush.
  void store(const Subject &subject, const TuningResult &result);
  void flush();
  /// Flushes at most once a second.
  void flushIfDue();

private:
  using Clock = std::chrono::steady_clock;

  void use(llvm::function_ref<llvm::Error(Database &)> action);
  template <typename T>
  T ask(llvm::function_ref<llvm::Expected<T>(Database &)> question,
        T fallback = {});

  std::string path;
  std::function<void(const llvm::Twine &)> warn;
  std::unique_ptr<Database> database;
  std::vector<Record> records;
  std::vector<std::pair<Subject, CachedBinaries>> binaries;
  Clock::time_point lastFlush = Clock::now();
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_DATABASE_DATABASECLIENT_H
