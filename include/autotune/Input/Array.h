//===- Array.h - Arrays in host memory, and .npy files ----------*- C++ -*-===//

#ifndef AUTOTUNE_INPUT_ARRAY_H
#define AUTOTUNE_INPUT_ARRAY_H

#include "runtime/Tuner/Plan/Signature.h"

namespace autotune {

/// Dense and in row-major order.
struct Array {
  ElementType type = ElementType::F32;
  llvm::SmallVector<int64_t> shape;
  std::string bytes;

  /// Like `4x512xf32`.
  std::string describeType() const;
};

/// Reads versions 1 to 3 of NumPy's format, in either order and endianness.
llvm::Expected<Array> parseNpy(llvm::StringRef contents);

/// NumPy has no bf16, so that is written as f32, which holds it exactly.
void printNpy(const Array &array, llvm::raw_ostream &os);

/// Gives `array` the element type `type`, if it is the same or a way to store
/// it in a `.npy` file: bf16 comes as f32, or as its bits in 16-bit integers.
bool adaptElementType(Array &array, ElementType type);

/// Copies the elements of a strided view. Strides count elements.
std::string gatherElements(const char *first, size_t elementBytes,
                           llvm::ArrayRef<int64_t> shape,
                           llvm::ArrayRef<int64_t> strides);

} // namespace autotune

#endif // AUTOTUNE_INPUT_ARRAY_H
