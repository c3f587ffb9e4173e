//===- MemoryFile.cpp - A file that needs no disk or clean-up -------------===//

#include "runtime/Process/MemoryFile.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <sys/mman.h>
#include <sys/wait.h>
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

constexpr StringLiteral kKilled = " was killed or stopped, twice";

/// Returns the status of `waitpid`. A process that stops is killed.
static int awaitEnd(pid_t pid) {
  int status = 0;
  while (sys::RetryAfterSignal(-1, waitpid, pid, &status, WUNTRACED) == pid &&
         WIFSTOPPED(status))
    kill(pid, SIGKILL);
  return status;
}

Expected<std::string> autotune::runTool(ArrayRef<std::string> arguments) {
  SmallVector<StringRef> words(arguments);
  StringRef name = sys::path::filename(words.front());
  for (int attempt = 0; attempt < 2; ++attempt) {
    MemoryFile log;
    std::string logPath = log.getPath(), problem;
    sys::ProcessInfo tool =
        sys::ExecuteNoWait(words.front(), words, std::nullopt,
                           {"", logPath, logPath}, 0, &problem);
    if (tool.Pid == sys::ProcessInfo::InvalidPid)
      return createStringError(name + " failed: " + problem);
    int status = awaitEnd(tool.Pid);
    std::string printed = log.read();
    if (status == 0)
      return printed;
    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    // The second is how GCC's driver reports the same of its linker.
    if (signal != SIGKILL && signal != SIGTERM &&
        !StringRef(printed).contains("terminated with signal 9"))
      return createStringError(
          name + " failed: " +
          StringRef(printed + (signal ? strsignal(signal) : "")).trim());
  }
  return createStringError(name + kKilled);
}

bool autotune::wasToolKilled(StringRef error) {
  return error.ends_with(kKilled);
}
