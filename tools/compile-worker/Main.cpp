//===- Main.cpp - The compile worker --------------------------------------===//

#include "autotune/Tuning/CompileRequest.h"
#include "runtime/Tuner/Plan/Protocol.h"
#include "runtime/Tuner/Process/MemoryFile.h"
#include "runtime/Tuner/Process/ParentChannel.h"

#include <csignal>
#include <sys/resource.h>

using namespace autotune;

int main() {
  ParentChannel parent;
  // Workers fill every core, and all of them wait for the parent and the
  // benchmark children.
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5);
  mlir::DialectRegistry registry;
  registerDialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  loadGeneratorDialects(context);
  parent.serve("", [&](const Message &request) {
    Message reply = answerCompileRequest(
        context, request, /*observer=*/nullptr,
        [&](llvm::StringRef digest) { return parent.ask(digest); });
    // That says nothing about the candidate. The parent ends what is left of
    // the tool, and tries once more with a new worker.
    if (reply.blobs.empty() &&
        wasToolKilled(cantFail(parseJson<CompileReply>(reply.body)).error))
      std::raise(SIGKILL);
    return reply;
  });
  return 0;
}
