//===- EventLoop.h - Owners of libuv's loop and handles ---------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PROCESS_EVENTLOOP_H
#define AUTOTUNE_RUNTIME_TUNER_PROCESS_EVENTLOOP_H

#include <csignal>
#include <functional>
#include <memory>
#include <uv.h>

namespace autotune {

/// Opens `/dev/null` in place of each standard descriptor that is closed.
/// Otherwise the next file would take its number, which libuv refuses to close.
void reserveStandardDescriptors();

/// libuv uses a handle until its close callback, after the owner is gone.
struct CloseHandle {
  template <typename T>
  void operator()(T *handle) const {
    uv_close(reinterpret_cast<uv_handle_t *>(handle),
             [](uv_handle_t *closed) { delete reinterpret_cast<T *>(closed); });
  }
};

template <typename T>
using UvHandle = std::unique_ptr<T, CloseHandle>;

/// A private loop, which must outlive its handles.
class EventLoop {
public:
  EventLoop();
  EventLoop(const EventLoop &) = delete;
  ~EventLoop();

  uv_loop_t *get() { return &loop; }

  /// Waits until something happens, and handles it.
  void runOnce();
  /// Handles what happens until `descriptor` can be read, or is at its end.
  void runUntilReadable(int descriptor);

private:
  uv_loop_t loop;
};

class Timer {
public:
  Timer(EventLoop &loop, std::function<void()> onExpiry);
  Timer(const Timer &) = delete;

  /// Replaces any earlier deadline.
  void start(double seconds);
  void stop();

private:
  std::function<void()> onExpiry;
  UvHandle<uv_timer_t> handle;
};

/// In this scope, the thread survives writing to a dead child. The process may
/// be someone else's, so its handler is left alone.
class IgnoreBrokenPipes {
public:
  IgnoreBrokenPipes();
  IgnoreBrokenPipes(const IgnoreBrokenPipes &) = delete;
  ~IgnoreBrokenPipes();

private:
  sigset_t brokenPipe, before;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PROCESS_EVENTLOOP_H
