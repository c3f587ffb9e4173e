//===- Device.cpp - One interface to a GPU or the host --------------------===//

#include "runtime/Shipped/Device/Device.h"

#include <algorithm>
#include <utility>

using namespace autotune;

static thread_local std::string firstError;

void Device::fail(std::string message) {
  if (firstError.empty())
    firstError = std::move(message);
}

bool Device::hasFailed() { return !firstError.empty(); }

std::string Device::takeError() { return std::exchange(firstError, {}); }

constexpr std::string_view kOutOfMemory = "the device is out of memory";

std::string autotune::describeOutOfMemory(size_t bytes) {
  return std::string(kOutOfMemory) + ": it has no room for " +
         std::to_string(bytes) + " more bytes";
}

bool autotune::isOutOfMemory(std::string_view error) {
  return error.starts_with(kOutOfMemory);
}

void Device::requireSharedMemory(int64_t bytes) {
  if (DeviceInfo info = describe(); bytes > info.sharedBytes)
    fail("a kernel needs " + std::to_string(bytes) +
         " bytes of shared memory, but " + info.model + " has " +
         std::to_string(info.sharedBytes) + "; tune for " + info.arch);
}

void Device::repeat(void *to, size_t bytes, std::string_view pattern,
                    void *stream) {
  auto *base = static_cast<char *>(to);
  size_t done = std::min(bytes, pattern.size());
  copy(base, pattern.data(), done, stream);
  // Doubling keeps all but the first copy on the device.
  for (; done != 0 && done < bytes; done *= 2)
    copy(base + done, base, std::min(done, bytes - done), stream);
  synchronize(stream);
}
