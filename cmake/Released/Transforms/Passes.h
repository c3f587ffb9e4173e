//===- Passes.h - The passes as release e4be7d1 declared them ---*- C++ -*-===//
//
// New programs use autotune/Pipelines/Pipelines.h.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_TRANSFORMS_PASSES_H
#define AUTOTUNE_TRANSFORMS_PASSES_H

#include "autotune/Pipelines/Pipelines.h"
#include "autotune/Transforms/Options.h"

namespace autotune {

struct OutlineOptions {
  bool strict = false;
  bool inlinePublic = false;
  llvm::SmallVector<std::string> shapes;
  llvm::SmallVector<std::string> inputs;
};

struct EmitCandidatesOptions {
  std::string device = "auto";
  std::string target;
  std::string allow;
  std::string db;
  bool noDb = false;
  std::string schedule;
};

struct SelectOptions {
  std::string device = "auto";
  Effort effort = Effort::Default;
  std::string budget;
  unsigned jobs = 0;
  uint64_t seed = 0;
  std::string db;
  bool noDb = false;
  bool requireDb = false;
  std::string report;
  std::string trace;
  std::string shard;
};

struct ApplyOptions {
  Abi abi = Abi::Host;
  Emit emit = Emit::Binary;
};

std::unique_ptr<mlir::Pass> createEmitCandidates();
std::unique_ptr<mlir::Pass> createSelect();

inline std::unique_ptr<mlir::Pass> createOutline(const OutlineOptions &given) {
  return createOutlineFor({.strict = given.strict,
                           .shapes = {given.shapes.begin(), given.shapes.end()},
                           .inputs = {given.inputs.begin(), given.inputs.end()},
                           .inlinePublic = given.inlinePublic});
}

inline std::unique_ptr<mlir::Pass> createOutline() {
  return createOutlineFor({});
}

inline std::unique_ptr<mlir::Pass>
createEmitCandidates(const EmitCandidatesOptions &given) {
  return createEmitCandidatesFor({.device = given.device,
                                  .target = given.target,
                                  .allow = given.allow,
                                  .db = given.db,
                                  .noDb = given.noDb,
                                  .schedule = given.schedule});
}

inline std::unique_ptr<mlir::Pass> createSelect(const SelectOptions &given) {
  return createSelectFor({.device = given.device,
                          .effort = given.effort,
                          .budget = given.budget,
                          .jobs = given.jobs,
                          .seed = given.seed,
                          .db = given.db,
                          .noDb = given.noDb,
                          .requireDb = given.requireDb,
                          .report = given.report,
                          .trace = given.trace,
                          .shard = given.shard});
}

inline std::unique_ptr<mlir::Pass> createApply(const ApplyOptions &given) {
  return createApplyFor({.abi = given.abi, .emit = given.emit});
}

inline std::unique_ptr<mlir::Pass> createApply() { return createApplyFor({}); }

} // namespace autotune

#endif // AUTOTUNE_TRANSFORMS_PASSES_H
