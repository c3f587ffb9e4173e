//===- Main.cpp - The benchmark child -------------------------------------===//
//
// `probe` lists the GPUs. `cuda` and `host` check and time kernels on the one
// device that the process can see. `first` lists them, and then serves on the
// first.
//
//===----------------------------------------------------------------------===//

#include "runtime/Tuner/Measure/Bench.h"
#include "runtime/Tuner/Process/ParentChannel.h"

using namespace autotune;

static int refuse(ParentChannel &parent) {
  parent.send({Message::Kind::Refusal, Device::takeError(), {}});
  return 3;
}

/// Unless it `greets`, the parent has had the list of GPUs, and is not waiting
/// for a refusal.
static int serve(ParentChannel &parent, Device &device, bool greets) {
  Bench bench(device, [&](const Phase &phase) {
    parent.send({Message::Kind::Progress, printJson(phase), {}});
  });
  DeviceInfo info = device.describe();
  bool isUsable = !Device::hasFailed();
  if (greets && !isUsable)
    return refuse(parent);
  if (greets)
    parent.send({Message::Kind::Hello, printJson(info), {}});

  parent.answerRequests([&](const Message &message) {
    // Its replacement will say why.
    if (!isUsable)
      std::_Exit(3);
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

static int probe(ParentChannel &parent, bool opensFirst) {
  std::vector<DeviceInfo> devices = listCudaDevices();
  if (Device::hasFailed())
    return refuse(parent);
  parent.send({Message::Kind::Hello, printJson(devices), {}});
  if (opensFirst)
    return serve(parent, *createCudaDevice(0), /*greets=*/false);
  parent.answerRequests([](const Message &) { return Message{}; });
  return 0;
}

int main(int argc, char **argv) {
  ParentChannel parent;
  llvm::StringRef mode = argc == 2 ? argv[1] : "";
  if (mode == "probe" || mode == "first")
    return probe(parent, /*opensFirst=*/mode == "first");
  std::unique_ptr<Device> device =
      mode == "cuda" ? createCudaDevice(0) : createHostDevice();
  return serve(parent, *device, /*greets=*/true);
}
