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

namespace {
/// Shares a copy out among threads. Each stores whole pieces of its lines. If
/// the source's lines run across those, a block takes a square of them, so that
/// its loads and its stores both cover whole lines of the caches.
class CopyPlan {
public:
  CopyPlan(const Factor &source, const Factor &copy)
      : source(source), copy(copy),
        transposes(source.isKMajor != copy.isKMajor),
        lines(transposes ? std::min<int64_t>(source.run, 4) : 1),
        along((copy.isKMajor ? copy.sizeK : copy.sizeMN).ceilDiv(copy.run)),
        across((copy.isKMajor ? copy.sizeMN : copy.sizeK).ceilDiv(lines)) {
    if (transposes)
      width = static_cast<int64_t>(
          std::gcd(llvm::PowerOf2Ceil(along.getMax()), 16));
  }

  Size countThreads() const {
    return copy.batches * roundUp(along, width) * roundUp(across, getHeight());
  }
  void run(KernelFunction &function, Int thread) const;

private:
  int64_t getHeight() const { return transposes ? kCopyThreads / width : 1; }
  void copyPieces(KernelFunction &function, AffineExpr batch, AffineExpr first,
                  AffineExpr firstLine) const;

  const Factor &source, &copy;
  bool transposes;
  /// A thread takes a piece of each of so many lines.
  int64_t lines;
  /// These count the threads along the copy's lines and across them, and those
  /// of a block along them.
  Size along, across;
  int64_t width = 1;
};
} // namespace

void CopyPlan::copyPieces(KernelFunction &function, AffineExpr batch,
                          AffineExpr first, AffineExpr firstLine) const {
  AffineExpr mn = copy.isKMajor ? firstLine : first,
             k = copy.isKMajor ? first : firstLine;
  source.inPart(
      function, {.column = mn}, {}, [&](size_t part, const Coord &inPart) {
        SmallVector<Store> stores;
        Buffer buffer;
        for (int64_t line : llvm::seq(lines))
          for (int64_t lane : llvm::seq(copy.run)) {
            auto [moreMN, moreK] =
                copy.isKMajor ? std::pair(line, lane) : std::pair(lane, line);
            Factor::Address to =
                copy.locate(function, {batch, mn + moreMN, k + moreK});
            buffer = to.buffer;
            stores.push_back(
                {to.offset,
                 source.getParts()[part].evaluate(
                     function, {batch, inPart.column + moreMN, k + moreK})});
          }
        function.addressing.store(buffer, stores);
        return Values();
      });
}

void CopyPlan::run(KernelFunction &function, Int thread) const {
  Addressing &addressing = function.addressing;
  int64_t height = getHeight(), warpWidth = std::min<int64_t>(width, 4);
  Int wide = addressing.materialize(along.ceilDiv(width)),
      high = addressing.materialize(across.ceilDiv(height)),
      tile = thread / (width * height);
  // Tiles go along the shorter side first.
  bool isWide =
      transposes && along.getSample() * copy.run > across.getSample() * lines;
  Int x = isWide ? tile / high % wide : tile % wide,
      y = isWide ? tile % high : tile / wide % high, isInside;
  if (transposes) {
    Int own = thread % kCopyThreads;
    x = x * width + own / (warpWidth * height) * warpWidth + own % warpWidth;
    y = y * height + own / warpWidth % height;
    isInside = (x < addressing.materialize(along)) &
               (y < addressing.materialize(across));
  }
  function.emit.when(isInside, [&] {
    copyPieces(function,
               addressing.addVariable(tile / (wide * high), copy.batches),
               addressing.addVariable(x, along) * copy.run,
               addressing.addVariable(y, across) * lines);
  });
}

void autotune::addCopyLaunch(
    ArrayRef<std::pair<const Factor *, const Factor *>> factors,
    CandidateBuilder &candidate) {
  std::vector<CopyPlan> plans;
  Size threads;
  for (auto [source, copy] : factors)
    if (copy->isCopy)
      threads = threads + plans.emplace_back(*source, *copy).countThreads();
  if (threads == 0)
    return;
  Launch launch{"_copy"};
  launch.setBlocks(threads.ceilDiv(kCopyThreads));
  launch.block[0] = kCopyThreads;
  candidate.addLaunch(launch, [&](KernelFunction &function) {
    Emitter &emit = function.emit;
    Addressing &addressing = function.addressing;
    Type type = addressing.getIndexType();
    Int thread = emit.getBlockIndex().to(type) * kCopyThreads +
                 emit.getThreadIndex().to(type);
    Size end;
    for (const CopyPlan &plan : plans) {
      Int first = addressing.materialize(end);
      end = end + plan.countThreads();
      emit.when((thread >= first) & (thread < addressing.materialize(end)),
                [&] { plan.run(function, thread - first); });
    }
  });
}
