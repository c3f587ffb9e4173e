//===- Record.cpp - What is stored about a kernel -------------------------===//

#include "runtime/Tuner/Database/Record.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace autotune;
using namespace llvm;

std::string autotune::getChecksum(const CompiledKernel &kernel) {
  return utohexstr(xxh3_64bits(printJson(kernel.plan) + kernel.binary),
                   /*LowerCase=*/true, /*Width=*/16);
}

Record Record::get(Subject subject, const TuningResult &result) {
  Record record{std::move(subject),
                result.effort,
                result.trials[result.selected],
                {},
                getChecksum(result.winner),
                result.winner};
  for (auto [index, trial] : enumerate(result.trials))
    if (index != result.selected && trial.status != Status::NotMeasured &&
        !trial.isPassing)
      record.losers.push_back(trial);
  return record;
}

std::optional<TuningResult>
Record::toResult(ArrayRef<Candidate> candidates) const {
  std::map<Candidate, const Trial *> verdicts{{winner.candidate, &winner}};
  for (const Trial &loser : losers)
    verdicts.try_emplace(loser.candidate, &loser);

  TuningResult result{{}, candidates.size(), compiled, effort};
  result.trials.reserve(candidates.size());
  for (auto [index, candidate] : enumerate(candidates)) {
    auto verdict = verdicts.find(candidate);
    if (verdict == verdicts.end()) {
      result.trials.push_back({candidate});
      continue;
    }
    result.trials.emplace_back(*verdict->second).isInherited = true;
    if (verdict->second == &winner)
      result.selected = index;
  }
  if (result.selected == candidates.size())
    return std::nullopt;
  return result;
}
