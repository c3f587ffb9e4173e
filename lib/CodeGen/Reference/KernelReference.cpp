//===- KernelReference.cpp - What a kernel's candidates must match --------===//

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/InPlace.h"
#include "autotune/Analysis/KernelIdentity.h"
#include "autotune/CodeGen/Reference/Reference.h"
#include "autotune/Dialect/KernelAbi.h"
#include "lib/CodeGen/Reference/EmptyTensors.h"
#include "lib/CodeGen/Reference/ErrorBounds.h"
#include "lib/CodeGen/Reference/LongSums.h"
#include "lib/CodeGen/Reference/PlainLoops.h"
#include "lib/CodeGen/Reference/RowSample.h"
#include "lib/CodeGen/Reference/Slack.h"

#include "lib/Analysis/ProgramSamples.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace autotune;

/// With more, each launch takes only its own. Parameters are slow to compile,
/// and ptxas allows only some 500.
constexpr size_t kFewBuffers = 32;

/// Generators read zeros from a `tensor.empty`.
static void zeroUninitializedReads(func::FuncOp function) {
  for (auto empty : llvm::to_vector(function.getOps<tensor::EmptyOp>())) {
    if (llvm::none_of(empty->getUses(), isRead))
      continue;
    ImplicitLocOpBuilder builder(empty.getLoc(), empty->getNextNode());
    Value zero = createZero(builder, getElementTypeOrSelf(empty));
    auto fill = linalg::FillOp::create(builder, zero, empty.getResult());
    empty.getResult().replaceAllUsesExcept(fill.getResult(0), fill);
  }
}

/// Gives the function an argument for the bounds of each of its arguments that
/// is written, and notes their sizes in the plan.
static void addBounds(func::FuncOp function, ArrayRef<Value> written,
                      LaunchPlan &plan) {
  Uncertainty uncertainty(function);
  // An input may be uncertain too, if a choice of memrefs joins it to an
  // output.
  if (!uncertainty.canBeBounded() ||
      llvm::any_of(function.getArguments(), [&](Value argument) {
        return uncertainty.contains(argument) &&
               !llvm::is_contained(written, argument);
      }))
    return;
  DenseMap<Value, Value> shadows;
  for (Value output : written) {
    auto type = cast<MemRefType>(getShadowType(output.getType()));
    (void)function.insertArgument(function.getNumArguments(), type, {},
                                  function.getLoc());
    shadows[output] = function.getArguments().back();
    plan.addScratch(uncertainty.contains(output)
                        ? getStaticSpan(type).value_or(0) *
                              int64_t{sizeof(float)}
                        : 0,
                    LaunchPlan::Contents::Zeros);
  }
  plan.boundCount = written.size();
  carryErrorBounds(function, uncertainty, shadows);
}

namespace {
/// Shares scratch buffers among the function's allocations. An attention has
/// half a dozen of the size of its scores, of which three are in use at once.
class Scratch {
public:
  Scratch(func::FuncOp function, LaunchPlan &plan);

  /// For each buffer, the allocation that has it while `loop` runs.
  SmallVector<Value> getTenants(Operation *loop) const {
    return llvm::map_to_vector(buffers, [&](ArrayRef<Tenant> tenants) {
      return llvm::find_if(tenants.drop_back(),
                           [&](const Tenant &tenant) {
                             return !tenant.lastUser->isBeforeInBlock(loop);
                           })
          ->allocation;
    });
  }

private:
  struct Tenant {
    Value allocation;
    Operation *lastUser;
  };
  SmallVector<SmallVector<Tenant>> buffers;
};
} // namespace

