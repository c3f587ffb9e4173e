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

/// Counts the elements that a thread copies. If its neighbours write to other
/// lines, it fills a sector by itself.
static int64_t getRun(const Factor &source, const Factor &copy) {
  const Size &width = copy.isKMajor ? copy.sizeK : copy.sizeMN;
  return source.isKMajor != copy.isKMajor && width.isMultipleOf(2 * copy.run)
             ? 2 * copy.run
             : copy.run;
}

static Size countPieces(const Factor &source, const Factor &copy) {
  return copy.isCopy ? copy.countElements().ceilDiv(getRun(source, copy)) : 0;
}

/// Neighbouring threads follow the source's order.
static void copyPiece(KernelFunction &function, const Factor &source,
                      const Factor &copy, Int piece) {
  Addressing &addressing = function.addressing;
  int64_t run = getRun(source, copy), runMN = copy.isKMajor ? 1 : run,
          runK = run / runMN;
  Size piecesMN = copy.sizeMN.ceilDiv(runMN),
       piecesK = copy.sizeK.ceilDiv(runK);
  Int across = addressing.materialize(piecesMN),
      down = addressing.materialize(piecesK);
  Int mn = source.isKMajor ? piece / down % across : piece % across;
  Int k = source.isKMajor ? piece % down : piece / across % down;
  Factor::Position position{
      addressing.addVariable(piece / (across * down), copy.batches),
      addressing.addVariable(mn, piecesMN) * runMN,
      addressing.addVariable(k, piecesK) * runK};
  Factor::Address first = copy.locate(function, position);
  source.inPart(
      function, {.column = position.mn}, {},
      [&](size_t part, const Coord &inPart) {
        SmallVector<Store> stores;
        for (int64_t lane : llvm::seq(run))
          stores.push_back(
              {first.offset + lane,
               source.getParts()[part].evaluate(
                   function, {position.batch, inPart.column + lane % runMN,
                              position.k + lane % runK})});
        addressing.store(first.buffer, stores);
        return Values();
      });
}

void autotune::addCopyLaunch(
    ArrayRef<std::pair<const Factor *, const Factor *>> factors,
    CandidateBuilder &candidate) {
  Size pieces;
  for (auto [source, copy] : factors)
    pieces = pieces + countPieces(*source, *copy);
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
      end = end + countPieces(*source, *copy);
      emit.when((piece >= first) & (piece < addressing.materialize(end)),
                [&] { copyPiece(function, *source, *copy, piece - first); });
    }
  });
}
