//===- Check.cpp - Comparing a program with its original ------------------===//

#include "autotune/Execution/Check.h"

#include "autotune/Analysis/InPlace.h"
#include "autotune/Target/Compiler.h"
#include "autotune/Target/FrontEnds.h"
#include "autotune/Target/Reference.h"
#include "autotune/Target/Targets.h"
#include "autotune/Transforms/Passes.h"
#include "lib/Target/CodeGen.h"
#include "lib/Transforms/Apply/RuntimeCalls.h"
#include "lib/Transforms/Outline/Outline.h"
#include "runtime/Measure/Values.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace autotune;

using linalg::LinalgOp;

/// Fewer iterations take the CPU less time than compiling for the GPU does.
constexpr int64_t kMinGpuIterations = int64_t{1} << 26;

std::string autotune::getGpuArch(ModuleOp tuned) {
  for (auto binary : tuned.getOps<gpu::BinaryOp>())
    for (auto object : binary.getObjects().getAsRange<gpu::ObjectAttr>())
      if (auto target = dyn_cast<NVVM::NVVMTargetAttr>(object.getTarget());
          target && target.getChip() != "host")
        return target.getChip().str();
  return "";
}

std::string autotune::getLiberties(ModuleOp tuned) {
  for (auto binary : tuned.getOps<gpu::BinaryOp>())
    for (auto object : binary.getObjects().getAsRange<gpu::ObjectAttr>())
      if (DictionaryAttr properties = object.getProperties())
        if (auto allow = properties.getAs<StringAttr>(kAllowProperty))
          return allow.str();
  return "";
}

/// The values that a launch of `op` needs, if it is worth one and can have one.
static SetVector<Value> findLaunchOperands(LinalgOp op) {
  SetVector<Value> operands = getUsedValues(op);
  operands.remove_if(
      [](Value value) { return matchPattern(value, m_Constant()); });
  auto canCopy = [](Value value) {
    auto type = dyn_cast<MemRefType>(value.getType());
    return getElementType(getElementTypeOrSelf(value)) &&
           (!type || (type.hasStaticShape() && type.getLayout().isIdentity()));
  };
  if (!llvm::all_of(operands, canCopy) || getParallelLoops(op).empty() ||
      llvm::product_of(op.getStaticLoopRanges()) < kMinGpuIterations ||
      findProgramObstacle(op))
    return {};
  return operands;
}

static void replaceWithLaunch(LinalgOp op, ValueRange operands,
                              StringRef binary, const Launch &launch,
                              RuntimeCalls &runtime) {
  runtime.setInsertionPoint(op);
  Value stream = runtime.getThreadStream();
  SmallVector<Value> params = operands;
  for (Value &param : params) {
    if (!isa<MemRefType>(param.getType()))
      continue;
    Value bytes = runtime.getSpanBytes(param);
    Value host = runtime.getAddress(param);
    param = runtime.allocate(bytes, stream);
    runtime.copy(param, host, bytes, stream);
  }
  runtime.launch(binary, launch, params, stream);
  for (auto [operand, param] : llvm::zip_equal(operands, params)) {
    if (llvm::is_contained(op.getDpsInits(), operand))
      runtime.copy(runtime.getAddress(operand), param,
                   runtime.getSpanBytes(operand), stream);
    if (operand != param)
      runtime.release(param, stream);
  }
  op.erase();
}

static LogicalResult moveLargeOpsToGpu(ModuleOp module, StringRef arch) {
  constexpr StringLiteral kName = "mlir_autotune_reference";
  SmallVector<LinalgOp> ops;
  module.walk([&](LinalgOp op) {
    if (!findLaunchOperands(op).empty())
      ops.push_back(op);
  });
  if (ops.empty())
    return success();

  OpBuilder builder(module.getContext());
  GeneratedKernel kernels;
  kernels.module = gpu::GPUModuleOp::create(builder, module.getLoc(), kName);
  for (LinalgOp op : ops) {
    FailureOr<Launch> launch = addPlainLaunch(
        *kernels.module, op, findLaunchOperands(op).getArrayRef());
    if (failed(launch))
      return failure();
    kernels.plan.launches.push_back(*launch);
  }
  auto target = TargetAttr::get(module.getContext(), arch, "", 1, 0, "");
  FailureOr<CompiledKernel> compiled = compile(std::move(kernels), target);
  if (failed(compiled))
    return failure();
  builder.setInsertionPointToStart(module.getBody());
  createBinary(builder, module.getLoc(), kName, target, compiled->binary);
  module->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                  builder.getUnitAttr());
  RuntimeCalls runtime(module);
  for (auto [op, launch] : llvm::zip_equal(ops, compiled->plan.launches))
    replaceWithLaunch(op, findLaunchOperands(op).getArrayRef(), kName, launch,
                      runtime);
  return success();
}

