//===- TileLoader.cpp - Threads that fill a factor's tile -----------------===//

#include "lib/CodeGen/Generators/Contraction/TileLoader.h"

#include "autotune/Target/Targets.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;

/// cp.async copies at least this much, and memory delivers a sector at once.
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
  int64_t piecesMN = layout.sizeMN / pieceMN, piecesK = layout.sizeK / pieceK;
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

TileLoader::TileLoader(const LoadPlan &plan, const Factor &factor,
                       KernelFunction &function, Int thread)
    : plan(plan), factor(factor), function(function) {
  Int across =
      plan.factor.isKMajor ? thread / plan.threadsK : thread % plan.threadsMN;
  Int down =
      plan.factor.isKMajor ? thread % plan.threadsK : thread / plan.threadsMN;
  ownMN = across * plan.pieceMN;
  ownK = down * plan.pieceK;
  indexMN =
      function.addressing.addVariable(across, plan.threadsMN) * plan.pieceMN;
  indexK = function.addressing.addVariable(down, plan.threadsK) * plan.pieceK;
}

void TileLoader::forEachPiece(function_ref<void(int64_t, int64_t)> body) const {
  for (int64_t moreMN = 0; moreMN < plan.layout.sizeMN;
       moreMN += plan.threadsMN * plan.pieceMN)
    for (int64_t moreK = 0; moreK < plan.layout.sizeK;
         moreK += plan.threadsK * plan.pieceK)
      body(moreMN, moreK);
}

Factor::Position TileLoader::locate(const Coord &tile, AffineExpr k,
                                    int64_t moreMN, int64_t moreK) const {
  auto [batch, mn, first] = factor.getPosition(tile, k);
  return {batch, mn + indexMN + moreMN, first + indexK + moreK};
}

/// A tile may have fewer pieces than there are threads.
Int TileLoader::isInTile(int64_t moreMN, int64_t moreK) {
  return both(
      function.addressing.isInRange(indexMN + moreMN, plan.layout.sizeMN),
      function.addressing.isInRange(indexK + moreK, plan.layout.sizeK));
}

void TileLoader::hoistDivisions(const Coord &tile) {
  if (factor.getParts().size() > 1 ||
      (factor.countElements().isStatic() && !factor.routing))
    return;
  // Addressing remembers the parts of these addresses. The rest is dead code.
  AffineExpr k = function.addressing.getDomain().getConstant(0);
  fetch(tile, k);
  if (plan.isAsync)
    forEachPiece([&](int64_t moreMN, int64_t moreK) {
      Factor::Address from =
          factor.locate(function, locate(tile, k, moreMN, moreK));
      function.addressing.getAddress(from.buffer, from.offset);
    });
}

void TileLoader::copy(const Coord &tile, AffineExpr k, const SharedTile &to) {
  if (plan.isAsync)
    factor.inPart(function, tile, {}, [&](size_t part, const Coord &inPart) {
      copyPart(factor.getParts()[part], inPart, k, to);
      return Values();
    });
}

void TileLoader::copyPart(const Factor &part, const Coord &tile, AffineExpr k,
                          const SharedTile &to) {
  Emitter &emit = function.emit;
  int64_t bytes = plan.piece * getByteSize(plan.layout.type);
  auto global = LLVM::LLVMPointerType::get(
      emit.getContext(), static_cast<unsigned>(NVVM::NVVMMemorySpace::Global));
  forEachPiece([&](int64_t moreMN, int64_t moreK) {
    Factor::Address from =
        part.locate(function, locate(tile, k, moreMN, moreK));
    Value source = LLVM::AddrSpaceCastOp::create(
        emit, global, function.addressing.getAddress(from.buffer, from.offset));
    Value size = from.isInside ? emit.select(from.isInside, emit.getI32(bytes),
                                             emit.getI32(0))
                               : Value();
    emit.when(isInTile(moreMN, moreK), [&] {
      // Only whole pieces can bypass L1.
      NVVM::CpAsyncOp::create(
          emit, to.memory.getAddress(to.getOffset(ownMN, ownK, moreMN, moreK)),
          source, bytes,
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

Values TileLoader::fetch(const Coord &tile, AffineExpr k) {
  if (plan.isAsync)
    return {};
  return factor.inPart(
      function, tile,
      SmallVector<Type>(plan.countRegisterElements(), plan.layout.type),
      [&](size_t part, const Coord &inPart) {
        return fetchPart(factor.getParts()[part], inPart, k);
      });
}

Values TileLoader::fetchPart(const Factor &part, const Coord &tile,
                             AffineExpr k) {
  Values elements;
  forEachPiece([&](int64_t moreMN, int64_t moreK) {
    for (int64_t lane = 0; lane < plan.piece; ++lane) {
      Value element =
          part.evaluate(function, locate(tile, k, moreMN + lane % plan.pieceMN,
                                         moreK + lane % plan.pieceK));
      elements.push_back(widen(function.emit, element, plan.layout.type,
                               plan.factor.isUnsigned));
    }
  });
  return elements;
}

void TileLoader::deposit(ValueRange fetched, const SharedTile &to) {
  if (plan.isAsync)
    return;
  forEachPiece([&](int64_t moreMN, int64_t moreK) {
    function.emit.when(isInTile(moreMN, moreK), [&] {
      to.memory.store(to.getOffset(ownMN, ownK, moreMN, moreK),
                      fetched.take_front(plan.piece));
    });
    fetched = fetched.drop_front(plan.piece);
  });
}
