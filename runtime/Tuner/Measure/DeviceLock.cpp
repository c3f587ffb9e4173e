//===- DeviceLock.cpp - One measurement at a time on a GPU ----------------===//

#include "runtime/Tuner/Measure/DeviceLock.h"

#include "llvm/Support/Errno.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace autotune;

/// The files are never removed: a process that still had one open would lock a
/// different file from those that came later.
static int openLockFile(const std::string &path) {
  constexpr int kFlags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
  constexpr mode_t kMode = 0444;
  // In a sticky folder, O_CREAT on another user's file may be refused.
  int file = open(path.c_str(), kFlags | O_CREAT | O_EXCL, kMode);
  if (file < 0)
    return open(path.c_str(), kFlags);
  fchmod(file, kMode);
  return file;
}

static void changeLock(int file, int operation) {
  if (file >= 0)
    llvm::sys::RetryAfterSignal(-1, flock, file, operation);
}

std::string DeviceLock::getPath(const std::string &uuid,
                                const char *extension) {
  // Not $TMPDIR, which differs between the users of one GPU.
  return "/tmp/mlir-autotune-" + uuid + extension;
}

DeviceLock::DeviceLock(const std::string &uuid) {
  if (uuid.empty())
    return;
  holder = openLockFile(getPath(uuid));
  turnstile = openLockFile(getPath(uuid, ".turnstile"));
}

DeviceLock::~DeviceLock() {
  for (int file : {holder, turnstile})
    if (file >= 0)
      close(file);
}

void DeviceLock::lock() const {
  changeLock(turnstile, LOCK_EX);
  changeLock(holder, LOCK_EX);
  changeLock(turnstile, LOCK_UN);
}

void DeviceLock::unlock() const { changeLock(holder, LOCK_UN); }
