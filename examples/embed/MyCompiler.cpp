//===- MyCompiler.cpp - A compiler that tunes after its own passes --------===//

#include "autotune/CodeGen/Backend/Compiler.h"
#include "autotune/Pipelines/Pipelines.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/SourceMgr.h"

int main(int argc, char **argv) {
  if (argc != 2) {
    llvm::errs() << "usage: my-compiler IN.mlir > OUT.mlir\n";
    return 2;
  }
  mlir::DialectRegistry registry;
  autotune::registerDialects(registry);
  mlir::MLIRContext context(registry);
  llvm::SourceMgr sources;
  mlir::SourceMgrDiagnosticHandler diagnostics(sources, &context);
  auto module =
      mlir::parseSourceFile<mlir::ModuleOp>(argv[1], sources, &context);

  mlir::PassManager passes(&context);
  passes.addPass(mlir::createCanonicalizerPass());
  autotune::buildPipeline(passes, {.effort = autotune::Effort::Quick});
  if (!module || failed(passes.run(*module)))
    return 1;
  module->print(llvm::outs());
  return 0;
}
