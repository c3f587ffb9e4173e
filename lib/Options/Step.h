//===- Step.h - What the passes have in common ------------------*- C++ -*-===//

#ifndef LIB_OPTIONS_STEP_H
#define LIB_OPTIONS_STEP_H

#include "autotune/Dialect/Autotune.h"
#include "autotune/Input/Settings.h"
#include "lib/Analysis/Remarks.h"
#include "lib/Options/PassOptions.h"

namespace autotune {

/// Adds the dialects that host code may gain ops of on its way.
void addHostDialects(mlir::DialectRegistry &registry);

/// Parses the options `shape` and `input`, or emits an error.
mlir::FailureOr<ArgumentOptions> parseSamples(const TuneOptions &options,
                                              mlir::Location location);

/// A pass on a module, where `Base` is what ODS generates for it.
template <typename Base>
class ModulePass : public Base, public Configurable {
public:
  template <typename... Args>
  explicit ModulePass(llvm::ArrayRef<Flag> flags = {}, Args... args)
      : Base(args...), Configurable(*this, flags) {}
  ModulePass(const ModulePass &other)
      : Base(other), Configurable(*this, other.declared.getFlags()) {}

  void getDependentDialects(mlir::DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    addHostDialects(registry);
  }

protected:
  virtual mlir::LogicalResult run(mlir::ModuleOp module) = 0;

  void runOnOperation() override {
    if (mlir::failed(run(this->getOperation())))
      this->signalPassFailure();
  }
};

/// A pass that leaves a module alone if that is tuned already, so that the
/// pipeline can run on its own output.
template <typename Base>
class Step : public ModulePass<Base> {
public:
  using ModulePass<Base>::ModulePass;

protected:
  void runOnOperation() override {
    if (isTuned(this->getOperation()))
      return this->markAllAnalysesPreserved();
    ModulePass<Base>::runOnOperation();
  }
};

template <typename... Ops>
int64_t countOps(mlir::Operation *root) {
  int64_t count = 0;
  root->walk([&](mlir::Operation *op) { count += mlir::isa<Ops...>(op); });
  return count;
}

} // namespace autotune

/// Adds to a statistic of the pass. It is also a remark, because release builds
/// of LLVM leave statistics out.
#define AUTOTUNE_COUNT(STATISTIC, AMOUNT)                                      \
  STATISTIC += autotune::remarkStatistic(getOperation(), getArgument(),        \
                                         #STATISTIC, AMOUNT)

#endif // LIB_OPTIONS_STEP_H
