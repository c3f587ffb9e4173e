//===- CudaDriver.cpp - libcuda, loaded at run time -----------------------===//

#include "runtime/Shipped/Device/CudaDriver.h"

#include <dlfcn.h>

using namespace autotune;
using namespace autotune::cuda;

static Driver driver;

static std::string describeFailure(int result, const char *function) {
  const char *name = nullptr;
  driver.cuGetErrorName.ignoringErrors(result, &name);
  return std::string(function) + " failed with " +
         (name ? name : "error " + std::to_string(result));
}

/// Returns why the driver is unusable, or an empty string.
static std::string loadDriver() {
  void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (!library)
    return "no CUDA driver (libcuda.so.1) is installed";
#define AUTOTUNE_RESOLVE(NAME, ...)                                            \
  driver.NAME.address =                                                        \
      reinterpret_cast<int (*)(__VA_ARGS__)>(dlsym(library, #NAME));
  AUTOTUNE_CUDA_FUNCTIONS(AUTOTUNE_RESOLVE)
#undef AUTOTUNE_RESOLVE
  if (!driver.cuInit.address)
    return "libcuda.so.1 is not a CUDA driver";
  int result = driver.cuInit.address(0);
  return result == 0 ? "" : describeFailure(result, "cuInit");
}

bool cuda::check(int result, const char *function) {
  if (result != 0)
    Device::fail(describeFailure(result, function));
  return result == 0;
}

const Driver &cuda::getDriver() {
  static const std::string problem = loadDriver();
  if (!problem.empty())
    Device::fail(problem);
  return driver;
}
