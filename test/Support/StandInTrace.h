//===- StandInTrace.h - Every launch, with its arguments --------*- C++ -*-===//

#ifndef AUTOTUNE_TEST_SUPPORT_STANDINTRACE_H
#define AUTOTUNE_TEST_SUPPORT_STANDINTRACE_H

#include <array>
#include <cstddef>

/// With $STAND_IN_TRACE, each launch appends a line of JSON to that file, and
/// runs nothing.
bool isTracing();
void noteAllocation(void *pointer, size_t bytes);
/// `shape` is the grid, the block and the shared memory.
void traceLaunch(void *function, const std::array<unsigned, 7> &shape,
                 void **params);

#endif // AUTOTUNE_TEST_SUPPORT_STANDINTRACE_H
