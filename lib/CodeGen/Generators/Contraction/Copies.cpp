//===- Copies.cpp - Factors that are copied before they are read ----------===//

#include "lib/CodeGen/Generators/Contraction/Copies.h"

using namespace mlir;
using namespace autotune;

constexpr int64_t kCopyThreads = 256;

void autotune::addBufferOfCopy(Factor &factor, CandidateBuilder &candidate) {
  if (factor.isCopy && factor.matrix)
    factor.matrix->buffer =
        candidate.addScratch(factor.type, factor.countElements());
}

static Size countPieces(const Factor &copy) {
  return copy.isCopy ? copy.countElements().ceilDiv(copy.run) : 0;
}

/// Neighbouring threads follow the source's order.
static void copyPiece(KernelFunction &function, const Factor &source,
                      const Factor &copy, Int piece) {
  Addressing &addressing = function.addressing;
  int64_t runMN = copy.isKMajor ? 1 : copy.run, runK = copy.run / runMN;
  Size piecesMN = copy.sizeMN.ceilDiv(runMN),
       piecesK = copy.sizeK.ceilDiv(runK);
  Int across = addressing.materialize(piecesMN),
      down = addressing.materialize(piecesK);
  Int mn = source.isKMajor ? piece / down % across : piece % across;
  Int k = source.isKMajor ? piece % down : piece / across % down;
  Factor::Position position{addressing.addVariable(piece / (across * down),
                                                   copy.product->getBatches()),
                            addressing.addVariable(mn, piecesMN) * runMN,
                            addressing.addVariable(k, piecesK) * runK};
  Factor::Address first = copy.locate(function, position);
  AffineExpr &along = copy.isKMajor ? position.k : position.mn;
  SmallVector<Store> stores;
  for (int64_t lane = 0; lane < copy.run; ++lane, along = along + 1)
    stores.push_back(
        {first.offset + lane, source.evaluate(function, position)});
  addressing.store(first.buffer, stores);
}

void autotune::addCopyLaunch(
    ArrayRef<std::pair<const Factor *, const Factor *>> factors,
    CandidateBuilder &candidate) {
  Size pieces;
  for (const Factor *copy : llvm::make_second_range(factors))
    pieces = pieces + countPieces(*copy);
  if (pieces == 0)
    return;
  Launch launch{"_copy"};
  launch.setBlocks(pieces.ceilDiv(kCopyThreads));
  launch.block[0] = kCopyThreads;
  candidate.addLaunch(launch, [&](KernelFunction &function) {
    Emitter &emit = function.emit;
    Addressing &addressing = function.addressing;
    Type type = addressing.getIndexType();
    Int piece = emit.getBlockIndex().to(type) * kCopyThreads +
                emit.getThreadIndex().to(type);
    Size end;
    for (auto [source, copy] : factors) {
      if (!copy->isCopy)
        continue;
      Int first = addressing.materialize(end);
      end = end + countPieces(*copy);
      emit.when((piece >= first) & (piece < addressing.materialize(end)),
                [&] { copyPiece(function, *source, *copy, piece - first); });
    }
  });
}
