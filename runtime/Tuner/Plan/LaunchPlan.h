//===- LaunchPlan.h - How to run a compiled kernel --------------*- C++ -*-===//
//
// The benchmark child and the tuned program both follow the same plan, which is
// why what is timed is what ships.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PLAN_LAUNCHPLAN_H
#define AUTOTUNE_RUNTIME_TUNER_PLAN_LAUNCHPLAN_H

#include "runtime/Shipped/Device/Device.h"
#include "runtime/Tuner/Plan/Json.h"

#include <optional>

namespace autotune {

struct TensorMap {
  /// Indexes the kernel's operands, followed by the plan's scratch buffers.
  uint32_t buffer = 0;
  uint64_t offsetBytes = 0;
  TensorMapShape shape;
};

/// The parameters of `entry` are the kernel's operands, then a pointer to each
/// scratch buffer, then each of `tensorMaps` by value.
struct Launch {
  std::string entry;
  Dim3 grid{1, 1, 1};
  /// Zero for a hand-written launch whose shape is known only at run time.
  Dim3 block{1, 1, 1};
  uint32_t sharedBytes = 0;
  std::vector<TensorMap> tensorMaps;
};

/// Launches that run in order on one stream.
struct LaunchPlan {
  std::vector<uint64_t> scratchBytes;
  std::vector<Launch> launches;
  /// Only a reference has this. Its first scratch buffers, one for each operand
  /// that is written, start as zeros and receive an f32 for each element: how
  /// far a right candidate can be from it. An empty one asks for equality.
  std::optional<uint32_t> boundCount;
};

/// Of one thread, in the function that needs most. Zero where it is not known.
struct Registers {
  int64_t count = 0;
  int64_t spillBytes = 0;
};

struct CompiledKernel {
  LaunchPlan plan;
  /// A cubin, or a shared object for the host device.
  std::string binary;
  Registers registers;
};

void describeFields(TensorMapShape &shape, auto &&field) {
  field("element_bytes", shape.elementBytes);
  field("swizzle_bytes", shape.swizzleBytes);
  field("sizes", shape.sizes);
  field("strides", shape.strides);
  field("box", shape.box);
}

void describeFields(TensorMap &map, auto &&field) {
  field("buffer", map.buffer);
  field("offset_bytes", map.offsetBytes);
  field("shape", map.shape);
}

void describeFields(Launch &launch, auto &&field) {
  field("entry", launch.entry);
  field("grid", launch.grid);
  field("block", launch.block);
  field("shared_bytes", launch.sharedBytes);
  field("tensor_maps", launch.tensorMaps);
}

void describeFields(LaunchPlan &plan, auto &&field) {
  field("scratch_bytes", plan.scratchBytes);
  field("launches", plan.launches);
  field("bound_count", plan.boundCount);
}

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PLAN_LAUNCHPLAN_H
