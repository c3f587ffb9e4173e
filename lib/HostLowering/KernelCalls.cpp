//===- KernelCalls.cpp - Launching a kernel's winner ----------------------===//

#include "lib/HostLowering/KernelCalls.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Dialect/KernelAbi.h"
#include "lib/CodeGen/Generators/InPlace/InPlace.h"

using namespace mlir;
using namespace autotune;

bool autotune::hasOverlappingOperands(CallOp call) {
  for (Value output : call.getOutputs())
    for (Value input : call.getInputs())
      if (isa<MemRefType>(input.getType()) &&
          getViewedBuffer(input) != getViewedBuffer(output) &&
          mayOverlap(input, output))
        return true;
  return false;
}

void autotune::launchMirrored(CallOp call, KernelOp kernel,
                              RuntimeCalls &runtime, DeviceMemory &memory) {
  constexpr int64_t kFields = 4;
  OpBuilder::InsertionGuard guard(runtime);
  Type pointer = runtime.getPointerType(), i64 = runtime.getI64Type();
  auto isMemRef = [](Value value) { return isa<MemRefType>(value.getType()); };
  SmallVector<Value> memrefs =
      llvm::filter_to_vector(call.getInputs(), isMemRef);
  runtime.setInsertionPointToStart(
      &call->getParentOfType<func::FuncOp>().front());
  Value ranges = LLVM::AllocaOp::create(
      runtime, pointer, i64, runtime.getI64(kFields * std::ssize(memrefs)));
  runtime.setInsertionPoint(call);
  auto getField = [&](int64_t index) -> Value {
    return LLVM::GEPOp::create(runtime, pointer, i64, ranges,
                               runtime.getI64(index));
  };
  int64_t field = 0;
  for (Value memref : memrefs)
    for (Value value :
         {runtime.getAddressAsInteger(memref), runtime.getSpanBytes(memref),
          runtime.getI64(llvm::is_contained(call.getOutputs(), memref)),
          runtime.getI64(0)})
      LLVM::StoreOp::create(runtime, value, getField(field++));
  SmallVector<Value> arguments{ranges, runtime.getI64(std::ssize(memrefs)),
                               memory.getStream()};
  Value mirror = runtime.call("mgpuMemMirror", pointer, arguments);

  SmallVector<Value> params;
  field = -1;
  for (Value input : call.getInputs()) {
    params.push_back(
        isMemRef(input)
            ? LLVM::LoadOp::create(runtime, pointer, getField(field += kFields))
            : input);
    if (isMemRef(input))
      params.append(getDynamicParameters(runtime, input));
  }
  launchWinner(call, kernel, params, runtime, memory);
  runtime.call("mgpuMemMirrorBack", Type(), arguments);
  runtime.release(mirror, memory.getStream());
}

void autotune::launchWinner(CallOp call, KernelOp kernel,
                            SmallVector<Value> params, RuntimeCalls &runtime,
                            DeviceMemory &memory) {
  WinnerAttr winner = kernel.getWinnerAttr();
  LaunchPlan plan = winner.getLaunchPlan();

  for (uint64_t bytes : plan.scratchBytes)
    params.push_back(memory.addScratch(static_cast<int64_t>(bytes)));
  for (const Launch &launch : plan.launches) {
    SmallVector<Value> shape;
    if (launch.block[0] == 0 &&
        isa_and_present<gpu::LaunchOp>(kernel.getProgram())) {
      IRMapping mapping = copyPrologue(runtime, kernel, call.getInputs(),
                                       winner.getCandidate().getValue().knobs);
      for (Value size : kernel.getProgram()->getOperands())
        shape.push_back(mapping.lookup(size));
    }
    memory.requireSharedMemory(launch.sharedBytes);
    runtime.launch(
        kernel->getAttrOfType<FlatSymbolRefAttr>(kBinaryAttrName).getValue(),
        launch, params, memory.getStream(), shape);
  }
}
