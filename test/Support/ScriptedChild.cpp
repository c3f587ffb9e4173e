//===- ScriptedChild.cpp - A worker that does as it is told ---------------===//

#include "runtime/Tuner/Process/ParentChannel.h"

#include <csignal>
#include <unistd.h>

using namespace autotune;

int main() {
  ParentChannel parent;
  parent.serve("hello", [&](const Message &request) {
    llvm::StringRef order = request.body;
    if (order == "slow") {
      parent.send(
          {Message::Kind::Progress, printJson(Phase{"napping", 0}), {}});
      usleep(300'000);
    }
    if (order == "hang") {
      parent.send(
          {Message::Kind::Progress, printJson(Phase{"stuck", 0.05}), {}});
      pause();
    }
    if (order == "crash") {
      llvm::errs() << "last words";
      std::raise(SIGSEGV);
    }
    if (order == "kill")
      std::raise(SIGKILL);
    if (order == "babble")
      (void)!write(kChannelDescriptor, "this is not a frame", 19);
    return Message{order == "retire" ? Message::Kind::LastReply
                                     : Message::Kind::Reply,
                   request.body, request.blobs};
  });
  return 0;
}
