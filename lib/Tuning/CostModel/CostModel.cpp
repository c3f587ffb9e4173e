//===- CostModel.cpp - A fitted correction of the guesses -----------------===//

#include "lib/Tuning/CostModel/CostModel.h"

#include "autotune/Target/Targets.h"

using namespace mlir;
using namespace autotune;

namespace {
constexpr size_t kNetworks = 4, kFirstWidth = 16, kSecondWidth = 8;
using Sums = std::array<float, kNetworks * kFirstWidth>;

/// A network sees the logarithm of one more than a trait, cut to the range
/// that it was fitted on. A missing trait counts as the mean.
struct Input {
  llvm::StringLiteral name;
  float low, high, mean;
  /// Of what goes straight to the score.
  float directWeight;
  Sums weights;
};

struct Neuron {
  float bias, outputWeight;
  std::array<float, kFirstWidth> weights;
};

// NOLINTBEGIN(modernize-use-std-numbers)
#include "lib/Tuning/CostModel/Weights.inc"
// NOLINTEND(modernize-use-std-numbers)

/// The first layer's sums for some of a candidate's traits.
class Score {
public:
  Score add(const Traits &traits) const;
  /// The logarithm of the time, up to a constant of the kernel.
  float finish() const;

private:
  Sums sums = kFirstBiases;
  float direct = 0;
};
} // namespace

static const Input *findInput(StringRef name) {
  static const llvm::StringMap<const Input *> byName = [] {
    llvm::StringMap<const Input *> all;
    for (const Input &input : kInputs)
      all[input.name] = &input;
    return all;
  }();
  return byName.lookup(name);
}

Score Score::add(const Traits &traits) const {
  Score next = *this;
  for (auto [name, value] : traits)
    if (const Input *input = findInput(name)) {
      float x =
          std::clamp(std::log2(1 + float(value)), input->low, input->high) -
          input->mean;
      next.direct += x * input->directWeight;
      for (size_t each = 0; each < sums.size(); ++each)
        next.sums[each] += x * input->weights[each];
    }
  return next;
}

static float silu(float x) { return x / (1 + std::exp(-x)); }

float Score::finish() const {
  Sums first;
  llvm::transform(sums, first.begin(), silu);
  float score = direct;
  for (auto [index, neuron] : llvm::enumerate(kSecondLayer))
    score += neuron.outputWeight *
             silu(std::inner_product(
                 neuron.weights.begin(), neuron.weights.end(),
                 &first[index / kSecondWidth * kFirstWidth], neuron.bias));
  return score;
}

std::vector<Candidate> autotune::takeRanked(const KernelStructure &structure,
                                            TargetAttr target,
                                            MutableArrayRef<Shortlist> lists) {
  // The best is seldom further down its generator's own order.
  constexpr size_t kMostJudged = 320;
  if (!hasFeature(target, GpuFeature::Wgmma) || structure.isDynamic() ||
      lists.empty() || describeSetting(lists, lists.front(), 0).empty())
    return {};
  Score common = Score().add(describeKernel(structure));
  std::vector<std::tuple<float, size_t, size_t>> scores;
  SmallVector<size_t> judged(lists.size());
  for (auto [number, list] : llvm::enumerate(lists))
    for (size_t &position = judged[number];
         position < std::min(list.settings.size(), kMostJudged); ++position) {
      Traits traits = describeSetting(lists, list, position);
      if (traits.empty())
        break;
      scores.emplace_back(common.add(traits).finish(), number, position);
    }
  // The model may be far off for a kernel unlike those that it has seen. So the
  // first generator's own best guess leads unless another is clearly better,
  // and else comes second.
  constexpr float kClearlyBetter = 0.08F;
  llvm::sort(llvm::drop_begin(scores));
  if (scores.size() > 1 &&
      std::get<float>(scores[1]) < std::get<float>(scores[0]) - kClearlyBetter)
    std::swap(scores[0], scores[1]);

  std::vector<Candidate> ranked;
  ranked.reserve(scores.size());
  for (auto [score, number, position] : scores)
    ranked.push_back({lists[number].family->name.str(),
                      std::move(lists[number].settings[position].second)});
  for (auto [list, count] : llvm::zip_equal(lists, judged))
    list.settings.erase(list.settings.begin(),
                        list.settings.begin() + ptrdiff_t(count));
  return ranked;
}
