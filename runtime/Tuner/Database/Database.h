//===- Database.h - Winners that earlier runs measured ----------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_DATABASE_DATABASE_H
#define AUTOTUNE_RUNTIME_TUNER_DATABASE_DATABASE_H

#include "runtime/Tuner/Database/Record.h"
#include "runtime/Tuner/Database/Sqlite.h"

namespace autotune {

/// Compiled candidates of one subject, by their `toString`.
using CachedBinaries = std::map<std::string, CompiledKernel>;

class Database {
public:
  /// `$XDG_CACHE_HOME/mlir-autotune/results.sqlite`, or empty without a home.
  static std::string getDefaultPath();

  /// Creates the file and its folder if they are missing. A file of any other
  /// kind or from a newer release is refused, and left as it is.
  static llvm::Expected<Database> open(const std::string &path);

  llvm::Expected<bool> isEmpty();
  llvm::Expected<std::optional<Record>> find(const ResultKey &key);
  /// All records, in the order of their keys.
  llvm::Expected<std::vector<Record>> list();
  /// The winners of the subject's family at other sizes, nearest first.
  llvm::Expected<std::vector<Candidate>>
  findNearbyWinners(const Subject &subject);
  llvm::Expected<CachedBinaries> findBinaries(const Subject &subject);
  /// The GPUs that a probe found under the conditions `key`; none if unknown.
  llvm::Expected<std::vector<DeviceInfo>> findProbe(llvm::StringRef key);

  /// Makes all of `changes`, which calls the methods below, or none. A damaged
  /// file is not written to.
  llvm::Error write(llvm::function_ref<llvm::Error()> changes);
  /// Keeps a stored record instead, if that took more effort.
  llvm::Error store(const Record &record);
  llvm::Error remove(const ResultKey &key);
  /// Only the most recent binaries are kept.
  llvm::Error storeBinaries(const Subject &subject,
                            const CachedBinaries &binaries);
  llvm::Error storeProbe(llvm::StringRef key,
                         const std::vector<DeviceInfo> &devices);

  /// Drops the cached binaries and probes, and shrinks the file.
  llvm::Error compact();

private:
  explicit Database(SqliteConnection connection)
      : connection(std::move(connection)) {}

  llvm::Error keepLastRows(llvm::StringRef table, int64_t count);

  SqliteConnection connection;
  bool isKnownWhole = false;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_DATABASE_DATABASE_H
