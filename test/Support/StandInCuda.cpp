//===- StandInCuda.cpp - A libcuda with pretend GPUs ----------------------===//
//
// Like the real driver, it reads CUDA_VISIBLE_DEVICES once, as it loads. A
// launch appends `parent pid device start end` to $STAND_IN_LOG, and clears the
// 4096 bytes at its second parameter, so that every candidate agrees with the
// reference. It takes $STAND_IN_MILLISECONDS, by default one, and up to half as
// much again by its shape. Events see exactly that time.
//
// $STAND_IN_GPUS has a word for each GPU, by default four times `plain`:
//
//   slow    takes 10% longer            other   is another model
//   noisy   varies by a factor of two   mig     is a MIG slice
//   full    has no room for an array    dying   is gone after ten launches
//
// They are sm_80, unless $STAND_IN_ARCH has another number. Then they also have
// Hopper's SMs, and $STAND_IN_SHARED_KIB of shared memory, by default 227.
//
// $STAND_IN_LATE_DEVICES is put into CUDA_VISIBLE_DEVICES after the load, as a
// child would do that picked its own device. With $STAND_IN_TRUST_LATE, the
// driver then claims to be on that device, which hides the mistake.
//
//===----------------------------------------------------------------------===//

#include "test/Support/StandInTrace.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <span>
#include <sstream>
#include <thread>
#include <unistd.h>
#include <vector>

namespace {
constexpr int kInvalidValue = 1;
constexpr int kOutOfMemory = 2;
constexpr int kNoDevice = 100;

std::string getVariable(const char *name, const std::string &otherwise) {
  const char *value = std::getenv(name);
  return value ? value : otherwise;
}

std::vector<std::string> split(const std::string &list) {
  std::vector<std::string> words;
  std::istringstream stream(list);
  for (std::string word; std::getline(stream, word, ',');)
    words.push_back(word);
  return words;
}

const std::vector<std::string> kinds =
    split(getVariable("STAND_IN_GPUS", "plain,plain,plain,plain"));
const std::string logPath = getVariable("STAND_IN_LOG", "/dev/null");

/// GPU `n` has a UUID that is all zeros but for a last digit of `n`.
bool isNameOf(const std::string &name, int gpu) {
  return name == std::to_string(gpu) ||
         name ==
             (kinds[gpu] == "mig" ? "MIG" : "GPU") +
                 ("-00000000-0000-0000-0000-00000000000" + std::to_string(gpu));
}

/// The list ends before the first name that is not valid.
std::vector<int> readVisibleDevices() {
  std::vector<int> gpus;
  for (const std::string &name :
       split(getVariable("CUDA_VISIBLE_DEVICES", "0,1,2,3,4,5,6,7,8,9"))) {
    int gpu = 0;
    while (gpu < std::ssize(kinds) && !isNameOf(name, gpu))
      ++gpu;
    if (gpu == std::ssize(kinds))
      break;
    gpus.push_back(gpu);
  }
  return gpus;
}

const std::vector<int> visible = [] {
  std::vector<int> gpus = readVisibleDevices();
  if (const char *late = std::getenv("STAND_IN_LATE_DEVICES"))
    setenv("CUDA_VISIBLE_DEVICES", late, 1);
  return gpus;
}();
int contextDevice = -1;
double busyMilliseconds = 0;
int launches = 0;

bool is(const char *kind, int device = contextDevice) {
  return kinds[visible[device]] == kind;
}

/// A file keeps a GPU dead for the processes that come later.
bool isDead() {
  std::string marker = logPath + ".dead";
  if (is("dying") && launches >= 10)
    std::ofstream(marker).put('\n');
  return is("dying") && std::ifstream(marker);
}

double getLaunchMilliseconds(unsigned blocks, unsigned threads) {
  return std::stod(getVariable("STAND_IN_MILLISECONDS", "1")) *
         (1 + 0.02 * ((7 * blocks + 11 * threads) % 23)) *
         (is("slow") ? 1.1 : 1) * (is("noisy") ? 1 + launches % 7 / 6.0 : 1);
}

long now() {
  return std::chrono::steady_clock::now().time_since_epoch().count();
}

template <typename T>
int give(T *out, T value) {
  *out = value;
  return 0;
}

std::ofstream openGraphLog() {
  return std::ofstream(getVariable("STAND_IN_GRAPH", "/dev/null"),
                       std::ios::app);
}

size_t graphNodes = 0;

int addNode(const char *kind, size_t *node, std::span<const size_t> after) {
  std::ofstream log = openGraphLog();
  log << kind << ' ' << ++graphNodes << '\n';
  for (size_t earlier : after)
    log << "  follows " << earlier << '\n';
  return give(node, graphNodes);
}
} // namespace

