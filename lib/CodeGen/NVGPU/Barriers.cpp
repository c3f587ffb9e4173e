//===- Barriers.cpp - Warpgroups, and how threads meet --------------------===//

#include "lib/CodeGen/NVGPU/Barriers.h"

#include "lib/CodeGen/NVGPU/StepLoop.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;

Int autotune::readFirstLane(Emitter &emit, Int value) {
  return emit.wrap(NVVM::ShflOp::create(
      emit, emit.getI32Type(), emit.getI32(-1), value, emit.getI32(0),
      emit.getI32(31), NVVM::ShflKind::idx, UnitAttr()));
}

Int autotune::getWarpgroupIndex(Emitter &emit) {
  return readFirstLane(emit, emit.getThreadIndex() / kWarpgroupThreads);
}

void autotune::releaseRegisters(Emitter &emit, int64_t count) {
  NVVM::SetMaxRegisterOp::create(emit, count,
                                 NVVM::SetMaxRegisterAction::decrease);
}

void autotune::claimRegisters(Emitter &emit, int64_t count) {
  NVVM::SetMaxRegisterOp::create(emit, count,
                                 NVVM::SetMaxRegisterAction::increase);
}

void autotune::syncWarp(Emitter &emit) {
  NVVM::SyncWarpOp::create(emit, emit.getI32(-1));
}

static void syncThreads(Emitter &emit, Int barrier, int64_t threads) {
  NVVM::BarrierOp::create(emit, Type(), barrier, emit.getI32(threads),
                          NVVM::BarrierReductionAttr(), Value());
}

void autotune::syncWarpgroup(Emitter &emit, Int barrier) {
  syncThreads(emit, barrier, kWarpgroupThreads);
}

void autotune::syncCluster(Emitter &emit, bool ordersMemory) {
  if (ordersMemory)
    NVVM::ClusterArriveOp::create(emit, UnitAttr());
  else
    NVVM::ClusterArriveRelaxedOp::create(emit, UnitAttr());
  NVVM::ClusterWaitOp::create(emit, UnitAttr());
}

void autotune::fenceAsyncProxy(Emitter &emit) {
  NVVM::FenceProxyOp::create(
      emit, NVVM::ProxyKind::async_shared,
      NVVM::SharedSpaceAttr::get(emit.getContext(),
                                 NVVM::SharedSpace::shared_cta));
}

void autotune::raiseFlag(Emitter &emit, Value address) {
  auto flag =
      LLVM::StoreOp::create(emit, emit.getI32(1), address, sizeof(int32_t));
  flag.setOrdering(LLVM::AtomicOrdering::release);
  flag.setSyncscope("device");
}

void autotune::waitForFlag(Emitter &emit, Value address) {
  auto isDown = [&] {
    auto flag =
        LLVM::LoadOp::create(emit, emit.getI32Type(), address, sizeof(int32_t));
    flag.setOrdering(LLVM::AtomicOrdering::acquire);
    flag.setSyncscope("device");
    return emit.wrap(flag).equals(0);
  };
  repeatWhile(emit, {}, isDown, [] {});
}

void PingPong::waitForTurn() const {
  syncThreads(emit, self + firstBarrier, 2 * kWarpgroupThreads);
}

void PingPong::passTurn() const {
  Int next = count == 2 ? self ^ 1 : (self + 1) % count;
  NVVM::BarrierArriveOp::create(emit, next + firstBarrier,
                                emit.getI32(2 * kWarpgroupThreads));
}

void Mbarrier::init(int64_t arrivals) const {
  NVVM::MBarrierInitOp::create(emit, getAddress(), emit.getI32(arrivals),
                               Value());
}

void Mbarrier::wait(Int parity) const {
  constexpr int64_t kSuspendNanoseconds = 10'000'000;
  NVVM::MBarrierTryWaitParityOp::create(emit, getAddress(), parity,
                                        emit.getI32(kSuspendNanoseconds));
}

void Mbarrier::arrive() const {
  NVVM::MBarrierArriveOp::create(emit, Type(), getAddress(), Value());
}

void Mbarrier::arriveInBlock(Int rank) const {
  auto type = LLVM::LLVMPointerType::get(
      emit.getContext(),
      static_cast<unsigned>(NVVM::NVVMMemorySpace::SharedCluster));
  Value remote = NVVM::MapaOp::create(emit, type, getAddress(), rank);
  NVVM::MBarrierArriveOp::create(emit, Type(), remote, Value());
}

void Mbarrier::arriveExpecting(int64_t bytes) const {
  NVVM::MBarrierArriveExpectTxOp::create(
      emit, Type(), getAddress(), emit.getI32(bytes), NVVM::MemScopeKind::CTA,
      /*relaxed=*/false, Value());
}

void Mbarrier::arriveAfterCopies() const {
  NVVM::CpAsyncMBarrierArriveOp::create(emit, getAddress(), /*noinc=*/true);
}
