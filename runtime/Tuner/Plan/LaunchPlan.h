//===- LaunchPlan.h - How to run a compiled kernel --------------*- C++ -*-===//
//
// The benchmark child and the tuned program both follow the same plan, through
// FollowPlan.h, which is why what is timed is what ships.
//
// What depends on the kernel's symbols is in optional fields, each of which
// replaces a field of plain numbers. The plan of a static kernel has none, so
// it reads and hashes as it does in stored databases.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PLAN_LAUNCHPLAN_H
#define AUTOTUNE_RUNTIME_TUNER_PLAN_LAUNCHPLAN_H

#include "runtime/Shipped/Device/Device.h"
#include "runtime/Tuner/Plan/Json.h"
#include "runtime/Tuner/Plan/Size.h"

#include <optional>

namespace autotune {

struct TensorMap {
  /// Indexes the kernel's operands, followed by the plan's scratch buffers.
  uint32_t buffer = 0;
  uint64_t offsetBytes = 0;
  TensorMapShape shape;
  /// These replace the sizes and the strides of `shape`.
  std::optional<std::vector<Size>> sizes, strides;
};

/// The parameters of `entry` are the kernel's operands, then a pointer to each
/// scratch buffer, then each of `scalars` as an `i64`, then each of
/// `tensorMaps` by value.
struct Launch {
  std::string entry;
  Dim3 grid{1, 1, 1};
  /// Zero for a hand-written launch whose shape is known only at run time.
  Dim3 block{1, 1, 1};
  uint32_t sharedBytes = 0;
  std::vector<TensorMap> tensorMaps;
  /// This replaces `grid[0]`.
  std::optional<Size> blocks;
  std::optional<std::vector<Size>> scalars;
  /// The blocks of a cluster, if there is more than one. It is also compiled
  /// into `entry`, so a plain launch forms the clusters.
  std::optional<uint32_t> cluster;
  /// This is there, and true, if `entry` itself waits for the kernels ahead of
  /// it, and so may start before they have ended.
  std::optional<bool> startsEarly;
  /// If this is there, `entry` takes only these of the operands and the scratch
  /// buffers. A reference may have hundreds of both them and launches.
  std::optional<std::vector<uint32_t>> buffers;

  void setBlocks(const Size &count);
};

/// A product that cuBLASLt computes.
struct VendorCall {
  VendorProduct product;
  /// These index A, B, C and the workspace, as `TensorMap::buffer` does.
  std::array<uint32_t, 4> buffers{};
};

/// Launches that run in order on one stream.
struct LaunchPlan {
  std::vector<uint64_t> scratchBytes;
  std::vector<Launch> launches;
  /// Only a reference has this. Its first scratch buffers, one for each operand
  /// that is written, receive an f32 for each element: how far a right
  /// candidate can be from it. An empty one asks for equality.
  std::optional<uint32_t> boundCount;
  /// A reference may compute only this share of each result. The rest of it is
  /// NaN, with infinite bounds.
  std::optional<double> sampledShare;
  /// This replaces `scratchBytes`, which then has each buffer's largest size.
  std::optional<std::vector<Size>> scratchSizes;
  /// The scratch buffers that hold zeros at the start of every run.
  std::optional<std::vector<uint32_t>> zeroedScratch;

  /// The generator's estimate of a run, where it has one for every size. A call
  /// compares those of a kernel's variants.
  std::optional<Size> cycles;
  /// This comes before the launches.
  std::optional<VendorCall> vendorCall;

  enum class Contents : uint8_t { Any, Zeros };
  void addScratch(const Size &bytes, Contents contents = Contents::Any);
  std::vector<Size> getScratchSizes() const;

  /// Returns the part that does not fit a kernel with so many operands and
  /// symbols, or an empty string.
  llvm::StringRef findMalformedPart(size_t operands, size_t symbols) const;
};

/// What one thread uses, in the function that needs most. A count that is not
/// known is zero.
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

void describeFields(TensorMapShape::Sweep &sweep, auto &&field) {
  field("low", sweep.low);
  field("high", sweep.high);
  field("step", sweep.step);
}

void describeFields(TensorMapShape &shape, auto &&field) {
  field("element_bytes", shape.elementBytes);
  field("swizzle_bytes", shape.swizzleBytes);
  field("sizes", shape.sizes);
  field("strides", shape.strides);
  field("box", shape.box);
  field("rounds_to_tf32", shape.roundsToTf32);
  field("sweeps", shape.sweeps);
}

void describeFields(TensorMap &map, auto &&field) {
  field("buffer", map.buffer);
  field("offset_bytes", map.offsetBytes);
  field("shape", map.shape);
  field("sizes", map.sizes);
  field("strides", map.strides);
}

void describeFields(Launch &launch, auto &&field) {
  field("entry", launch.entry);
  field("grid", launch.grid);
  field("block", launch.block);
  field("shared_bytes", launch.sharedBytes);
  field("tensor_maps", launch.tensorMaps);
  field("blocks", launch.blocks);
  field("scalars", launch.scalars);
  field("cluster", launch.cluster);
  field("starts_early", launch.startsEarly);
  field("buffers", launch.buffers);
}

void describeFields(VendorProduct::Matrix &matrix, auto &&field) {
  field("type", matrix.type);
  field("offset", matrix.offset);
  field("line_stride", matrix.lineStride);
  field("batch_stride", matrix.batchStride);
  field("is_transposed", matrix.isTransposed);
}

void describeFields(VendorCall &call, auto &&field) {
  VendorProduct &product = call.product;
  field("batches", product.batches);
  field("m", product.m);
  field("n", product.n);
  field("k", product.k);
  field("a", product.a);
  field("b", product.b);
  field("c", product.c);
  field("allows_tf32", product.allowsTf32);
  field("workspace_bytes", product.workspaceBytes);
  field("choice", product.choice);
  field("buffers", call.buffers);
}

void describeFields(LaunchPlan &plan, auto &&field) {
  field("scratch_bytes", plan.scratchBytes);
  field("launches", plan.launches);
  field("bound_count", plan.boundCount);
  field("sampled_share", plan.sampledShare);
  field("scratch_sizes", plan.scratchSizes);
  field("zeroed_scratch", plan.zeroedScratch);
  field("cycles", plan.cycles);
  field("vendor_call", plan.vendorCall);
}

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PLAN_LAUNCHPLAN_H
