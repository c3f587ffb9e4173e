//===- Protocol.h - What the parent and its children say --------*- C++ -*-===//
//
// A request carries all that its answer depends on, so a replacement child
// needs no history. Binaries travel beside the JSON, as a message's blobs.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PLAN_PROTOCOL_H
#define AUTOTUNE_RUNTIME_TUNER_PLAN_PROTOCOL_H

#include "runtime/Tuner/Plan/Candidate.h"
#include "runtime/Tuner/Plan/LaunchPlan.h"
#include "runtime/Tuner/Plan/Signature.h"

namespace autotune {

/// The one blob is the bytecode of a module with the kernel and its target.
struct CompileRequest {
  /// Without a generator, the reference is compiled.
  Candidate candidate;
};

/// Awkward sizes, at which a dynamic kernel's candidates are checked but not
/// timed. The plan's functions are in the reference's binary.
struct Edge {
  Signature signature;
  LaunchPlan reference;
};

/// The one blob is the binary, unless there is an error. It is empty if the
/// worker has asked whether to compile its code, and was told no.
struct CompileReply {
  std::string error;
  LaunchPlan plan;
  Registers registers;
  /// Only a reference has these.
  std::vector<Edge> edges;
};

/// Checks and times the entrants. Several entrants take turns, sample by
/// sample. The blobs are the reference's binary, then each entrant's. A
/// request without entrants frees the inputs that earlier ones left.
struct MeasureRequest {
  /// Equal for requests that can share their inputs and expected outputs.
  std::string kernel;
  Signature signature;
  uint64_t seed = 0;
  LaunchPlan reference;
  std::vector<LaunchPlan> entrants;
  /// The kernel's best time so far on this device, or zero.
  double bestUs = 0;
  std::vector<Edge> edges;
};

struct Timing {
  double medianUs = 0;
  /// Between the quartiles of the samples.
  double spreadUs = 0;
};

struct MeasureReply {
  Status status = Status::Ok;
  std::string detail;
  /// Whether the status is that of the reference, before any entrant ran. Then
  /// `WrongResult` says that no inputs were found on which it gives numbers.
  bool blamesReference = false;
  std::vector<Timing> timings;
};

/// Nearer than this is a tie, which goes to the earlier guess.
constexpr double kTieMargin = 1.003;

/// The phase in which a benchmark child makes inputs and runs the reference.
constexpr llvm::StringLiteral kReferencePhase = "reference";
/// The phase in which it waits for other processes to leave its device.
constexpr llvm::StringLiteral kLockPhase = "lock";

void describeFields(CompileRequest &request, auto &&field) {
  field("candidate", request.candidate);
}

void describeFields(Edge &edge, auto &&field) {
  field("signature", edge.signature);
  field("reference", edge.reference);
}

void describeFields(CompileReply &reply, auto &&field) {
  field("edges", reply.edges);
  field("error", reply.error);
  field("plan", reply.plan);
  field("registers", reply.registers.count);
  field("spill_bytes", reply.registers.spillBytes);
}

void describeFields(MeasureRequest &request, auto &&field) {
  field("kernel", request.kernel);
  field("signature", request.signature);
  field("seed", request.seed);
  field("reference", request.reference);
  field("entrants", request.entrants);
  field("best_us", request.bestUs);
  field("edges", request.edges);
}

void describeFields(Timing &timing, auto &&field) {
  field("median_us", timing.medianUs);
  field("spread_us", timing.spreadUs);
}

void describeFields(MeasureReply &reply, auto &&field) {
  field("status", reply.status);
  field("detail", reply.detail);
  field("blames_reference", reply.blamesReference);
  field("timings", reply.timings);
}

/// A benchmark child greets with its device, and a probe with a list of them.
void describeFields(DeviceInfo &info, auto &&field) {
  field("arch", info.arch);
  field("model", info.model);
  field("uuid", info.uuid);
  field("ordinal", info.ordinal);
  field("processors", info.processors);
  field("shared_bytes", info.sharedBytes);
  field("cache_bytes", info.cacheBytes);
  field("memory_bytes", info.memoryBytes);
  field("driver_version", info.driverVersion);
  field("clock_hz", info.clockHz);
  field("bytes_per_second", info.bytesPerSecond);
}

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PLAN_PROTOCOL_H
