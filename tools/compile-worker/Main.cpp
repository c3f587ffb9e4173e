//===- Main.cpp - The compile worker --------------------------------------===//

#include "autotune/Target/Compiler.h"
#include "runtime/Process/ParentChannel.h"

using namespace autotune;

int main() {
  ParentChannel parent;
  mlir::DialectRegistry registry;
  registerDialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  loadGeneratorDialects(context);
  parent.serve("", [&](const Message &request) {
    return answerCompileRequest(context, request);
  });
  return 0;
}
