//===- Atomics.cpp - Updates in any order ---------------------------------===//

#include "lib/CodeGen/Generators/Scatter/Atomics.h"

#include "lib/CodeGen/NVGPU/SharedMemory.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace autotune;

/// Integers give the same result in any order, and floats do not.
std::optional<LLVM::AtomicBinOp>
scatter::findAtomicKind(const ScatterProblem &problem, TargetAttr target) {
  Type type = getElementTypeOrSelf(problem.op);
  if (!problem.findIdentity() ||
      (isa<FloatType>(type) ? !target.allows("atomics")
                            : !type.isInteger(32) && !type.isInteger(64)))
    return std::nullopt;
  using enum LLVM::AtomicBinOp;
  return TypeSwitch<Operation *, std::optional<LLVM::AtomicBinOp>>(
             problem.findStep())
      .Case([](arith::AddFOp) { return fadd; })
      .Case([](arith::AddIOp) { return add; })
      .Case([](arith::AndIOp) { return _and; })
      .Case([](arith::OrIOp) { return _or; })
      .Case([](arith::XOrIOp) { return _xor; })
      .Case([](arith::MaxSIOp) { return max; })
      .Case([](arith::MinSIOp) { return min; })
      .Case([](arith::MaxUIOp) { return umax; })
      .Case([](arith::MinUIOp) { return umin; })
      .Default(std::nullopt);
}

void scatter::updateAtomically(Emitter &emit, LLVM::AtomicBinOp kind,
                               Value address, Value term) {
  LLVM::AtomicRMWOp::create(emit, kind, address, term,
                            LLVM::AtomicOrdering::monotonic, "device");
}

void scatter::addSharedUpdates(const ScatterProblem &problem,
                               LLVM::AtomicBinOp kind, int64_t threads,
                               CandidateBuilder &candidate) {
  // The loads of a batch are in flight together.
  constexpr int64_t kBatch = 8;
  Type type = getElementTypeOrSelf(problem.op);
  Shape termSizes = getSizes(problem.op.getUpdates());
  Size terms = termSizes.getProduct();
  int64_t elements = problem.op.getType().getNumElements(),
          bytes = getByteSize(type),
          batches = 4 + llvm::divideCeilSigned(elements, threads);

  Launch launch;
  Size blocks = terms.ceilDiv(batches * kBatch * threads);
  launch.setBlocks(blocks);
  launch.block[0] = threads;
  launch.sharedBytes = elements * bytes;
  candidate.addLaunch(launch, [&](KernelFunction &function) {
    Emitter &emit = function.emit;
    Addressing &addressing = function.addressing;
    const IndexDomain &domain = addressing.getDomain();
    SharedMemory shared(function);
    auto forEach = [&](Int first, int64_t end, int64_t step,
                       function_ref<void(Int)> body) {
      emit.loop(
          first, end, step, {},
          [&](Int each, ValueRange) {
            body(each);
            return Values();
          },
          Emitter::Unroll::Never);
    };
    Int thread = emit.getThreadIndex();
    Value identity = arith::ConstantOp::create(emit, problem.findIdentity());
    forEach(thread, elements, threads,
            [&](Int element) { shared.store(element * bytes, identity); });
    gpu::BarrierOp::create(emit);

    AffineExpr own = addressing.addVariable(thread, threads),
               block = addressing.addVariable(emit.getBlockIndex(), blocks);
    forEach(emit.getI32(0), batches, 1, [&](Int batch) {
      AffineExpr first =
          (block * batches + addressing.addVariable(batch, batches)) * kBatch;
      SmallVector<Store> updates;
      for (int64_t next : llvm::seq(kBatch)) {
        AffineExpr offset = (first + next) * threads + own;
        Indices position =
            domain.delinearize(addressing.clamp(offset, terms), termSizes);
        Int slice =
            problem.getTarget(function, problem.getUpdate(domain, position));
        Indices element = problem.getElement(
            domain, addressing.addVariable(slice, problem.slices + 1),
            position);
        updates.push_back(
            {domain.linearize(element, getSizes(problem.op)),
             function.evaluator.evaluate(problem.op.getUpdates(), position),
             both(addressing.isInRange(offset, terms),
                  slice < addressing.materialize(problem.slices))});
      }
      for (const auto &[offset, term, condition] : updates) {
        Value address =
            shared.getAddress(addressing.materialize(offset) * bytes);
        emit.when(condition,
                  [&] { updateAtomically(emit, kind, address, term); });
      }
    });
    gpu::BarrierOp::create(emit);

    forEach(thread, elements, threads, [&](Int element) {
      updateAtomically(
          emit, kind,
          addressing.getAddress(function.buffers[candidate.getResultBuffer(0)],
                                addressing.addVariable(element, elements)),
          shared.loadScalar(element * bytes, type));
    });
  });
}
