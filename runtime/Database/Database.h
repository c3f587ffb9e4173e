//===- Database.h - Winners that earlier runs measured ----------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_DATABASE_DATABASE_H
#define AUTOTUNE_RUNTIME_DATABASE_DATABASE_H

#include "runtime/Database/Sqlite.h"
#include "runtime/Tuner/Contest.h"

namespace autotune {

/// All that can change which candidate wins, or what it compiles to.
struct ResultKey {
  /// A hash of the kernel's structure, shapes and types.
  std::string kernel;
  /// The liberties that `--allow` grants.
  std::string numerics;
  std::string arch;
  std::string model;
  std::string toolchain;
  /// The name and version of each generator that takes part.
  std::string generators;
  /// A hash of the set of candidates, which a user may have edited.
  std::string candidates;
};

class Database {
public:
  /// `$XDG_CACHE_HOME/mlir-autotune/results.sqlite`, or empty without a home.
  static std::string getDefaultPath();

  /// Creates the file and its folder if they are missing. A file of any other
  /// kind or from a newer release is refused, and left as it is.
  static llvm::Expected<Database> open(const std::string &path);

  llvm::Expected<bool> isEmpty();

  /// Returns the stored result, if it took at least `effort`.
  llvm::Expected<std::optional<TuningResult>> find(const ResultKey &key,
                                                   Effort effort);
  /// Keeps a stored result instead, if that took more effort.
  llvm::Error store(const ResultKey &key, llvm::StringRef name,
                    const TuningResult &result);

  /// The GPUs that a probe found under the conditions `key`; none if unknown.
  llvm::Expected<std::vector<DeviceInfo>> findProbe(llvm::StringRef key);
  llvm::Error storeProbe(llvm::StringRef key,
                         const std::vector<DeviceInfo> &devices);

private:
  explicit Database(SqliteConnection connection)
      : connection(std::move(connection)) {}

  SqliteConnection connection;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_DATABASE_DATABASE_H
