//===- SharedBinaries.cpp - Compiles equal code once ----------------------===//

#include "runtime/Tuner/Search/SharedBinaries.h"

using namespace autotune;
using namespace llvm;

/// This holds about a thousand cubins.
constexpr size_t kMaxKeptBytes = size_t{32} << 20;

bool SharedBinaries::claim(Job &job, StringRef digest) {
  if (!job.entry) {
    auto [found, isNew] = entries.try_emplace(digest);
    if (isNew)
      found->second = std::make_shared<Entry>(Entry{digest.str()});
    job.entry = found->second;
    job.isFirst = isNew;
  }
  return job.isFirst;
}

void SharedBinaries::keep(const Entry &entry) {
  kept.push_back(entry.digest);
  keptBytes += entry.result->kernel.binary.size();
  for (; keptBytes > kMaxKeptBytes; kept.pop_front()) {
    keptBytes -= entries[kept.front()]->result->kernel.binary.size();
    entries.erase(kept.front());
  }
}

void SharedBinaries::finish(Job &job, CompileResult result) {
  if (!job.entry || (!job.isFirst && isFailure(result.status)))
    return job.onDone(std::move(result));
  Entry &entry = *job.entry;
  entry.waiting.emplace_back(std::move(result.kernel.plan),
                             std::move(job.onDone));
  if (job.isFirst) {
    entry.result = std::move(result);
    if (entry.result->isPassing)
      entries.erase(entry.digest);
    else
      keep(entry);
  }
  if (!entry.result)
    return;
  for (auto &[plan, onDone] : std::exchange(entry.waiting, {})) {
    CompileResult own = *entry.result;
    own.kernel.plan = std::move(plan);
    onDone(std::move(own));
  }
}
