//===- Settings.cpp - The settings of some knobs --------------------------===//

#include "lib/Generators/Settings.h"

#include <random>
#include <set>

using namespace mlir;
using namespace autotune;

constexpr size_t kSampleSize = 2048;
/// Requirements may rule out nearly everything.
constexpr size_t kMaxDraws = 16 * kSampleSize;

/// Visits `setting` with each choice of values for `knobs`.
static void forEachSetting(ArrayRef<Generator::Knob> knobs, Knobs &setting,
                           function_ref<void()> visit) {
  if (knobs.empty())
    return visit();
  int64_t &place = setting[knobs.front().name.str()];
  for (int64_t value : knobs.front().values) {
    place = value;
    forEachSetting(knobs.drop_front(), setting, visit);
  }
}

std::vector<Knobs> autotune::listSettings(const Generator &generator) {
  std::vector<Knobs> legal;
  Knobs setting;
  forEachSetting(generator.getKnobs(), setting, [&] {
    if (generator.findViolation(setting).empty())
      legal.push_back(setting);
  });
  return legal;
}

std::vector<Knobs> autotune::listOrSampleSettings(const Generator &generator) {
  SmallVector<Generator::Knob> knobs = generator.getKnobs();
  Knobs baseline;
  double count = 1;
  for (const auto &[name, values] : knobs) {
    baseline[name.str()] = values.front();
    count *= double(values.size());
  }
  if (count <= kMaxSettings)
    return listSettings(generator);

  std::vector<Knobs> legal;
  std::set<Knobs> seen;
  auto consider = [&](const Knobs &setting) {
    if (seen.insert(setting).second && generator.findViolation(setting).empty())
      legal.push_back(setting);
  };
  consider(baseline);
  for (const auto &[name, values] : knobs) {
    Knobs neighbour = baseline;
    for (int64_t value :
         ArrayRef(values).take_front(kSampleSize / 2 / knobs.size())) {
      neighbour[name.str()] = value;
      consider(neighbour);
    }
  }
  // Half of the draws step from a legal setting, so that the search finds
  // neighbours, and a narrow legal region is still explored.
  std::mt19937_64 engine(0);
  for (size_t draw = 0; draw < kMaxDraws && legal.size() < kSampleSize;
       ++draw) {
    auto turn = [&](Knobs &setting, const Generator::Knob &knob) {
      setting[knob.name.str()] = knob.values[engine() % knob.values.size()];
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
