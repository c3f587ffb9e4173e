//===- HostCompiler.cpp - From a gpu.module to CPU code -------------------===//
//
// Each `gpu.func` becomes a function for one thread, and an entry that calls it
// for each thread of a block:
//
//   void entry(void **params, const uint32_t position[3][3])
//
// `position` holds the block's index, the block's size and the grid's size.
//
//===----------------------------------------------------------------------===//

#include "autotune/Target/Toolchain.h"
#include "lib/Target/CodeGen.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace autotune;

namespace {
/// Where each triple starts among the thread function's added arguments.
enum Coordinates : uint8_t {
  BlockIndex = 0,
  BlockSize = 3,
  GridSize = 6,
  ThreadIndex = 9,
  CoordinateCount = 12,
};
} // namespace

static func::FuncOp makeThreadFunction(ImplicitLocOpBuilder &builder,
                                       gpu::GPUFuncOp kernel) {
  auto thread = func::FuncOp::create(
      builder, (kernel.getName() + ".thread").str(), kernel.getFunctionType());
  thread.setPrivate();
  thread->setAttr(
      "llvm.linkage",
      LLVM::LinkageAttr::get(builder.getContext(), LLVM::Linkage::Internal));
  thread.setArgAttrsAttr(kernel.getArgAttrsAttr());
  thread.getBody().takeBody(kernel.getBody());
  for (unsigned i = 0; i < CoordinateCount; ++i)
    (void)thread.insertArgument(thread.getNumArguments(),
                                builder.getIndexType(), {}, builder.getLoc());

  ValueRange coordinates = thread.getArguments().take_back(CoordinateCount);
  IRRewriter rewriter(builder.getContext());
  thread.walk([&](Operation *op) {
    auto replace = [&](auto query, Coordinates triple) {
      rewriter.replaceOp(
          op,
          coordinates[triple + static_cast<unsigned>(query.getDimension())]);
    };
    rewriter.setInsertionPoint(op);
    TypeSwitch<Operation *>(op)
        .Case([&](gpu::BlockIdOp query) { replace(query, BlockIndex); })
        .Case([&](gpu::BlockDimOp query) { replace(query, BlockSize); })
        .Case([&](gpu::GridDimOp query) { replace(query, GridSize); })
        .Case([&](gpu::ThreadIdOp query) { replace(query, ThreadIndex); })
        .Case([&](gpu::ReturnOp) {
          rewriter.replaceOpWithNewOp<func::ReturnOp>(op);
        });
  });
  return thread;
}

static void makeBlockFunction(ImplicitLocOpBuilder builder, StringRef name,
                              func::FuncOp thread) {
  Type pointer = LLVM::LLVMPointerType::get(builder.getContext());
  auto entry = func::FuncOp::create(
      builder, name, builder.getFunctionType({pointer, pointer}, {}));
  builder.setInsertionPointToEnd(entry.addEntryBlock());
  auto load = [&](Type type, Value array, size_t index) -> Value {
    Value address = LLVM::GEPOp::create(
        builder, pointer, type, array,
        ArrayRef<LLVM::GEPArg>{static_cast<int32_t>(index)});
    return LLVM::LoadOp::create(builder, type, address);
  };
  auto toIndex = [&](Value value) -> Value {
    return arith::IndexCastUIOp::create(builder, builder.getIndexType(), value);
  };

  SmallVector<Value> arguments;
  for (auto [index, type] :
       llvm::enumerate(thread.getArgumentTypes().drop_back(CoordinateCount))) {
    Value param = load(pointer, entry.getArgument(0), index);
    arguments.push_back(type.isIndex()
                            ? toIndex(load(builder.getI64Type(), param, 0))
                            : load(type, param, 0));
  }
  SmallVector<Value> position;
  for (size_t i = 0; i < ThreadIndex; ++i)
    position.push_back(
        toIndex(load(builder.getI32Type(), entry.getArgument(1), i)));
  arguments.append(position);

  SmallVector<Value> zeros(3, arith::ConstantIndexOp::create(builder, 0));
  SmallVector<Value> ones(3, arith::ConstantIndexOp::create(builder, 1));
  SmallVector<Value> sizes(
      llvm::reverse(ArrayRef(position).slice(BlockSize, 3)));
  scf::buildLoopNest(builder, builder.getLoc(), zeros, sizes, ones,
                     [&](OpBuilder &nested, Location location, ValueRange zyx) {
                       llvm::append_range(arguments, llvm::reverse(zyx));
                       func::CallOp::create(nested, location, thread,
                                            arguments);
                     });
  func::ReturnOp::create(builder);
}

FailureOr<std::string> autotune::compileForHost(GeneratedKernel &kernel) {
  Location location = kernel.module->getLoc();
  OwningOpRef<ModuleOp> module = ModuleOp::create(location);
  auto builder = ImplicitLocOpBuilder::atBlockEnd(location, module->getBody());
  std::vector<std::string> entries;
  for (auto function : kernel.module->getOps<gpu::GPUFuncOp>()) {
    entries.push_back(function.getName().str());
    makeBlockFunction(builder, function.getName(),
                      makeThreadFunction(builder, function));
  }
  if (failed(lowerHostCode(*module)))
    return failure();
  FailureOr<std::string> object =
      emitMachineCode(*module, *createHostMachine());
  if (failed(object))
    return failure();
  return orDiagnose(location, linkSharedLibrary(*object, entries));
}
