//===- Bundle.cpp - Results of several shapes in one launch ---------------===//
//
// Each result of a pointwise kernel gets a range of the launch's blocks:
//
//   result = the one whose range holds this block
//   store result[the thread's vector]
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Bundle/Bundle.h"

#include "lib/CodeGen/Core/CandidateBuilder.h"

using namespace mlir;
using namespace autotune;

namespace {
class BundleGenerator final : public Generator {
public:
  explicit BundleGenerator(const KernelStructure &structure)
      : structure(structure) {}

  SmallVector<Knob> getKnobs() const override { return {{"vector", {8, 2}}}; }
  StringRef findViolation(const Knobs &) const override { return ""; }
  void build(const Knobs &knobs, CandidateBuilder &candidate) const override;

private:
  const KernelStructure &structure;
};

struct BundledResult {
  Shape sizes;
  int64_t vector, threads, firstBlock;
};
} // namespace

void BundleGenerator::build(const Knobs &knobs,
                            CandidateBuilder &candidate) const {
  constexpr int64_t kBlockThreads = 256, kFewElements = 1 << 14;
  SmallVector<BundledResult> parts;
  int64_t blocks = 0;
  for (Value result : structure.getComputedValues()) {
    // A vector would only make the code of a small result longer.
    int64_t elements = getSizes(result).getProduct().getMax();
    int64_t vector =
        std::gcd(elements, elements > kFewElements ? knobs.at("vector") : 1);
    parts.push_back({getSizes(result), vector, elements / vector, blocks});
    blocks += llvm::divideCeilSigned(elements / vector, kBlockThreads);
  }
  Launch launch;
  launch.setBlocks(blocks);
  launch.block[0] = kBlockThreads;
  candidate.addLaunch(launch, [&](KernelFunction &function) {
    Emitter &emit = function.emit;
    Addressing &addressing = function.addressing;
    Type type = addressing.getIndexType();
    Int block = emit.getBlockIndex(), chosen = emit.getI32(0);
    for (const BundledResult &part : llvm::drop_begin(parts))
      chosen = chosen + (block >= part.firstBlock).to(emit.getI32Type());
    emit.choose(chosen, std::ssize(parts), {}, [&](int64_t result) {
      const BundledResult &part = parts[result];
      Int thread = (block - part.firstBlock).to(type) * kBlockThreads +
                   emit.getThreadIndex().to(type);
      emit.when(thread < part.threads, [&] {
        AffineExpr first =
            addressing.addVariable(thread, part.threads) * part.vector;
        ResultWriter results(structure, function);
        for (int64_t lane = 0; lane < part.vector; ++lane)
          results.add(
              result,
              addressing.getDomain().delinearize(first + lane, part.sizes),
              Int());
        results.flush();
      });
      return Values();
    });
  });
}

Match autotune::matchBundle(const KernelStructure &structure, TargetAttr) {
  if (!structure.isBundle)
    return Match::decline("it takes results of several shapes");
  return std::make_unique<BundleGenerator>(structure);
}
