//===- Step.cpp - What the passes have in common --------------------------===//

#include "lib/Options/Step.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace autotune;

template class autotune::DeclaredOptions<Pass>;

std::unique_ptr<Pass> autotune::configure(std::unique_ptr<Pass> pass,
                                          const TuneOptions &options) {
  dynamic_cast<Configurable *>(pass.get())->declared.set(options);
  return pass;
}

void autotune::addHostDialects(DialectRegistry &registry) {
  registry.insert<AutotuneDialect, bufferization::BufferizationDialect,
                  cf::ControlFlowDialect, complex::ComplexDialect,
                  func::FuncDialect, gpu::GPUDialect, linalg::LinalgDialect,
                  LLVM::LLVMDialect, NVVM::NVVMDialect, scf::SCFDialect,
                  ub::UBDialect, vector::VectorDialect>();
}

FailureOr<ArgumentOptions> autotune::parseSamples(const TuneOptions &options,
                                                  Location location) {
  ArgumentOptions samples;
  if (llvm::Error error =
          llvm::joinErrors(parseSettings(options.shapes, samples.shapes),
                           parseSettings(options.inputs, samples.inputs)))
    return emitError(location, toString(std::move(error)));
  return samples;
}
