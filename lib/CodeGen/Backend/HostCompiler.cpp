//===- HostCompiler.cpp - From a gpu.module to CPU code -------------------===//
//
// Each `gpu.func` becomes a function for one thread, and an entry for one
// block:
//
//   void thread(void **params, const uint32_t position[3][3], x, y, z)
//   void entry(void **params, const uint32_t position[3][3])
//
// `position` holds the block's index, the block's size and the grid's size. The
// entry calls the thread function in a loop or, if threads cooperate, as
// fibers. A block stays on one CPU thread, so its shared memory is
// thread-local.
//
//===----------------------------------------------------------------------===//

#include "autotune/Dialect/KernelAbi.h"
#include "autotune/Target/Toolchain.h"
#include "lib/CodeGen/Backend/HostWarpOps.h"
#include "lib/CodeGen/Backend/Lowering.h"
#include "runtime/Shipped/Launch/Fibers.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace autotune;

/// Where each triple starts in `position`.
constexpr unsigned kBlockIndex = 0, kBlockSize = 3, kGridSize = 6;

static Value loadElement(ImplicitLocOpBuilder &builder, Type type, Value array,
                         size_t index) {
  Value address =
      LLVM::GEPOp::create(builder, array.getType(), type, array,
                          ArrayRef<LLVM::GEPArg>{static_cast<int32_t>(index)});
  return LLVM::LoadOp::create(builder, type, address);
}

namespace {
class ThreadFunction {
public:
  ThreadFunction(CallBuilder &builder, gpu::GPUFuncOp kernel);

  func::FuncOp function;
  bool cooperates = false;
  /// The blocks of a cluster. May be null.
  DenseI32ArrayAttr cluster;

private:
  Value toIndex(Value value) {
    return arith::IndexCastUIOp::create(builder, builder.getIndexType(), value);
  }
  Value getI32(int64_t value) {
    return arith::ConstantIntOp::create(builder, value, 32);
  }
  Value getPosition(unsigned index) {
    return loadElement(builder, builder.getI32Type(), function.getArgument(1),
                       index);
  }
  Value getLane();
  Value allocateShared(int64_t bytes);
  SmallVector<Value> shuffle(gpu::ShuffleOp op);
  std::optional<SmallVector<Value>> lower(Operation *op);

  CallBuilder &builder;
  Value dynamicShared, words;
};
} // namespace

Value ThreadFunction::getLane() {
  Value linear = function.getArgument(4);
  for (unsigned dim : {1, 0})
    linear = arith::AddIOp::create(
        builder,
        arith::MulIOp::create(builder, linear, getPosition(kBlockSize + dim)),
        function.getArgument(2 + dim));
  return arith::RemUIOp::create(builder, linear, getI32(kWarpLanes));
}

Value ThreadFunction::allocateShared(int64_t bytes) {
  OpBuilder detached(builder.getContext());
  auto type = LLVM::LLVMArrayType::get(builder.getI8Type(), bytes);
  auto global = LLVM::GlobalOp::create(
      detached, builder.getLoc(), type, /*isConstant=*/false,
      LLVM::Linkage::Internal, "shared", Attribute(),
      /*alignment=*/128, /*addrSpace=*/0, /*dsoLocal=*/false,
      /*thread_local_=*/true);
  builder.getSymbols().insert(global);
  return LLVM::AddressOfOp::create(builder, global);
}

SmallVector<Value> ThreadFunction::shuffle(gpu::ShuffleOp op) {
  cooperates = true;
  Value lane = getLane(), source = op.getOffset();
  if (op.getMode() == gpu::ShuffleMode::XOR)
    source = arith::XOrIOp::create(builder, lane, source);
  else if (op.getMode() == gpu::ShuffleMode::UP)
    source = arith::SubIOp::create(builder, lane, source);
  else if (op.getMode() == gpu::ShuffleMode::DOWN)
    source = arith::AddIOp::create(builder, lane, source);

  Type type = op.getValue().getType(), word = builder.getI64Type();
  Type bits = builder.getIntegerType(DataLayout().getTypeSizeInBits(type));
  Value value = LLVM::BitcastOp::create(builder, bits, op.getValue());
  if (bits != word)
    value = arith::ExtUIOp::create(builder, word, value);
  value = builder.call("mgpuHostShuffle", word, {value, source, op.getWidth()});
  if (bits != word)
    value = arith::TruncIOp::create(builder, bits, value);
  return {LLVM::BitcastOp::create(builder, type, value),
          arith::CmpIOp::create(builder, arith::CmpIPredicate::ult, source,
                                op.getWidth())};
}

