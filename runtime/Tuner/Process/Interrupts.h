//===- Interrupts.h - SIGINT and SIGTERM ------------------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PROCESS_INTERRUPTS_H
#define AUTOTUNE_RUNTIME_TUNER_PROCESS_INTERRUPTS_H

namespace autotune {

/// From now on these signals remove half-written files and exit with 130. The
/// children go with their parent. A plugin must leave its host's handlers
/// alone.
void exitOnInterrupt();

/// In this scope they are only noted, so that results can be saved.
class DeferredInterrupts {
public:
  DeferredInterrupts();
  DeferredInterrupts(const DeferredInterrupts &) = delete;
  ~DeferredInterrupts();
};

bool wasInterrupted();

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PROCESS_INTERRUPTS_H
