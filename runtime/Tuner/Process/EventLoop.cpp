//===- EventLoop.cpp - Owners of libuv's loop and handles -----------------===//

#include "runtime/Tuner/Process/EventLoop.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

#include <algorithm>
#include <cmath>
#include <fcntl.h>
#include <unistd.h>

using namespace autotune;

void autotune::reserveStandardDescriptors() {
  // A write to a closed standard output must still fail.
  for (int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(descriptor, F_GETFD) < 0)
      open("/dev/null", descriptor == STDERR_FILENO ? O_WRONLY : O_RDONLY);
}

EventLoop::EventLoop() {
  reserveStandardDescriptors();
  if (int status = uv_loop_init(&loop))
    llvm::reportFatalUsageError("cannot create an event loop: " +
                                llvm::Twine(uv_strerror(status)));
}

EventLoop::~EventLoop() {
  // Only close callbacks are left.
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop);
}

void EventLoop::runOnce() {
  IgnoreBrokenPipes guard;
  uv_run(&loop, UV_RUN_ONCE);
}

void EventLoop::runUntilReadable(int descriptor) {
  int flags = fcntl(descriptor, F_GETFL);
  auto fresh = std::make_unique<uv_poll_t>();
  // A regular file cannot be polled, and is always readable.
  if (uv_poll_init(&loop, fresh.get(), descriptor) != 0)
    return;
  UvHandle<uv_poll_t> watcher(fresh.release());
  uv_poll_start(watcher.get(), UV_READABLE,
                [](uv_poll_t *handle, int, int) { uv_poll_stop(handle); });
  while (uv_is_active(reinterpret_cast<uv_handle_t *>(watcher.get())))
    runOnce();
  // libuv has made it non-blocking.
  fcntl(descriptor, F_SETFL, flags);
}

Timer::Timer(EventLoop &loop, std::function<void()> onExpiry)
    : onExpiry(std::move(onExpiry)), handle(new uv_timer_t) {
  uv_timer_init(loop.get(), handle.get());
  handle->data = this;
}

void Timer::start(double seconds) {
  auto expire = [](uv_timer_t *timer) {
    // A timer that is already due runs before the loop polls. Without this,
    // the loop would then go on to sleep.
    uv_stop(timer->loop);
    static_cast<Timer *>(timer->data)->onExpiry();
  };
  uv_update_time(handle->loop);
  double milliseconds = std::ceil(std::clamp(seconds, 0.0, 1e9) * 1e3);
  uv_timer_start(handle.get(), expire, static_cast<uint64_t>(milliseconds), 0);
}

void Timer::stop() { uv_timer_stop(handle.get()); }

IgnoreBrokenPipes::IgnoreBrokenPipes() {
  sigemptyset(&brokenPipe);
  sigaddset(&brokenPipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &brokenPipe, &before);
}

IgnoreBrokenPipes::~IgnoreBrokenPipes() {
  timespec now{};
  sigtimedwait(&brokenPipe, nullptr, &now);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}
