//===- HostCode.cpp - From host code on memrefs to the LLVM dialect -------===//

#include "autotune/Analysis/InPlace.h"
#include "lib/CodeGen/Backend/Lowering.h"

#include "mlir/Conversion/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace autotune;

/// LLVM would hold every element of a splat, and write them all to the object.
static void fillSplatsAtLoad(ModuleOp module) {
  constexpr int64_t kMinElements = 4096;
  auto builder =
      ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody());
  LLVM::LLVMFuncOp filler;
  for (auto global : module.getOps<memref::GlobalOp>()) {
    auto splat =
        dyn_cast_if_present<SplatElementsAttr>(global.getInitialValueAttr());
    if (!splat || splat.getNumElements() < kMinElements ||
        !splat.getElementType().isSignlessIntOrFloat())
      continue;
    if (!filler) {
      auto type = LLVM::LLVMFunctionType::get(
          builder.getType<LLVM::LLVMVoidType>(), {});
      filler = LLVM::LLVMFuncOp::create(builder, "mlir_autotune.fill_splats",
                                        type, LLVM::Linkage::Internal);
      LLVM::GlobalCtorsOp::create(
          builder, builder.getArrayAttr(FlatSymbolRefAttr::get(filler)),
          builder.getI32ArrayAttr(65535),
          builder.getArrayAttr(builder.getAttr<LLVM::ZeroAttr>()));
      builder.setInsertionPointToStart(filler.addEntryBlock(builder));
      builder.setInsertionPoint(LLVM::ReturnOp::create(builder, ValueRange()));
    }
    global.setConstant(false);
    global.setInitialValueAttr(builder.getUnitAttr());
    Value element =
        arith::ConstantOp::create(builder, splat.getSplatValue<TypedAttr>());
    Value array = memref::GetGlobalOp::create(builder, global.getType(),
                                              global.getName());
    linalg::FillOp::create(builder, element, array);
  }
}

/// LLVM writes an array of any other type to the object one element at a time.
static void storeArraysAsBytes(ModuleOp module) {
  for (auto global : module.getOps<LLVM::GlobalOp>()) {
    auto array = dyn_cast_if_present<ElementsAttr>(global.getValueAttr());
    if (!array || !array.getElementType().isIntOrFloat())
      continue;
    ArrayRef<char> bytes;
    if (auto dense = dyn_cast<DenseElementsAttr>(array))
      bytes = dense.getRawData();
    else if (auto resource = dyn_cast<DenseResourceElementsAttr>(array))
      bytes = resource.getData();
    unsigned bits = array.getElementType().getIntOrFloatBitWidth();
    if (!llvm::is_contained({16U, 32U, 64U}, bits) || bytes.empty() ||
        std::cmp_not_equal(bytes.size(), array.getNumElements() * bits / 8))
      continue;
    Builder builder(module.getContext());
    global.setGlobalType(
        LLVM::LLVMArrayType::get(builder.getI8Type(), bytes.size()));
    global.setValueAttr(builder.getStringAttr(llvm::toStringRef(bytes)));
    global.setAlignment(
        std::max<uint64_t>(global.getAlignment().value_or(0), 16));
  }
}

static bool isLoopNest(Operation *op) {
  auto isPlain = [](Value value) {
    return isa<MemRefType>(value.getType()) ||
           value.getType().isIntOrIndexOrFloat();
  };
  return isa<linalg::LinalgOp, LoopLikeOpInterface>(op) &&
         llvm::all_of(op->getResults(), isPlain) &&
         llvm::all_of(getUsedValues(op), isPlain);
}

static void outline(Operation *nest, SymbolTable &symbols) {
  SmallVector<Value> arguments, constants;
  for (Value value : getUsedValues(nest))
    (matchPattern(value, m_Constant()) ? constants : arguments)
        .push_back(value);
  ImplicitLocOpBuilder builder(nest->getLoc(), nest->getContext());
  auto function = func::FuncOp::create(
      builder, "mlir_autotune.nest",
      builder.getFunctionType(ValueRange(arguments).getTypes(),
                              nest->getResultTypes()));
  function.setPrivate();
  // Upstream's lowering drops `no_inline`.
  function->setAttr("passthrough", builder.getStrArrayAttr({"noinline"}));
  function->setAttr("llvm.linkage", builder.getAttr<LLVM::LinkageAttr>(
                                        LLVM::Linkage::Internal));
  symbols.insert(function);

  builder.setInsertionPointToStart(function.addEntryBlock());
  IRMapping mapping;
  mapping.map(arguments, function.getArguments());
  for (Value constant : constants)
    builder.clone(*constant.getDefiningOp(), mapping);
  func::ReturnOp::create(builder, builder.clone(*nest, mapping)->getResults());
  builder.setInsertionPoint(nest);
  nest->replaceAllUsesWith(func::CallOp::create(builder, function, arguments));
  nest->erase();
}

/// LLVM's time grows faster than the square of the loops in a function. A whole
/// model in one would take many minutes.
static void separateLoopNests(ModuleOp module) {
  constexpr size_t kMostNests = 8;
  SymbolTable symbols(module);
  for (auto function : llvm::to_vector(module.getOps<FunctionOpInterface>())) {
    SmallVector<Operation *> nests = llvm::filter_to_vector(
        llvm::make_pointer_range(function.getFunctionBody().getOps()),
        isLoopNest);
    if (nests.size() > kMostNests)
      for (Operation *nest : nests)
        outline(nest, symbols);
  }
}

/// Upstream's first choice is `exp(x) - 1`, which loses all of a small `x`.
static void callLibmForExpm1(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](math::ExpM1Op op) { ops.push_back(op); });
  if (ops.empty())
    return;
  RewritePatternSet patterns(module.getContext());
  populateMathToLibmConversionPatterns(patterns);
  (void)applyOpPatternsGreedily(
      ops, std::move(patterns),
      GreedyRewriteConfig().setStrictness(
          GreedyRewriteStrictness::ExistingAndNewOps));
}

LogicalResult autotune::lowerHostCode(ModuleOp module) {
  // A strided memref.copy would need a library of MLIR's at run time.
  lowerCopies(module);
  lowerDynamicSplits(module);
  fillSplatsAtLoad(module);
  separateLoopNests(module);
  callLibmForExpm1(module);
  PassManager passes(module.getContext());
  addScalarExpansion(passes, /*isForGpu=*/false);
  passes.addPass(createConvertMathToFuncs());
  // Intrinsics first: the C library lacks some of the names that the second
  // pass would call.
  passes.addPass(createConvertMathToLLVMPass({/*approximateLog1p=*/false}));
  passes.addPass(createConvertMathToLibmPass());
  passes.addPass(createConvertVectorToLLVMPass());
  passes.addPass(createGpuToLLVMConversionPass());
  passes.addPass(createConvertToLLVMPass());
  passes.addPass(createReconcileUnrealizedCastsPass());
  if (failed(passes.run(module)))
    return failure();
  storeArraysAsBytes(module);
  return success();
}
