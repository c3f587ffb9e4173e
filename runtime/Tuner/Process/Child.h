//===- Child.h - A child process and its channel ----------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PROCESS_CHILD_H
#define AUTOTUNE_RUNTIME_TUNER_PROCESS_CHILD_H

#include "runtime/Tuner/Process/EventLoop.h"
#include "runtime/Tuner/Process/Lifeline.h"
#include "runtime/Tuner/Process/MemoryFile.h"
#include "runtime/Tuner/Process/Message.h"

namespace autotune {

struct Command {
  /// The first is the program's path.
  std::vector<std::string> arguments;
  /// Changes to the inherited environment. A missing value removes a variable.
  std::map<std::string, std::optional<std::string>> environment;
};

/// A process in a group of its own, so that Ctrl-C does not reach it and a kill
/// does reach the tools that it runs. One that is stopped gets killed.
class Child {
public:
  struct Listener {
    std::function<void(Message)> onMessage;
    /// Called once, after the last message and after the process is reaped,
    /// with how it ended and its last output. May destroy the child.
    std::function<void(std::string)> onExit;
  };

  static llvm::Expected<std::unique_ptr<Child>>
  spawn(EventLoop &loop, const Command &command, Listener listener);

  Child(const Child &) = delete;
  /// Kills and reaps the process, without calling the listener.
  ~Child();

  int getPid() const { return process->pid; }
  void send(const Message &message);
  void kill();
  /// Once it has ended: whether that came from outside, and not from a fault.
  bool wasKilled() const { return isKilled; }

private:
  Child(EventLoop &loop, Listener listener);
  uv_stream_t *getStream() {
    return reinterpret_cast<uv_stream_t *>(channel.get());
  }
  void killIfStopped();
  void startReading();
  void receive(llvm::StringRef bytes);
  void closeChannel();
  void finishIfDone();

  Listener listener;
  UvHandle<uv_process_t> process;
  UvHandle<uv_pipe_t> channel;
  Timer stopWatch;
  /// Has a value until the child has begun to answer.
  std::optional<unsigned> checksSinceRequest;
  Lifeline lifeline;
  MemoryFile output;
  FrameEncoder encoder;
  FrameDecoder decoder;
  std::array<char, 65536> readBuffer;
  std::string ending;
  bool isRunning = false;
  bool isKilled = false;
  bool isChannelOpen = true;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PROCESS_CHILD_H