/// Returns what replaces `op`, or nothing if it stays.
std::optional<SmallVector<Value>> ThreadFunction::lower(Operation *op) {
  using Values = SmallVector<Value>;
  auto getDim = [](auto query) {
    return static_cast<unsigned>(query.getDimension());
  };
  auto read = [&](unsigned index) {
    return Values{toIndex(getPosition(index))};
  };
  return TypeSwitch<Operation *, std::optional<Values>>(op)
      .Case([&](gpu::BlockIdOp query) {
        return read(kBlockIndex + getDim(query));
      })
      .Case([&](gpu::BlockDimOp query) {
        return read(kBlockSize + getDim(query));
      })
      .Case(
          [&](gpu::GridDimOp query) { return read(kGridSize + getDim(query)); })
      .Case([&](gpu::ThreadIdOp query) {
        return Values{toIndex(function.getArgument(2 + getDim(query)))};
      })
      .Case([&](gpu::LaneIdOp) { return Values{toIndex(getLane())}; })
      .Case([&](gpu::SubgroupSizeOp) {
        return Values{toIndex(getI32(kWarpLanes))};
      })
      .Case([&](gpu::ShuffleOp exchange) { return shuffle(exchange); })
      .Case([&](gpu::BarrierOp) {
        cooperates = true;
        builder.call("mgpuHostBarrier", Type(), {});
        return Values();
      })
      .Case([&](NVVM::ClusterArriveOp) { return Values(); })
      .Case([&](NVVM::ClusterWaitOp) {
        cooperates = true;
        builder.call("mgpuHostClusterBarrier", Type(), {});
        return Values();
      })
      .Case([&](gpu::DynamicSharedMemoryOp) {
        return Values{memref::CastOp::create(
            builder, MemRefType::get(ShapedType::kDynamic, builder.getI8Type()),
            viewAsMemRef(
                builder, dynamicShared,
                MemRefType::get(kHostSharedBytes, builder.getI8Type())))};
      })
      .Case([&](LLVM::AddressOfOp address) -> std::optional<Values> {
        // A generator's one global is its dynamic shared memory.
        if (builder.getSymbols().lookup(address.getGlobalName()))
          return std::nullopt;
        return Values{dynamicShared};
      })
      .Case([&](LLVM::AddrSpaceCastOp) { return Values{op->getOperand(0)}; })
      .Case([&](gpu::ReturnOp) {
        func::ReturnOp::create(builder);
        return Values();
      })
      .Default([&](Operation *) {
        std::optional<Values> replacement = lowerWarpOp(builder, op, words);
        cooperates |= replacement.has_value();
        return replacement;
      });
}

