//===- TileLoader.cpp - Threads that fill a factor's tile -----------------===//

#include "lib/CodeGen/Generators/Contraction/TileLoader.h"

#include "autotune/Target/Targets.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;

/// The least that cp.async copies, and what memory delivers at once.
constexpr int64_t kMinAsyncBytes = 4, kSectorBytes = 32;

LoadPlan::LoadPlan(const Factor &factor, const SharedLayout &layout,
                   int64_t threads, TargetAttr target)
    : factor(factor), layout(layout) {
  bool transposes = factor.isKMajor != layout.isKMajor;
  int64_t size = getByteSize(layout.type), run = transposes ? 1 : factor.run;
  isAsync = hasFeature(target, GpuFeature::CpAsync) && factor.isInMemory &&
            factor.type == layout.type && run * size >= kMinAsyncBytes;
  piece = isAsync ? run : kPieceBytes / size;
  pieceMN = layout.isKMajor ? 1 : piece;
  pieceK = piece / pieceMN;

  // Neighbouring threads follow the factor's order in memory.
  int64_t piecesMN = layout.sides / pieceMN, piecesK = layout.depth / pieceK;
  int64_t along = std::gcd(factor.isKMajor ? piecesK : piecesMN, threads);
  if (isAsync && transposes)
    along = std::min(along, kSectorBytes / size);
  threadsMN = factor.isKMajor ? threads / along : along;
  threadsK = threads / threadsMN;
  passes = llvm::divideCeilSigned(piecesMN, threadsMN) *
           llvm::divideCeilSigned(piecesK, threadsK);
}

double LoadPlan::estimateInstructions() const {
  int64_t addressing =
      !factor.matrix && factor.product->isConvolution() ? 10 : 4;
  if (isAsync)
    return double(passes * addressing);
  int64_t loads = llvm::divideCeilSigned(
      piece, factor.isKMajor == layout.isKMajor ? factor.run : 1);
  return double(passes *
                (loads * addressing + piece * (factor.isInMemory ? 1 : 4)));
}

TileLoader::TileLoader(const LoadPlan &plan, KernelFunction &function,
                       const SharedMemory &shared, Int thread)
    : plan(plan), function(function), shared(shared) {
  bool isDepthFirst = plan.factor.isKMajor;
  Int across = isDepthFirst ? thread / plan.threadsK : thread % plan.threadsMN;
  Int down = isDepthFirst ? thread % plan.threadsK : thread / plan.threadsMN;
  side = across * plan.pieceMN;
  step = down * plan.pieceK;
  sideIndex =
      function.addressing.addVariable(across, plan.threadsMN) * plan.pieceMN;
  stepIndex =
      function.addressing.addVariable(down, plan.threadsK) * plan.pieceK;
}

void TileLoader::forEachPiece(function_ref<void(int64_t, int64_t)> body) const {
  for (int64_t sides = 0; sides < plan.layout.sides;
       sides += plan.threadsMN * plan.pieceMN)
    for (int64_t steps = 0; steps < plan.layout.depth;
         steps += plan.threadsK * plan.pieceK)
      body(sides, steps);
}

Factor::Position TileLoader::locate(const Coord &tile, AffineExpr depth,
                                    int64_t sides, int64_t steps) const {
  return {tile.batch,
          (plan.factor.isLhs ? tile.row : tile.column) + sideIndex + sides,
          depth + stepIndex + steps};
}

/// A tile may have fewer pieces than there are threads.
Int TileLoader::isInTile(int64_t sides, int64_t steps) {
  return both(
      function.addressing.isInRange(sideIndex + sides, plan.layout.sides),
      function.addressing.isInRange(stepIndex + steps, plan.layout.depth));
}

Int TileLoader::getOffset(int64_t sides, int64_t steps) {
  return plan.layout.getOffset(side, step, sides, steps);
}

void TileLoader::copy(const Coord &tile, AffineExpr depth, Int to) {
  if (!plan.isAsync)
    return;
  Emitter &emit = function.emit;
  int64_t bytes = plan.piece * getByteSize(plan.layout.type);
  auto global = LLVM::LLVMPointerType::get(
      emit.getContext(), static_cast<unsigned>(NVVM::NVVMMemorySpace::Global));
  forEachPiece([&](int64_t sides, int64_t steps) {
    Factor::Address from =
        plan.factor.locate(function, locate(tile, depth, sides, steps));
    Value source = LLVM::AddrSpaceCastOp::create(
        emit, global, function.addressing.getAddress(from.buffer, from.offset));
    Value size = from.isInside ? emit.select(from.isInside, emit.getI32(bytes),
                                             emit.getI32(0))
                               : Value();
    emit.when(isInTile(sides, steps), [&] {
      // Only whole pieces can bypass L1.
      NVVM::CpAsyncOp::create(
          emit, shared.getAddress(to + getOffset(sides, steps)), source, bytes,
          bytes == kPieceBytes ? NVVM::LoadCacheModifierKind::CG
                               : NVVM::LoadCacheModifierKind::CA,
          size);
    });
  });
}

static Value widen(Emitter &emit, Value element, Type type, bool isUnsigned) {
  if (isa<FloatType>(type))
    return emit.convertFloat(element, type);
  if (isUnsigned || element.getType() == type)
    return emit.wrap(element).to(type);
  return arith::ExtSIOp::create(emit, type, element);
}

Values TileLoader::fetch(const Coord &tile, AffineExpr depth) {
  Values elements;
  if (plan.isAsync)
    return elements;
  forEachPiece([&](int64_t sides, int64_t steps) {
    for (int64_t lane = 0; lane < plan.piece; ++lane) {
      Value element = plan.factor.evaluate(
          function, locate(tile, depth, sides + lane % plan.pieceMN,
                           steps + lane % plan.pieceK));
      elements.push_back(widen(function.emit, element, plan.layout.type,
                               plan.factor.isUnsigned));
    }
  });
  return elements;
}

void TileLoader::deposit(ValueRange fetched, Int to) {
  if (plan.isAsync)
    return;
  forEachPiece([&](int64_t sides, int64_t steps) {
    function.emit.when(isInTile(sides, steps), [&] {
      shared.store(to + getOffset(sides, steps),
                   fetched.take_front(plan.piece));
    });
    fetched = fetched.drop_front(plan.piece);
  });
}
