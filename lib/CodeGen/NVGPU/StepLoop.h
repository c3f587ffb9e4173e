//===- StepLoop.h - A loop that carries tiles -------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_NVGPU_STEPLOOP_H
#define AUTOTUNE_LIB_CODEGEN_NVGPU_STEPLOOP_H

#include "lib/CodeGen/Core/Emitter.h"

namespace autotune {

/// Refers to a variable that the body of a loop assigns: an integer, or a tile
/// of any kind that keeps its values in `registers`.
struct Carried {
  Carried(Int &integer) : integer(&integer) {}
  template <typename Tile>
    requires requires(Tile tile) { tile.registers; }
  Carried(Tile &tile) : registers(&tile.registers) {}

  Int *integer = nullptr;
  Values *registers = nullptr;
};

/// Emits an `scf.for` from 0 to `steps` that is never unrolled. The `carried`
/// variables behave as they would in a C++ loop: the body sees what the step
/// before assigned, and the code after the loop sees what the last step did.
///
///   forEachStep(emit, steps, {c}, [&](Int step) { c = c * scale; });
void forEachStep(Emitter &emit, Int::Operand steps,
                 llvm::ArrayRef<Carried> carried,
                 llvm::function_ref<void(Int step)> body);

/// Emits a `while` loop in the same way. `test` may assign the variables too.
void repeatWhile(Emitter &emit, llvm::ArrayRef<Carried> carried,
                 llvm::function_ref<Int()> test,
                 llvm::function_ref<void()> body);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_NVGPU_STEPLOOP_H
