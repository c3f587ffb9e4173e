//===- Sqlite.h - Owners of SQLite's handles --------------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_DATABASE_SQLITE_H
#define AUTOTUNE_RUNTIME_TUNER_DATABASE_SQLITE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <variant>

struct sqlite3;

namespace autotune {

class SqliteConnection {
public:
  struct Blob {
    llvm::StringRef bytes;
  };
  using Parameter = std::variant<int64_t, llvm::StringRef, Blob>;
  /// The text or bytes of each column.
  using Row = std::vector<std::string>;

  /// Creates the file if it is missing.
  static llvm::Expected<SqliteConnection> open(const std::string &path);

  /// Runs one statement, and returns its rows.
  llvm::Expected<std::vector<Row>>
  query(llvm::StringRef sql, llvm::ArrayRef<Parameter> parameters = {});

  llvm::Error execute(llvm::StringRef sql,
                      llvm::ArrayRef<Parameter> parameters) {
    return query(sql, parameters).takeError();
  }
  /// Runs several statements without parameters.
  llvm::Error executeScript(llvm::StringRef script);

  /// Commits the statements that `body` runs, unless it fails.
  llvm::Error transact(llvm::function_ref<llvm::Error()> body);

private:
  llvm::Error getLastError() const;

  std::unique_ptr<sqlite3, int (*)(sqlite3 *)> handle{nullptr, nullptr};
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_DATABASE_SQLITE_H
