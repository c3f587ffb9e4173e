//===- Interrupts.cpp - SIGINT and SIGTERM --------------------------------===//

#include "runtime/Tuner/Process/Interrupts.h"

#include "llvm/Support/Signals.h"

#include <atomic>
#include <csignal>
#include <unistd.h>

using namespace autotune;

static std::atomic<int> deferrals;
static std::atomic<bool> isInterrupted;

static void onInterrupt(int) {
  if (deferrals > 0) {
    isInterrupted = true;
    return;
  }
  llvm::sys::RunInterruptHandlers();
  _exit(130);
}

void autotune::exitOnInterrupt() {
  struct sigaction action{};
  action.sa_handler = onInterrupt;
  action.sa_flags = SA_RESTART;
  for (int signal : {SIGINT, SIGTERM})
    sigaction(signal, &action, nullptr);
}

DeferredInterrupts::DeferredInterrupts() { ++deferrals; }
DeferredInterrupts::~DeferredInterrupts() { --deferrals; }

bool autotune::wasInterrupted() { return isInterrupted; }
