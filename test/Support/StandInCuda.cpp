//===- StandInCuda.cpp - A libcuda with four pretend GPUs -----------------===//
//
// Like the real driver, it reads CUDA_VISIBLE_DEVICES once, as it loads. A
// launch takes a millisecond, appends `parent pid device start end` to
// $STAND_IN_LOG, and clears the 4096 bytes at its second parameter, so that
// every candidate agrees with the reference.
//
// $STAND_IN_LATE_DEVICES is put into CUDA_VISIBLE_DEVICES just after that, as a
// child would do that picked its own device. With $STAND_IN_TRUST_LATE, the
// driver then claims to be on that device, which hides the mistake.
//
//===----------------------------------------------------------------------===//

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <unistd.h>
#include <vector>

namespace {
constexpr int kDevices = 4;
constexpr int kNoDevice = 100;

/// Device `n` has a UUID that is all zeros but for a last digit of `n`.
std::vector<int> parseDevices(const char *list) {
  std::vector<int> devices;
  for (const char *next = list ? list : "0,1,2,3"; *next; ++next)
    if (next[1] == ',' || next[1] == '\0')
      devices.push_back((*next - '0') % kDevices);
  return devices;
}

const std::vector<int> visible = [] {
  std::vector<int> devices = parseDevices(std::getenv("CUDA_VISIBLE_DEVICES"));
  if (const char *late = std::getenv("STAND_IN_LATE_DEVICES"))
    setenv("CUDA_VISIBLE_DEVICES", late, 1);
  return devices;
}();

int contextDevice = -1;

long now() {
  return std::chrono::steady_clock::now().time_since_epoch().count();
}

template <typename T>
int give(T *out, T value) {
  *out = value;
  return 0;
}
} // namespace

// NOLINTBEGIN(readability-identifier-naming): the driver's names.
extern "C" {
int cuInit(unsigned) { return visible.empty() ? kNoDevice : 0; }
int cuGetErrorName(int, const char **name) {
  return give(name, "CUDA_ERROR_NO_DEVICE");
}
int cuDriverGetVersion(int *version) { return give(version, 99000); }
int cuDeviceGetCount(int *count) { return give(count, int(visible.size())); }
int cuDeviceGet(int *device, int ordinal) { return give(device, ordinal); }
int cuDeviceTotalMem_v2(size_t *bytes, int) { return give(bytes, 1UL << 34); }

int cuDeviceGetName(char *name, int size, int) {
  std::snprintf(name, size, "Stand-in GPU");
  return 0;
}

int cuDeviceGetUuid_v2(unsigned char *uuid, int device) {
  std::memset(uuid, 0, 16);
  uuid[15] = std::getenv("STAND_IN_TRUST_LATE")
                 ? parseDevices(std::getenv("CUDA_VISIBLE_DEVICES"))[device]
                 : visible[device];
  return 0;
}

/// An sm_80 with a tiny cache.
int cuDeviceGetAttribute(int *value, int attribute, int) {
  return give(value, attribute == 75 ? 8 : attribute == 76 ? 0 : 64);
}

int cuDevicePrimaryCtxRetain(void **context, int device) {
  contextDevice = device;
  return give<void *>(context, &contextDevice);
}
int cuCtxGetCurrent(void **context) {
  return give<void *>(context, contextDevice < 0 ? nullptr : &contextDevice);
}
int cuCtxSetCurrent(void *) { return 0; }
int cuCtxGetDevice(int *device) { return give(device, contextDevice); }

int cuMemAlloc_v2(void **pointer, size_t bytes) {
  return give(pointer, std::malloc(bytes));
}
int cuMemcpyAsync(void *to, const void *from, size_t bytes, void *) {
  std::memcpy(to, from, bytes);
  return 0;
}
int cuMemsetD8Async(void *to, unsigned char value, size_t count, void *) {
  std::memset(to, value, count);
  return 0;
}
int cuMemsetD32Async(void *, unsigned, size_t, void *) { return 0; }

int cuModuleLoadData(void **module, const void *) {
  return give<void *>(module, &contextDevice);
}
int cuModuleGetFunction(void **function, void *module, const char *) {
  return give(function, module);
}

int cuLaunchKernel(void *, unsigned, unsigned, unsigned, unsigned, unsigned,
                   unsigned, unsigned, void *, void **params, void **) {
  long start = now();
  std::memset(*static_cast<void **>(params[1]), 0, 4096);
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  const char *path = std::getenv("STAND_IN_LOG");
  if (std::FILE *log = path ? std::fopen(path, "a") : nullptr) {
    std::fprintf(log, "%d %d %d %ld %ld\n", getppid(), getpid(),
                 visible[contextDevice], start, now());
    std::fclose(log);
  }
  return 0;
}

int cuStreamSynchronize(void *) { return 0; }
int cuEventCreate(long **event, unsigned) { return give(event, new long); }
int cuEventRecord(long *event, void *) { return give(event, now()); }
int cuEventElapsedTime(float *milliseconds, const long *start,
                       const long *stop) {
  return give(milliseconds, float(*stop - *start) / 1e6F);
}
}
// NOLINTEND(readability-identifier-naming)
