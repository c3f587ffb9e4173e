//===- Db.cpp - The db command --------------------------------------------===//

#include "tools/mlir-autotune/Driver.h"

#include "autotune/Input/Files.h"
#include "autotune/Target/Targets.h"
#include "autotune/Tuning/Candidates.h"
#include "runtime/Tuner/Database/Export.h"

#include "llvm/Support/FileSystem.h"

using namespace autotune;
using namespace llvm;

cl::SubCommand
    autotune::dbCommand("db",
                        "List, export, import or prune the stored winners");

namespace {
cl::opt<std::string> action(cl::Positional, cl::Required, cl::sub(dbCommand),
                            cl::desc("list|export|import|prune"));
cl::list<std::string>
    importPaths(cl::Positional, cl::sub(dbCommand),
                cl::desc("[exports or databases to import...]"));
cl::opt<std::string> databasePath(
    "db", cl::value_desc("file"), cl::sub(dbCommand),
    cl::desc("The database (default: in $XDG_CACHE_HOME/mlir-autotune)"));
} // namespace

static Error explain(Error error, const Twine &what) {
  if (!error)
    return error;
  return createStringError("cannot " + what + ": " +
                           toString(std::move(error)));
}

/// A missing file is not created.
static Expected<std::vector<Record>> readDatabase(const std::string &path) {
  if (std::error_code error = sys::fs::access(path, sys::fs::AccessMode::Exist))
    return errorCodeToError(error);
  Expected<Database> database = Database::open(path);
  if (!database)
    return database.takeError();
  return database->list();
}

static Expected<std::vector<Record>>
readExportOrDatabase(const std::string &path) {
  Expected<std::unique_ptr<MemoryBuffer>> file = openInput(path);
  if (!file)
    return file.takeError();
  if (path != "-" && (*file)->getBuffer().starts_with("SQLite format 3"))
    return readDatabase(path);
  return parseExport((*file)->getBuffer());
}

static void printList(ArrayRef<Record> records, raw_ostream &os) {
  std::vector<TableRow> rows{{"kernel", "target", "effort", "time", "winner"}};
  for (const Record &record : records) {
    const ResultKey &key = record.subject.key;
    rows.push_back({record.subject.name, key.getTarget(),
                    getName(record.effort).str(),
                    formatMicroseconds(record.winner.medianUs),
                    toString(record.winner.candidate)});
  }
  // Without these, some rows would look the same.
  for (auto [title, field] : {std::pair{"toolchain", &ResultKey::toolchain},
                              {"allow", &ResultKey::numerics}}) {
    std::vector<std::string> column{title};
    std::map<std::pair<std::string, std::string>, std::string> seen;
    bool differs = false;
    for (const Record &record : records) {
      const ResultKey &key = record.subject.key;
      column.push_back(key.*field);
      differs |= seen.try_emplace({key.kernel, key.getTarget()}, key.*field)
                     .first->second != key.*field;
    }
    if (differs)
      for (auto [row, cell] : zip_equal(rows, column))
        row.insert(row.begin() + 2, cell);
  }
  if (!records.empty())
    printTable(rows, os);
}

/// Imports every file or none.
static Error importInto(const std::string &path) {
  std::vector<Record> records;
  for (const std::string &source : importPaths) {
    Expected<std::vector<Record>> read = readExportOrDatabase(source);
    if (!read)
      return explain(read.takeError(), "import " + source);
    std::ranges::move(*read, std::back_inserter(records));
  }
  Expected<Database> database = Database::open(path);
  if (!database)
    return explain(database.takeError(), "write " + path);

  size_t taken = 0;
  Error error = database->write([&]() -> Error {
    for (const Record &record : records) {
      std::optional<Record> known;
      if (Error error = database->find(record.subject.key).moveInto(known))
        return error;
      if (known && (known->effort > record.effort ||
                    (known->effort == record.effort &&
                     known->checksum == record.checksum)))
        continue;
      if (Error error = database->store(record))
        return error;
      ++taken;
    }
    return Error::success();
  });
  if (!error)
    errs() << "imported " << taken << " of "
           << countOf(records.size(), "result") << "\n";
  return explain(std::move(error), "write " + path);
}

/// Whether this release can still find the record, on some machine.
static bool isCurrent(const ResultKey &key) {
  return StringRef(key.toolchain).starts_with(describeRelease() + ",") &&
         all_of(split(key.generators, ", "), [](StringRef used) {
           return used.starts_with("script ") ||
                  any_of(getGeneratorFamilies(),
                         [&](const GeneratorFamily &family) {
                           return used == family.describe();
                         });
         });
}

static Error prune(const std::string &path, ArrayRef<Record> records) {
  Expected<Database> database = Database::open(path);
  if (!database)
    return database.takeError();
  auto stale =
      filter_to_vector(make_pointer_range(records), [](const Record *record) {
        return !isCurrent(record->subject.key);
      });
  if (Error error = database->write([&]() -> Error {
        for (const Record *record : stale)
          if (Error error = database->remove(record->subject.key))
            return error;
        return Error::success();
      }))
    return error;
  errs() << "removed " << stale.size() << " of "
         << countOf(records.size(), "result") << "\n";
  return database->compact();
}

static Error perform(const std::string &path) {
  if (action == "import")
    return importInto(path);
  // Until the first run, the default database is empty rather than missing.
  bool isUnused = databasePath.empty() && !sys::fs::exists(path);
  std::vector<Record> records;
  if (!isUnused)
    if (Error error = readDatabase(path).moveInto(records))
      return explain(std::move(error), "read " + path);
  if (action == "prune")
    return explain(prune(path, records), "write " + path);
  stable_sort(records, [](const Record &a, const Record &b) {
    return a.subject.name < b.subject.name;
  });
  return writeFile("-", [&](raw_ostream &os) {
    (action == "list" ? printList : printExport)(records, os);
  });
}

ExitCode autotune::db() {
  if (!is_contained({"list", "export", "import", "prune"}, StringRef(action)) ||
      importPaths.empty() == (action == "import"))
    return fail(ExitCode::BadUsage,
                "expected db list, db export, db import FILE... or db prune");
  std::string path =
      databasePath.empty() ? Database::getDefaultPath() : databasePath;
  if (path.empty())
    return fail(ExitCode::BadUsage, "there is no home folder; pass --db");
  Error error = perform(path);
  return error ? fail(ExitCode::BadInput, std::move(error)) : ExitCode::Success;
}
