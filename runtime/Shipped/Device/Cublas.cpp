//===- Cublas.cpp - Products by NVIDIA's library --------------------------===//

#include "runtime/Shipped/Device/Cublas.h"

#include <bit>
#include <dlfcn.h>
#include <map>
#include <mutex>

using namespace autotune;

namespace {
// These are from cublasLt.h, which a build need not have.
enum : uint8_t { kF32 = 0, kComputeF32 = 68, kComputeTf32 = 77 };
enum : uint8_t { kTransposesA = 3, kTransposesB = 4 };
enum : uint8_t { kBatchCount = 5, kBatchStride = 6 };
enum : uint8_t { kMaxWorkspace = 1, kReductions = 3, kFirstAlignment = 5 };
constexpr uint32_t kReducesInF32 = 2;

struct Suggestion {
  std::array<uint64_t, 8> algorithm;
  std::array<uint64_t, 4> rest;
};

/// What the library needs for each call of one product.
struct Prepared {
  void *operation = nullptr;
  std::array<void *, 3> layouts{};
  Suggestion suggestion{};
};

struct Context {
  void *handle = nullptr;
  std::map<VendorProduct::Words, Prepared> products;
};
} // namespace

static void *openCublas() {
  void *library = dlopen("libcublasLt.so.13", RTLD_NOW | RTLD_LOCAL);
  return library ? library : dlopen("libcublasLt.so.12", RTLD_NOW | RTLD_LOCAL);
}

/// The arguments must have just the types of the function's parameters.
template <typename... Arguments>
static void callCublas(const char *name, Arguments... arguments) {
  static void *const library = openCublas();
  if (!library)
    Device::fail("cuBLASLt (libcublasLt.so.13 or 12) is not installed");
  if (Device::hasFailed())
    return;
  auto *function =
      reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
  if (int status = function(arguments...))
    Device::fail(std::string(name) + " failed with status " +
                 std::to_string(status));
}

template <typename T>
static void setAttribute(const char *setter, void *object, int attribute,
                         T value) {
  callCublas(setter, object, attribute, &value, sizeof(value));
}

static void *describeMatrix(const VendorProduct::Matrix &matrix,
                            int64_t batches, int64_t rows, int64_t columns) {
  constexpr const char *kSet = "cublasLtMatrixLayoutSetAttribute";
  if (matrix.isTransposed)
    std::swap(rows, columns);
  void *layout = nullptr;
  callCublas("cublasLtMatrixLayoutCreate", &layout,
             static_cast<int>(matrix.type), rows, columns, matrix.lineStride);
  setAttribute(kSet, layout, kBatchCount, static_cast<int32_t>(batches));
  setAttribute(kSet, layout, kBatchStride, matrix.batchStride);
  return layout;
}

static Prepared prepare(const VendorProduct &product, void *handle) {
  constexpr const char *kSet = "cublasLtMatmulDescSetAttribute",
                       *kPrefer = "cublasLtMatmulPreferenceSetAttribute";
  Prepared prepared;
  callCublas("cublasLtMatmulDescCreate", &prepared.operation,
             int{product.allowsTf32 ? kComputeTf32 : kComputeF32}, int{kF32});
  setAttribute(kSet, prepared.operation, kTransposesA,
               static_cast<int32_t>(product.a.isTransposed));
  setAttribute(kSet, prepared.operation, kTransposesB,
               static_cast<int32_t>(product.b.isTransposed));
  auto &[a, b, c] = prepared.layouts;
  a = describeMatrix(product.a, product.batches, product.m, product.k);
  b = describeMatrix(product.b, product.batches, product.k, product.n);
  c = describeMatrix(product.c, product.batches, product.m, product.n);

  void *preference = nullptr;
  callCublas("cublasLtMatmulPreferenceCreate", &preference);
  setAttribute(kPrefer, preference, kMaxWorkspace, product.workspaceBytes);
  setAttribute(kPrefer, preference, kReductions, kReducesInF32);
  for (int matrix : {0, 1, 2, 3})
    setAttribute(kPrefer, preference, kFirstAlignment + matrix, uint32_t{16});
  std::vector<Suggestion> suggestions(product.choice + 1);
  int count = 0;
  callCublas("cublasLtMatmulAlgoGetHeuristic", handle, prepared.operation, a, b,
             c, c, preference, static_cast<int>(suggestions.size()),
             suggestions.data(), &count);
  callCublas("cublasLtMatmulPreferenceDestroy", preference);
  if (count == 0)
    Device::fail("cuBLASLt has no algorithm for the product");
  else
    prepared.suggestion = suggestions[count - 1];
  return prepared;
}

void cuda::multiplyByCublas(const VendorProduct &product,
                            const VendorBuffers &buffers, void *context,
                            void *stream) {
  static std::mutex mutex;
  static std::map<void *, Context> contexts;
  std::scoped_lock lock(mutex);
  auto &[handle, products] = contexts[context];
  if (!handle)
    callCublas("cublasLtCreate", &handle);
  Prepared &prepared = products[std::bit_cast<VendorProduct::Words>(product)];
  if (!prepared.operation) {
    Prepared fresh = prepare(product, handle);
    if (Device::hasFailed())
      return;
    prepared = fresh;
  }
  auto locate = [](void *buffer, const VendorProduct::Matrix &matrix) {
    return static_cast<char *>(buffer) +
           matrix.offset * (matrix.type == kF32 ? 4 : 2);
  };
  const float one = 1, zero = 0;
  auto [a, b, c] = prepared.layouts;
  void *result = locate(buffers[2], product.c);
  callCublas("cublasLtMatmul", handle, prepared.operation, &one,
             locate(buffers[0], product.a), a, locate(buffers[1], product.b), b,
             &zero, result, c, result, c, &prepared.suggestion.algorithm,
             buffers[3], product.workspaceBytes, stream);
}
