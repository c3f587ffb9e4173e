//===- Streams.cpp - Streams and events -----------------------------------===//

#include "runtime/Shipped/Launch/Runtime.h"
#include "runtime/Shipped/Launch/State.h"

using namespace autotune;

void *mgpuThreadStream() { return RuntimeCall()->getThreadStream(); }

void *mgpuStreamCreate() { return RuntimeCall()->createStream(); }

void mgpuStreamDestroy(void *stream) { RuntimeCall()->destroyStream(stream); }

void mgpuStreamSynchronize(void *stream) { RuntimeCall()->synchronize(stream); }

void mgpuStreamWaitEvent(void *stream, void *event) {
  RuntimeCall()->orderAfter(stream, event);
}

void *mgpuEventCreate() { return RuntimeCall()->createEvent(); }

void mgpuEventDestroy(void *event) { RuntimeCall()->destroyEvent(event); }

void mgpuEventSynchronize(void *event) { RuntimeCall()->waitForEvent(event); }

void mgpuEventRecord(void *event, void *stream) {
  RuntimeCall()->record(event, stream);
}