// NOLINTBEGIN(readability-identifier-naming): the driver's names.
extern "C" {
int cuInit(unsigned) { return visible.empty() ? kNoDevice : 0; }
int cuGetErrorName(int error, const char **name) {
  return give<const char *>(name,
                            error == kInvalidValue  ? "CUDA_ERROR_INVALID_VALUE"
                            : error == kOutOfMemory ? "CUDA_ERROR_OUT_OF_MEMORY"
                                                    : "CUDA_ERROR_NO_DEVICE");
}
int cuDriverGetVersion(int *version) { return give(version, 99000); }
int cuDeviceGetCount(int *count) { return give(count, int(visible.size())); }
int cuDeviceGet(int *device, int ordinal) { return give(device, ordinal); }
int cuDeviceTotalMem_v2(size_t *bytes, int) { return give(bytes, 1UL << 34); }

int cuDeviceGetName(char *name, int size, int device) {
  std::snprintf(name, size, "%s GPU%s",
                is("other", device) ? "Other" : "Stand-in",
                is("mig", device) ? " MIG 1g.10gb" : "");
  return 0;
}

int cuDeviceGetUuid_v2(unsigned char *uuid, int device) {
  std::memset(uuid, 0, 16);
  uuid[15] = std::getenv("STAND_IN_TRUST_LATE") ? readVisibleDevices()[device]
                                                : visible[device];
  return 0;
}

/// Whatever is not named here is tiny.
int cuDeviceGetAttribute(int *value, int attribute, int) {
  int arch = std::stoi(getVariable("STAND_IN_ARCH", "80"));
  std::map<int, int> attributes{{75, arch / 10}, {76, arch % 10}};
  if (std::getenv("STAND_IN_ARCH"))
    attributes.insert(
        {{16, 132},
         {97, 1024 * std::stoi(getVariable("STAND_IN_SHARED_KIB", "227"))}});
  return give(value,
              attributes.contains(attribute) ? attributes[attribute] : 64);
}

int cuDevicePrimaryCtxRetain(void **context, int device) {
  contextDevice = device;
  return isDead() ? kNoDevice : give<void *>(context, &contextDevice);
}
int cuCtxGetCurrent(void **context) {
  return give<void *>(context, contextDevice < 0 ? nullptr : &contextDevice);
}
int cuCtxGetId(void *, uint64_t *id) {
  return contextDevice < 0 ? kInvalidValue : give(id, uint64_t{0});
}
int cuCtxSetCurrent(void *) { return 0; }
int cuCtxGetDevice(int *device) { return give(device, contextDevice); }

int cuMemAlloc_v2(void **pointer, size_t bytes) {
  if (is("full") && bytes >= 4096)
    return kOutOfMemory;
  *pointer = std::calloc(bytes, 1);
  noteAllocation(*pointer, bytes);
  return 0;
}
int cuMemcpyAsync(void *to, const void *from, size_t bytes, void *) {
  std::memcpy(to, from, bytes);
  return 0;
}
int cuMemsetD8Async(void *to, unsigned char value, size_t count, void *) {
  constexpr size_t kGuardBytes = 4096;
  std::memset(to, value, count);
  // Traced launches write nothing, so between its guards an output starts
  // right.
  if (isTracing() && count > 2 * kGuardBytes)
    std::memset(static_cast<char *>(to) + kGuardBytes, 0,
                count - 2 * kGuardBytes);
  return 0;
}
int cuMemsetD32Async(void *, unsigned, size_t, void *) { return 0; }
int cuFuncSetAttribute(void *, int, int) { return 0; }
int cuStreamIsCapturing(void *, int *status) { return give(status, 0); }

// A graph runs nothing. A test reads these counts through the library, and its
// nodes and edges from $STAND_IN_GRAPH.
int standInGraphsMade = 0, standInGraphsAlive = 0, standInGraphLaunches = 0;
int cuGraphCreate(void **graph, unsigned) {
  graphNodes = 0;
  return give<void *>(graph, &launches);
}
int cuGraphAddKernelNode(size_t *node, void *, const size_t *after,
                         size_t count, const void *) {
  return addNode("kernel", node, {after, count});
}
int cuGraphAddMemcpyNode(size_t *node, void *, const size_t *after,
                         size_t count, const void *, void *) {
  return addNode("copy", node, {after, count});
}
int cuGraphAddMemsetNode(size_t *node, void *, const size_t *after,
                         size_t count, const void *, void *) {
  return addNode("fill", node, {after, count});
}
int cuGraphAddDependencies_v2(void *, const size_t *from, const size_t *,
                              const void *, size_t) {
  openGraphLog() << "  overlaps " << *from << '\n';
  return 0;
}
int cuGraphInstantiateWithFlags(void **runnable, void *graph, uint64_t) {
  ++standInGraphsMade;
  ++standInGraphsAlive;
  return give(runnable, graph);
}
int cuGraphExecDestroy(void *) {
  --standInGraphsAlive;
  return 0;
}
int cuGraphLaunch(void *, void *) {
  ++standInGraphLaunches;
  return 0;
}

int cuLaunchKernel(void *function, unsigned blocks, unsigned gridY,
                   unsigned gridZ, unsigned threads, unsigned blockY,
                   unsigned blockZ, unsigned sharedBytes, void *, void **params,
                   void **) {
  if (isTracing()) {
    traceLaunch(function,
                {blocks, gridY, gridZ, threads, blockY, blockZ, sharedBytes},
                params);
    ++busyMilliseconds;
    return 0;
  }
  if (isDead())
    return kNoDevice;
  if (threads > 1024)
    return kInvalidValue;
  long start = now();
  std::memset(*static_cast<void **>(params[1]), 0, 4096);
  double milliseconds = getLaunchMilliseconds(blocks, threads);
  std::this_thread::sleep_for(
      std::chrono::duration<double, std::milli>(milliseconds));
  busyMilliseconds += milliseconds;
  ++launches;
  std::ofstream(logPath, std::ios::app)
      << getppid() << ' ' << getpid() << ' ' << visible[contextDevice] << ' '
      << start << ' ' << now() << '\n';
  return 0;
}

int cuLaunchKernelEx(const unsigned *shape, void *function, void **params,
                     void **) {
  return cuLaunchKernel(function, shape[0], shape[1], shape[2], shape[3],
                        shape[4], shape[5], shape[6], nullptr, params, nullptr);
}

int cuStreamSynchronize(void *) { return 0; }
int cuEventCreate(double **event, unsigned) { return give(event, new double); }
int cuEventRecord(double *event, void *) {
  return give(event, busyMilliseconds);
}
int cuEventElapsedTime(float *milliseconds, const double *start,
                       const double *stop) {
  return give(milliseconds, float(*stop - *start));
}
}
// NOLINTEND(readability-identifier-naming)
