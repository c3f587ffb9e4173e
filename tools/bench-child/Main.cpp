//===- Main.cpp - The benchmark child -------------------------------------===//
//
// `probe` lists the GPUs. `cuda` and `host` check and time kernels on the one
// device that the process can see.
//
//===----------------------------------------------------------------------===//

#include "runtime/Tuner/Measure/Bench.h"
#include "runtime/Tuner/Process/ParentChannel.h"

using namespace autotune;

static int refuse(ParentChannel &parent) {
  parent.send({Message::Kind::Refusal, Device::takeError(), {}});
  return 3;
}

static int probe(ParentChannel &parent) {
  std::vector<DeviceInfo> devices = listCudaDevices();
  if (Device::hasFailed())
    return refuse(parent);
  parent.serve(printJson(devices), [](const Message &) { return Message{}; });
  return 0;
}

static int serve(ParentChannel &parent, Device &device) {
  Bench bench(device, [&](const Phase &phase) {
    parent.send({Message::Kind::Progress, printJson(phase), {}});
  });
  DeviceInfo info = device.describe();
  if (Device::hasFailed())
    return refuse(parent);

  parent.serve(printJson(info), [&](const Message &message) {
    auto request = llvm::ExitOnError()(parseJson<MeasureRequest>(message.body));
    MeasureReply reply = bench.measure(request, message.blobs);
    // A fault poisons a CUDA context, and a kernel that wrote wrong values may
    // have written them anywhere.
    return Message{reply.status == Status::Ok ? Message::Kind::Reply
                                              : Message::Kind::LastReply,
                   printJson(reply),
                   {}};
  });
  return 0;
}

int main(int argc, char **argv) {
  ParentChannel parent;
  llvm::StringRef mode = argc == 2 ? argv[1] : "";
  if (mode == "probe")
    return probe(parent);
  std::unique_ptr<Device> device =
      mode == "cuda" ? createCudaDevice(0) : createHostDevice();
  return serve(parent, *device);
}
