//===- FollowPlan.h - The one meaning of a launch plan ----------*- C++ -*-===//
//
// The benchmark child follows a plan with numbers and addresses, and
// `autotune-apply` follows it with values of the program that it writes. Each
// supplies five primitive steps. Their order, and what each is given, is
// decided here alone.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PLAN_FOLLOWPLAN_H
#define AUTOTUNE_RUNTIME_TUNER_PLAN_FOLLOWPLAN_H

#include "runtime/Tuner/Plan/LaunchPlan.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace autotune {

/// Carries out the steps of a plan. A `Value` is a number or an address.
template <typename Value>
class Launcher {
public:
  using Values = llvm::SmallVector<Value>;

  /// A tensor map, with a value for all that is not fixed in `map`.
  struct BoundTensorMap {
    const TensorMap &map;
    Value buffer;
    Values sizes, strides;
  };
  struct BoundLaunch {
    const Launch &launch;
    std::array<Value, 3> grid;
    /// The function's parameters, up to the tensor maps.
    Values params;
    std::vector<BoundTensorMap> tensorMaps;
  };

  virtual ~Launcher() = default;

  /// `params` stand for the kernel's operands.
  void follow(const LaunchPlan &plan, Values params) {
    std::vector<Size> sizes = plan.getScratchSizes();
    size_t firstScratch = params.size();
    for (const Size &bytes : sizes)
      params.push_back(addScratch(bytes));
    if (plan.zeroedScratch)
      for (uint32_t buffer : *plan.zeroedScratch)
        zero(params[firstScratch + buffer], sizes[buffer]);
    if (const std::optional<VendorCall> &call = plan.vendorCall)
      multiply(call->product,
               llvm::map_to_vector(call->buffers, [&](uint32_t buffer) {
                 return params[buffer];
               }));
    for (const Launch &each : plan.launches)
      launch(bind(each, params));
  }

protected:
  virtual Value evaluate(const Size &size) = 0;
  virtual Value addScratch(const Size &bytes) = 0;
  virtual void zero(Value scratch, const Size &bytes) = 0;
  virtual void multiply(const VendorProduct &product,
                        const Values &buffers) = 0;
  virtual void launch(BoundLaunch bound) = 0;

private:
  Values evaluateAll(const std::optional<std::vector<Size>> &sizes,
                     llvm::ArrayRef<uint64_t> numbers = {}) {
    return llvm::map_to_vector(
        sizes.value_or(std::vector<Size>(numbers.begin(), numbers.end())),
        [&](const Size &size) { return evaluate(size); });
  }

  BoundLaunch bind(const Launch &each, const Values &buffers) {
    BoundLaunch bound{each,
                      {evaluate(each.blocks.value_or(each.grid[0])),
                       evaluate(each.grid[1]), evaluate(each.grid[2])},
                      buffers};
    if (each.buffers)
      bound.params = llvm::map_to_vector(
          *each.buffers, [&](uint32_t buffer) { return buffers[buffer]; });
    bound.params.append(evaluateAll(each.scalars));
    for (const TensorMap &map : each.tensorMaps)
      bound.tensorMaps.push_back({map, buffers[map.buffer],
                                  evaluateAll(map.sizes, map.shape.sizes),
                                  evaluateAll(map.strides, map.shape.strides)});
    return bound;
  }
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PLAN_FOLLOWPLAN_H
