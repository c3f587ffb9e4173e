//===- MemoryFile.cpp - A file that needs no disk or clean-up -------------===//

#include "runtime/Tuner/Process/MemoryFile.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

using namespace autotune;
using namespace llvm;

MemoryFile::MemoryFile(StringRef contents)
    : descriptor(memfd_create("mlir-autotune", MFD_CLOEXEC)) {
  if (descriptor < 0)
    reportFatalUsageError("cannot create a file in memory: " +
                          Twine(sys::StrError()));
  raw_fd_ostream(descriptor, /*shouldClose=*/false) << contents;
}

MemoryFile::~MemoryFile() { close(descriptor); }

std::string MemoryFile::getPath() const {
  return formatv("/proc/{0}/fd/{1}", getpid(), descriptor);
}

std::string MemoryFile::read() const {
  std::string contents;
  std::array<char, 65536> chunk;
  for (ssize_t size = 0;
       (size = pread(descriptor, chunk.data(), chunk.size(),
                     static_cast<off_t>(contents.size()))) > 0;)
    contents.append(chunk.data(), size);
  return contents;
}

constexpr StringLiteral kKilled = " was killed";

Expected<std::string> autotune::runTool(ArrayRef<std::string> arguments) {
  MemoryFile log;
  std::string logPath = log.getPath(), problem;
  SmallVector<StringRef> words(arguments);
  int status = sys::ExecuteAndWait(words.front(), words, std::nullopt,
                                   {"", logPath, logPath}, 0, 0, &problem);
  if (status == 0)
    return log.read();
  StringRef name = sys::path::filename(words.front());
  std::string printed = log.read() + problem;
  // A compiler's driver names the signal that ended its linker, as LLVM does.
  for (int signal : {SIGKILL, SIGTERM})
    if (StringRef(printed).contains(strsignal(signal)))
      return createStringError(name + kKilled);
  return createStringError(name + " failed: " + StringRef(printed).trim());
}

bool autotune::wasToolKilled(StringRef error) {
  return error.ends_with(kKilled);
}
