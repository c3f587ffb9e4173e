//===- Stopwatch.cpp - Timing kernels -------------------------------------===//

#include "runtime/Tuner/Measure/Stopwatch.h"

using namespace autotune;
using namespace llvm;

Stopwatch::Stopwatch(Device &device, size_t cacheBytes)
    : device(device), flushBytes(2 * cacheBytes),
      flushBuffer(makeBuffer(device, flushBytes)) {}

std::vector<std::vector<double>>
Stopwatch::time(ArrayRef<LoadedKernel *> kernels, unsigned rounds) {
  size_t turns = rounds * kernels.size();
  while (events.size() < 2 * turns)
    events.push_back(makeEvent(device));
  auto whoseTurn = [&](size_t turn) {
    return (turn + turn / kernels.size()) % kernels.size();
  };

  // The flush also keeps the device busy while the launch behind it is queued,
  // so the time that the host takes to launch is not measured.
  void *stream = device.getThreadStream();
  for (size_t turn = 0; turn < turns; ++turn) {
    device.fill(flushBuffer.get(), 0, 4, flushBytes / 4, stream);
    device.record(events[2 * turn].get(), stream);
    kernels[whoseTurn(turn)]->launch();
    device.record(events[2 * turn + 1].get(), stream);
  }
  device.synchronize(stream);

  std::vector<std::vector<double>> samples(kernels.size());
  for (size_t turn = 0; turn < turns; ++turn)
    samples[whoseTurn(turn)].push_back(
        device.getElapsed(events[2 * turn].get(), events[2 * turn + 1].get()));
  return samples;
}
