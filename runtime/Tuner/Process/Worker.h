//===- Worker.h - A persistent child that takes requests --------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PROCESS_WORKER_H
#define AUTOTUNE_RUNTIME_TUNER_PROCESS_WORKER_H

#include "runtime/Tuner/Process/Child.h"

#include <chrono>

namespace autotune {

/// Keeps one process running `command`, and gives it one request at a time. A
/// process that dies, hangs or retires is replaced once it is reaped.
class Worker {
public:
  using Clock = std::chrono::steady_clock;

  struct BegunPhase {
    std::string name;
    Clock::time_point start;
  };

  struct Outcome {
    /// A process has `Died` of a fault, and is `Killed` from outside.
    enum class Kind : uint8_t { Replied, Died, Killed, TimedOut };
    Kind kind = Kind::Replied;
    Message reply;
    /// Without a reply: what happened.
    std::string detail;
    /// What the process announced, in the last try.
    std::vector<BegunPhase> phases;
  };
  using Callback = std::function<void(Outcome)>;
  using Answerer = std::function<bool(llvm::StringRef question)>;

  /// Judges the body of each new process's greeting.
  using HelloCheck = std::function<llvm::Error(llvm::StringRef)>;

  struct Usage {
    int64_t pid = 0;
    int64_t jobs = 0;
    Clock::time_point spawned;
    std::optional<Clock::time_point> ready;
  };

  Worker(EventLoop &loop, Command command, HelloCheck checkHello = nullptr);

  bool isIdle() const { return state == State::Ready && !job; }
  /// Whether no process could be started. `getProblem` then says why.
  bool isBroken() const { return state == State::Broken; }
  /// Whether it will never take a request again.
  bool hasEnded() const { return isBroken() || state == State::Stopped; }
  const std::string &getProblem() const { return problem; }
  /// What the process last announced about the request in flight, or null.
  const BegunPhase *getPhase() const {
    return job && !job->phases.empty() ? &job->phases.back() : nullptr;
  }
  /// One entry for each process so far.
  llvm::ArrayRef<Usage> getUsage() const { return usage; }

  /// The worker must be idle. The deadline holds until the process announces a
  /// phase with its own. If the process dies, its replacement tries once more,
  /// since the request may not have been the cause. Without an `answerer`, its
  /// questions get a no.
  void submit(Message request, double seconds, Callback callback,
              Answerer answerer = nullptr);

  /// Gives an idle worker another role, which its present process must be able
  /// to take. These apply to its replacements.
  void reassign(Command next, HelloCheck checkNextHello);

  /// A request in flight is finished, but gets no callback and no yes.
  void abandon();
  /// Counts only the present process, and only its requests from now on.
  void resetUsage();

  /// Kills the process for good. A request in flight gets no callback.
  void stop();
  /// Makes the worker broken. A request in flight has `Died`.
  void giveUp(std::string reason);

private:
  enum class State : uint8_t { Starting, Ready, Leaving, Broken, Stopped };

  struct Job {
    Message request;
    double seconds;
    Callback callback;
    Answerer answerer;
    std::vector<BegunPhase> phases;
    bool hasTimedOut = false;
    bool isRetry = false;
  };

  void start();
  void send(Job &job);
  void onMessage(Message message);
  void onHello(const Message &message);
  void onExit(std::string ending);
  void onDeadline();
  void finish(Outcome outcome);

  EventLoop &loop;
  Command command;
  HelloCheck checkHello;
  Timer deadline;
  std::unique_ptr<Child> child;
  State state = State::Starting;
  std::unique_ptr<Job> job;
  unsigned failedStarts = 0;
  std::string problem;
  std::vector<Usage> usage;
};

void describeFields(Worker::Usage &usage, auto &&field) {
  field("pid", usage.pid);
  field("jobs", usage.jobs);
}

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PROCESS_WORKER_H
