//===- Lifeline.h - Ends a child with its parent ----------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PROCESS_LIFELINE_H
#define AUTOTUNE_RUNTIME_TUNER_PROCESS_LIFELINE_H

#include <array>
#include <csignal>
#include <fcntl.h>
#include <unistd.h>

namespace autotune {

/// A pipe that carries nothing. When the parent's end closes, the kernel kills
/// the child's group. That needs no code in the child, so it also ends one that
/// was stopped before it reached `main`.
class Lifeline {
public:
  Lifeline() { (void)pipe2(ends.data(), O_CLOEXEC); }
  Lifeline(const Lifeline &) = delete;
  ~Lifeline() {
    for (int end : ends)
      close(end);
  }

  /// For the child to inherit. Invalid if descriptors ran out.
  int getChildEnd() const { return ends[0]; }

  void attach(pid_t group) const {
    fcntl(getChildEnd(), F_SETOWN, -group);
    fcntl(getChildEnd(), F_SETSIG, SIGKILL);
    fcntl(getChildEnd(), F_SETFL, O_ASYNC);
  }

private:
  std::array<int, 2> ends{-1, -1};
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PROCESS_LIFELINE_H
