//===- Settings.cpp - The settings of some knobs --------------------------===//

#include "lib/Tuning/Settings.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <random>
#include <set>

using namespace mlir;
using namespace autotune;

llvm::StringRef autotune::findObjection(const Generator &generator,
                                        const Knobs &knobs) {
  llvm::StringRef violation = generator.findViolation(knobs);
  return violation.empty() ? generator.findDrawback(knobs) : violation;
}

constexpr size_t kSampleSize = 2048;
/// Requirements may rule out nearly everything.
constexpr size_t kMaxDraws = 16 * kSampleSize;

static Knobs getBaseline(ArrayRef<Generator::Knob> knobs) {
  Knobs baseline;
  for (const auto &[name, values] : knobs)
    baseline[name] = values.front();
  return baseline;
}

/// Writes each choice of values for `knobs` to `places`, and visits it.
static void forEachSetting(ArrayRef<Generator::Knob> knobs,
                           ArrayRef<int64_t *> places,
                           function_ref<void()> visit) {
  if (knobs.empty())
    return visit();
  for (int64_t value : knobs.front().values) {
    *places.front() = value;
    forEachSetting(knobs.drop_front(), places.drop_front(), visit);
  }
}

std::vector<Knobs> autotune::listSettings(const Generator &generator) {
  SmallVector<Generator::Knob> knobs = generator.getKnobs();
  if (llvm::any_of(knobs, [](const auto &knob) { return knob.values.empty(); }))
    return {};
  Knobs setting = getBaseline(knobs);
  llvm::erase_if(knobs,
                 [](const auto &knob) { return knob.values.size() < 2; });
  // The baseline has every name already, so these stay valid.
  SmallVector<int64_t *> places = llvm::map_to_vector(
      knobs, [&](const auto &knob) { return &setting[knob.name]; });
  std::vector<Knobs> legal;
  forEachSetting(knobs, places, [&] {
    if (findObjection(generator, setting).empty())
      legal.push_back(setting);
  });
  return legal;
}

std::vector<Knobs> autotune::listOrSampleSettings(const Generator &generator) {
  SmallVector<Generator::Knob> knobs = generator.getKnobs();
  double count = 1;
  for (const Generator::Knob &knob : knobs)
    count *= double(knob.values.size());
  if (count <= kMaxSettings)
    return listSettings(generator);

  std::vector<Knobs> legal;
  std::set<Knobs> seen;
  auto consider = [&](const Knobs &setting) {
    if (seen.insert(setting).second &&
        findObjection(generator, setting).empty())
      legal.push_back(setting);
  };
  Knobs baseline = getBaseline(knobs);
  consider(baseline);
  for (const auto &[name, values] : knobs) {
    Knobs neighbour = baseline;
    for (int64_t value :
         ArrayRef(values).take_front(kSampleSize / 2 / knobs.size())) {
      neighbour[name] = value;
      consider(neighbour);
    }
  }
  // Half of the draws step from a legal setting, so that the search finds
  // neighbours, and a narrow legal region is still explored.
  std::mt19937_64 engine(0);
  for (size_t draw = 0; draw < kMaxDraws && legal.size() < kSampleSize;
       ++draw) {
    auto turn = [&](Knobs &setting, const Generator::Knob &knob) {
      setting[knob.name] = knob.values[engine() % knob.values.size()];
    };
    Knobs setting = legal.empty() ? baseline : legal[engine() % legal.size()];
    if (draw % 2 == 0)
      turn(setting, knobs[engine() % knobs.size()]);
    else
      for (const Generator::Knob &knob : knobs)
        turn(setting, knob);
    consider(setting);
  }
  return legal;
}