ThreadFunction::ThreadFunction(CallBuilder &builder, gpu::GPUFuncOp kernel)
    : cluster(kernel->getAttrOfType<DenseI32ArrayAttr>(
          NVVM::NVVMDialect::getClusterDimAttrName())),
      builder(builder) {
  Type pointer = builder.getPointerType(), i32 = builder.getI32Type();
  function = func::FuncOp::create(
      builder, (kernel.getName() + ".thread").str(),
      builder.getFunctionType({pointer, pointer, i32, i32, i32}, {}));
  function.setPrivate();
  function->setAttr("llvm.linkage", builder.getAttr<LLVM::LinkageAttr>(
                                        LLVM::Linkage::Internal));
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(function.addEntryBlock());

  // The CPU has one kind of memory.
  AttrTypeReplacer replacer;
  replacer.addReplacement([](MemRefType type) -> Type {
    return MemRefType::Builder(type).setMemorySpace({});
  });
  replacer.addReplacement([&](LLVM::LLVMPointerType) { return pointer; });
  replacer.recursivelyReplaceElementsIn(kernel, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  SmallVector<Value> arguments;
  for (auto [index, type] : llvm::enumerate(kernel.getArgumentTypes())) {
    Value param = loadElement(builder, pointer, function.getArgument(0), index);
    arguments.push_back(
        type.isIndex()
            ? toIndex(loadElement(builder, builder.getI64Type(), param, 0))
            : loadElement(builder, type, param, 0));
  }
  for (Value memory : kernel.getWorkgroupAttributions()) {
    auto type = cast<MemRefType>(memory.getType());
    int64_t bytes =
        static_cast<int64_t>(DataLayout().getTypeSize(type.getElementType())) *
        type.getNumElements();
    arguments.push_back(viewAsMemRef(builder, allocateShared(bytes), type));
  }
  for (Value memory : kernel.getPrivateAttributions())
    arguments.push_back(
        memref::AllocaOp::create(builder, cast<MemRefType>(memory.getType())));
  dynamicShared = allocateShared(kHostSharedBytes);
  words = LLVM::AllocaOp::create(builder, pointer, i32, getI32(10));

  IRRewriter rewriter(builder.getContext());
  Block *body = &kernel.front();
  rewriter.inlineRegionBefore(kernel.getBody(), function.getBody(),
                              function.end());
  rewriter.mergeBlocks(body, &function.front(), arguments);
  function.walk([&](Operation *op) {
    builder.setInsertionPoint(op);
    if (std::optional<SmallVector<Value>> replacement = lower(op))
      rewriter.replaceOp(op, *replacement);
  });
}

static void addEntry(CallBuilder &builder, StringRef name,
                     ThreadFunction thread) {
  Type pointer = builder.getPointerType(), i32 = builder.getI32Type();
  auto entry = func::FuncOp::create(
      builder, name, builder.getFunctionType({pointer, pointer}, {}));
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(entry.addEntryBlock());
  SmallVector<Value> arguments(entry.getArguments());
  if (thread.cooperates) {
    Value callee = func::ConstantOp::create(
        builder, thread.function.getFunctionType(), thread.function.getName());
    arguments.insert(arguments.begin(), UnrealizedConversionCastOp::create(
                                            builder, pointer, callee)
                                            .getResult(0));
    if (thread.cluster)
      arguments.push_back(
          arith::ConstantIntOp::create(builder, thread.cluster[0], 32));
    builder.call(thread.cluster ? "mgpuHostRunCluster" : "mgpuHostRunBlock",
                 Type(), arguments);
  } else {
    SmallVector<Value> zeros(3, arith::ConstantIntOp::create(builder, 0, 32));
    SmallVector<Value> ones(3, arith::ConstantIntOp::create(builder, 1, 32));
    SmallVector<Value> sizes;
    for (unsigned dim : {2, 1, 0})
      sizes.push_back(
          loadElement(builder, i32, entry.getArgument(1), kBlockSize + dim));
    scf::buildLoopNest(
        builder, builder.getLoc(), zeros, sizes, ones,
        [&](OpBuilder &nested, Location location, ValueRange zyx) {
          llvm::append_range(arguments, llvm::reverse(zyx));
          func::CallOp::create(nested, location, thread.function, arguments);
        });
  }
  func::ReturnOp::create(builder);
}

FailureOr<std::string> autotune::compileForHost(GeneratedKernel &kernel) {
  Location location = kernel.module->getLoc();
  OwningOpRef<ModuleOp> module = ModuleOp::create(location);
  CallBuilder builder(*module);
  builder.setInsertionPointToEnd(module->getBody());
  std::vector<std::string> entries;
  for (auto function : kernel.module->getOps<gpu::GPUFuncOp>()) {
    entries.push_back(function.getName().str());
    addEntry(builder, function.getName(), ThreadFunction(builder, function));
  }
  WalkResult foreign = module->walk([](Operation *op) -> WalkResult {
    if (llvm::is_contained({"gpu", "nvgpu", "nvvm"},
                           op->getName().getDialectNamespace()))
      return op->emitError("the host device cannot run ") << op->getName();
    return WalkResult::advance();
  });
  if (foreign.wasInterrupted() || failed(lowerHostCode(*module)))
    return failure();
  FailureOr<std::string> object =
      emitMachineCode(*module, *createHostMachine());
  if (failed(object))
    return failure();
  return orDiagnose(location, linkSharedLibrary(*object, entries));
}
