//===- Sqlite.cpp - Owners of SQLite's handles ----------------------------===//

#include "runtime/Tuner/Database/Sqlite.h"

#include "runtime/Tuner/Process/Interrupts.h"

#include "llvm/ADT/STLExtras.h"

#include <sqlite3.h>

using namespace autotune;
using namespace llvm;

/// Waits for a lock for 30 s in all, or after an interrupt for half a second.
static int shouldRetry(void *, int retries) {
  constexpr int kStepMilliseconds = 5;
  if (retries * kStepMilliseconds >= (wasInterrupted() ? 500 : 30000))
    return 0;
  sqlite3_sleep(kStepMilliseconds);
  return 1;
}

Expected<SqliteConnection> SqliteConnection::open(const std::string &path) {
  sqlite3 *raw = nullptr;
  int status = sqlite3_open(path.c_str(), &raw);
  SqliteConnection connection;
  connection.handle = {raw, sqlite3_close};
  if (status != SQLITE_OK)
    return connection.getLastError();
  // The default rollback journal stays: WAL does not work on NFS, where home
  // folders often are.
  sqlite3_busy_handler(raw, shouldRetry, nullptr);
  return connection;
}

Error SqliteConnection::getLastError() const {
  return createStringError(Twine(sqlite3_errmsg(handle.get())));
}

static int bind(sqlite3_stmt *statement, int position,
                const SqliteConnection::Parameter &parameter) {
  // A null pointer would bind NULL.
  auto getData = [](StringRef text) { return text.empty() ? "" : text.data(); };
  if (const auto *number = std::get_if<int64_t>(&parameter))
    return sqlite3_bind_int64(statement, position, *number);
  if (const auto *text = std::get_if<StringRef>(&parameter))
    return sqlite3_bind_text64(statement, position, getData(*text),
                               text->size(), SQLITE_STATIC, SQLITE_UTF8);
  StringRef bytes = std::get<SqliteConnection::Blob>(parameter).bytes;
  return sqlite3_bind_blob64(statement, position, getData(bytes), bytes.size(),
                             SQLITE_STATIC);
}

Expected<std::vector<SqliteConnection::Row>>
SqliteConnection::query(StringRef sql, ArrayRef<Parameter> parameters) {
  sqlite3_stmt *raw = nullptr;
  if (sqlite3_prepare_v2(handle.get(), sql.str().c_str(), -1, &raw, nullptr))
    return getLastError();
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt *)> statement(
      raw, sqlite3_finalize);
  for (auto [index, parameter] : enumerate(parameters))
    if (bind(raw, static_cast<int>(index) + 1, parameter))
      return getLastError();

  std::vector<Row> rows;
  int status = SQLITE_OK;
  while ((status = sqlite3_step(raw)) == SQLITE_ROW) {
    Row &row = rows.emplace_back();
    for (int column = 0; column < sqlite3_column_count(raw); ++column) {
      const auto *data =
          static_cast<const char *>(sqlite3_column_blob(raw, column));
      row.push_back(StringRef(data, sqlite3_column_bytes(raw, column)).str());
    }
  }
  if (status != SQLITE_DONE)
    return getLastError();
  return rows;
}

Error SqliteConnection::executeScript(StringRef script) {
  if (sqlite3_exec(handle.get(), script.str().c_str(), nullptr, nullptr,
                   nullptr))
    return getLastError();
  return Error::success();
}

Error SqliteConnection::transact(function_ref<Error()> body) {
  // A plain BEGIN fails when two writers both try to upgrade their read locks.
  if (Error error = executeScript("BEGIN IMMEDIATE"))
    return error;
  Error error = body();
  if (!error)
    error = executeScript("COMMIT");
  if (error)
    consumeError(executeScript("ROLLBACK"));
  return error;
}
