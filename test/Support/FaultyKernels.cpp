//===- FaultyKernels.cpp - Host kernels that go wrong in each way ---------===//
//
// Each takes 64 floats and should give them back doubled.
//
//===----------------------------------------------------------------------===//

#include <csignal>
#include <unistd.h>

static float *doubleFirst(void **params, int count) {
  const auto *input = *static_cast<float **>(params[0]);
  auto *output = *static_cast<float **>(params[1]);
  for (int i = 0; i < count; ++i)
    output[i] = 2 * input[i];
  return output;
}

extern "C" {
void right(void **params) { doubleFirst(params, 64); }
void slow(void **params) {
  right(params);
  usleep(2000);
}
void wrongInOne(void **params) { doubleFirst(params, 64)[17] += 1; }
void skipsLast(void **params) { doubleFirst(params, 63); }
void writesAfter(void **params) { doubleFirst(params, 64)[64] = 0; }
void writesBefore(void **params) { doubleFirst(params, 64)[-1] = 0; }
void changesInput(void **params) {
  right(params);
  (*static_cast<float **>(params[0]))[63] += 1;
}
void crashes(void **) { std::raise(SIGSEGV); }
void hangs(void **) { pause(); }
}
