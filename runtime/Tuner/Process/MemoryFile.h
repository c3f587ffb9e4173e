//===- MemoryFile.h - A file that needs no disk or clean-up -----*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PROCESS_MEMORYFILE_H
#define AUTOTUNE_RUNTIME_TUNER_PROCESS_MEMORYFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace autotune {

/// Tools write these in place of temporary files, which a full disk would cut
/// short and a killed process would leave behind.
class MemoryFile {
public:
  explicit MemoryFile(llvm::StringRef contents = "");
  MemoryFile(const MemoryFile &) = delete;
  ~MemoryFile();

  int getDescriptor() const { return descriptor; }
  /// A name by which this process and its children can open the file.
  std::string getPath() const;
  std::string read() const;

private:
  int descriptor;
};

/// Runs a program to its end. Returns what it printed, which is also the
/// message of the error if it fails. `arguments[0]` is its path.
llvm::Expected<std::string> runTool(llvm::ArrayRef<std::string> arguments);

/// Whether an error of `runTool` says nothing about the tool's input.
bool wasToolKilled(llvm::StringRef error);

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PROCESS_MEMORYFILE_H
