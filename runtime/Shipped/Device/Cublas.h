//===- Cublas.h - Products by NVIDIA's library ------------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_SHIPPED_DEVICE_CUBLAS_H
#define AUTOTUNE_RUNTIME_SHIPPED_DEVICE_CUBLAS_H

#include "runtime/Shipped/Device/Device.h"

namespace autotune::cuda {

/// Loads cuBLASLt at the first call, and fails if it is not installed.
/// `context` identifies the current one.
void multiplyByCublas(const VendorProduct &product,
                      const VendorBuffers &buffers, void *context,
                      void *stream);

} // namespace autotune::cuda

#endif // AUTOTUNE_RUNTIME_SHIPPED_DEVICE_CUBLAS_H
