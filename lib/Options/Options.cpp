//===- Options.cpp - The options of tuning --------------------------------===//

#include "autotune/Options/Options.h"

#include "autotune/Input/Settings.h"
#include "autotune/Target/Targets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

#include <set>

using namespace autotune;
using namespace llvm;

constexpr int64_t kMaxChildren = 1024;

Expected<DeviceRequest> DeviceRequest::parse(StringRef text) {
  auto invalid = [&] {
    return createStringError("invalid device '" + text +
                             "'; expected auto, cuda[:LIST] or host[:COUNT]");
  };
  auto [name, rest] = text.split(':');
  if (text == "auto")
    return DeviceRequest{};
  if (name == "host") {
    int64_t count = 1;
    if (text != name &&
        (!to_integer(rest, count, 10) || count < 1 || count > kMaxChildren))
      return invalid();
    DeviceRequest request{Kind::Host, {}};
    append_range(request.ordinals, seq(count));
    return request;
  }
  if (name != "cuda")
    return invalid();
  DeviceRequest request{Kind::Cuda, {}};
  if (text == name)
    return request;
  for (StringRef entry : split(rest, ',')) {
    int64_t ordinal = 0;
    if (!to_integer(entry, ordinal, 10) || ordinal < 0 ||
        is_contained(request.ordinals, ordinal))
      return invalid();
    request.ordinals.push_back(ordinal);
  }
  return request;
}

Expected<Shard> Shard::parse(StringRef text) {
  if (text == "slurm") {
    std::optional<std::string> rank = sys::Process::GetEnv("SLURM_PROCID"),
                               tasks = sys::Process::GetEnv("SLURM_NTASKS");
    if (!rank || !tasks)
      return createStringError("shard 'slurm' needs SLURM_PROCID and "
                               "SLURM_NTASKS; run it with srun");
    return parse(*rank + "/" + *tasks);
  }
  Shard shard;
  auto [index, count] = text.split('/');
  if (!text.empty() &&
      (!to_integer(index, shard.index, 10) ||
       !to_integer(count, shard.count, 10) || shard.index >= shard.count))
    return createStringError("invalid shard '" + text +
                             "'; expected slurm, or I/N with I from 0 to N-1");
  return shard;
}

Expected<double> autotune::parseBudget(StringRef text) {
  if (text.empty())
    return INFINITY;
  StringRef number = text;
  double unit = 1, value = 0;
  for (auto [suffix, seconds] :
       {std::pair{"ms", 1e-3}, {"s", 1.0}, {"m", 60.0}, {"h", 3600.0}})
    if (number.consume_back(suffix)) {
      unit = seconds;
      break;
    }
  if (number.empty() || !to_float(number, value) || !(value >= 0))
    return createStringError("invalid budget '" + text +
                             "'; expected a time such as 500ms, 90s or 2m");
  return value * unit;
}

Expected<std::string> autotune::parseAllow(StringRef text) {
  SmallVector<StringRef> entries;
  text.split(entries, ',', -1, /*KeepEmpty=*/false);
  for (StringRef entry : entries)
    if (!is_contained({"tf32", "atomics", "fast-math", "vendor"}, entry))
      return createStringError(
          "cannot allow '" + entry +
          "'; expected tf32, atomics, fast-math or vendor");
  return join(std::set(entries.begin(), entries.end()), ",");
}

Error TuneOptions::validate() const {
  Expected<DeviceRequest> request = DeviceRequest::parse(device);
  if (!request)
    return request.takeError();
  if (Error error = parseBudget(budget).takeError())
    return error;
  if (Error error = parseAllow(allow).takeError())
    return error;
  if (Error error = Shard::parse(shard).takeError())
    return error;
  ArgumentOptions samples;
  if (Error error = joinErrors(parseSettings(shapes, samples.shapes),
                               parseSettings(inputs, samples.inputs)))
    return error;
  if (jobs > kMaxChildren)
    return createStringError("at most " + Twine(kMaxChildren) +
                             " jobs can run at once");
  if (noDb && (requireDb || !db.empty()))
    return createStringError("no-db cannot be used with db or require-db");
  if (target.empty())
    return Error::success();
  Expected<DeviceInfo> described = parseTarget(target);
  if (!described)
    return described.takeError();
  if (request->kind == (described->isHost() ? DeviceRequest::Kind::Cuda
                                            : DeviceRequest::Kind::Host))
    return createStringError("the device '" + device +
                             "' cannot run code for the target '" + target +
                             "'");
  return Error::success();
}
