//===- Export.h - Winners as text to commit ---------------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_DATABASE_EXPORT_H
#define AUTOTUNE_RUNTIME_TUNER_DATABASE_EXPORT_H

#include "runtime/Tuner/Database/Record.h"

namespace autotune {

/// Prints each record's subject and winner as JSON. The losers and the binary
/// are left out; the checksum shows whether a new binary is the same.
void printExport(llvm::ArrayRef<Record> records, llvm::raw_ostream &os);

llvm::Expected<std::vector<Record>> parseExport(llvm::StringRef text);

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_DATABASE_EXPORT_H