Scratch::Scratch(func::FuncOp function, LaunchPlan &plan) {
  size_t first = plan.scratchBytes.size();
  for (auto allocation : function.getOps<memref::AllocOp>()) {
    Tenant tenant{allocation, allocation};
    for (Operation *user : getTransitiveUsers(allocation))
      if (user = function.front().findAncestorOpInBlock(*user);
          tenant.lastUser->isBeforeInBlock(user))
        tenant.lastUser = user;
    uint64_t bytes = getByteSize(allocation.getType());
    size_t index = 0;
    while (index < buffers.size() &&
           (plan.scratchBytes[first + index] < bytes ||
            !buffers[index].back().lastUser->isBeforeInBlock(allocation)))
      ++index;
    if (index == buffers.size()) {
      buffers.emplace_back();
      plan.addScratch(static_cast<int64_t>(bytes));
    }
    buffers[index].push_back(tenant);
  }
}

/// Leaves the buffers that `loop` uses, and returns their places in a plan.
static std::vector<uint32_t> keepUsed(SmallVector<Value> &buffers,
                                      Operation *loop) {
  SetVector<Value> used = getUsedValues(loop);
  for (size_t next = 0; next < used.size(); ++next)
    if (Operation *source = used[next].getDefiningOp())
      used.insert_range(getUsedValues(source));
  std::vector<uint32_t> places;
  uint32_t place = 0;
  for (Value buffer : buffers) {
    uint32_t end = place + getParameterTypes(buffer.getType()).size();
    if (used.contains(buffer))
      llvm::append_range(places, llvm::seq(place, end));
    place = end;
  }
  llvm::erase_if(buffers, [&](Value buffer) { return !used.contains(buffer); });
  return places;
}

FailureOr<GeneratedKernel> autotune::generatePlainLoops(KernelOp kernel,
                                                        TargetAttr target) {
  return generatePlainLoops(kernel, target,
                            getSymbolSizes(kernel).getSamples());
}

FailureOr<GeneratedKernel>
autotune::generatePlainLoops(KernelOp kernel, TargetAttr target,
                             ArrayRef<int64_t> symbols) {
  FailureOr<KernelStructure> structure = KernelStructure::analyze(kernel);
  if (failed(structure))
    return failure();

  OwningOpRef<KernelOp> fixed;
  if (kernel.isDynamic())
    kernel = *(fixed = specialize(kernel, symbols));
  else if (isSampledProgram(kernel))
    kernel = *(fixed = specializeProgram(kernel));
  OwningOpRef<ModuleOp> module = wrapAsFunction(kernel);
  auto function = cast<func::FuncOp>(module->getBody()->front());
  SmallVector<Value> written;
  for (BlockArgument argument : function.getArguments())
    if (argument.getArgNumber() >= kernel.getNumArguments() ||
        isWrittenIn(argument, function))
      written.push_back(argument);
  zeroUninitializedReads(function);
  markSlack(function, target.getAllow(),
            /*sumsShareErrors=*/KernelSketch::get(*structure).kind == "rows");
  double share = structure->kind == KernelKind::Attention
                     ? sampleRows(function, target.isHost() ? 1 << 22 : 1 << 27)
                     : 1;
  splitLongReductions(function);
  if (failed(bufferizePlainly(*module)) || failed(lowerToPlainLoops(function)))
    return failure();

  OpBuilder builder(kernel.getContext());
  GeneratedKernel reference{
      .module = gpu::GPUModuleOp::create(builder, kernel.getLoc(), "reference"),
      .isReference = true};
  addBounds(function, written, reference.plan);
  if (share < 1)
    reference.plan.sampledShare = share;
  Scratch scratch(function, reference.plan);
  for (auto loop : function.getOps<scf::ParallelOp>()) {
    SmallVector<Value> buffers(function.getArguments());
    buffers.append(scratch.getTenants(loop));
    std::optional<std::vector<uint32_t>> places;
    if (buffers.size() > kFewBuffers)
      places = keepUsed(buffers, loop);
    FailureOr<Launch> launch = addPlainLaunch(*reference.module, loop, buffers);
    if (failed(launch))
      return failure();
    launch->buffers = std::move(places);
    reference.plan.launches.push_back(std::move(*launch));
  }
  return reference;
}