/// Upstream cannot run a `gpu.launch` on the CPU, nor on memory that is not
/// registered. So these do go through our own compiler and placement, with the
/// first value of each knob.
static LogicalResult applyBaselines(ModuleOp module, StringRef gpuArch) {
  MLIRContext *context = module.getContext();
  auto target = TargetAttr::get(context, gpuArch.empty() ? "host" : gpuArch, "",
                                1, 0, "");
  module->setAttr(kTargetAttrName, target);
  for (auto kernel : module.getOps<KernelOp>()) {
    FailureOr<GeneratedKernel> generated = generateReference(kernel, target);
    if (failed(generated))
      return failure();
    FailureOr<CompiledKernel> compiled = compile(std::move(*generated), target);
    if (failed(compiled))
      return failure();
    kernel.setWinnerAttr(
        WinnerAttr::get(context, getBaseline(kernel), *compiled));
  }
  PassManager passes(context);
  passes.addPass(createApply());
  return passes.run(module);
}

LogicalResult autotune::lowerOriginal(ModuleOp original, StringRef gpuArch) {
  KernelTable kernels(original);
  if (failed(prepareLaunches(original)) || failed(bufferizePlainly(original)) ||
      failed(outlineLaunches(original, kernels)))
    return failure();
  widenAccumulators(original);
  if (!original.getOps<KernelOp>().empty())
    return applyBaselines(original, gpuArch);
  return gpuArch.empty() ? success() : moveLargeOpsToGpu(original, gpuArch);
}

bool autotune::hasNoFiniteResult(const Observations &observations) {
  return !observations.results.empty() &&
         llvm::none_of(observations.results, [](const Array &result) {
           return ExpectedValues(result.type, result.bytes).isInformative();
         });
}

llvm::Expected<size_t> autotune::compare(const Observations &actual,
                                         Observations expected,
                                         ArrayRef<unsigned> writable,
                                         double tolerance) {
  if (actual.results.size() != expected.results.size() ||
      actual.printed.size() != expected.printed.size())
    return llvm::createStringError(llvm::formatv(
        "the program gave {0} results and printed {1} memrefs, but the "
        "original gave {2} and printed {3}",
        actual.results.size(), actual.printed.size(), expected.results.size(),
        expected.printed.size()));

  SmallVector<std::tuple<std::string, const Array *, Array *>> pairs;
  for (auto [index, result] : llvm::enumerate(expected.results))
    pairs.emplace_back("result " + std::to_string(index),
                       &actual.results[index], &result);
  for (auto [index, printed] : llvm::enumerate(expected.printed))
    pairs.emplace_back("printed memref " + std::to_string(index),
                       &actual.printed[index], &printed);
  for (unsigned index : writable)
    pairs.emplace_back("argument " + std::to_string(index),
                       &actual.arguments[index], &expected.arguments[index]);

  bool isInformative = false, isAllEmpty = !pairs.empty();
  for (auto &[name, got, wanted] : pairs) {
    if (got->describeType() != wanted->describeType())
      return llvm::createStringError(name + " is " + got->describeType() +
                                     ", expected " + wanted->describeType());
    ExpectedValues values(wanted->type, std::move(wanted->bytes));
    if (std::optional<std::string> mismatch =
            values.findMismatch(got->bytes, tolerance))
      return llvm::createStringError("in " + name + ", " + *mismatch);
    isInformative |= values.isInformative();
    isAllEmpty &= values.isEmpty();
  }
  if (!isInformative && !isAllEmpty)
    return llvm::createStringError(
        pairs.empty() ? "the entry has no result, memref argument or printed "
                        "memref to compare"
                      : "there was no finite value to compare; give other "
                        "values with --input");
  return pairs.size();
}
