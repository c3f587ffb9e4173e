//===- Plugin.cpp - The plugin for mlir-opt -------------------------------===//

#include "autotune/Dialect/TmTensor.h"
#include "autotune/Pipelines/Pipelines.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {
      MLIR_PLUGIN_API_VERSION, "Autotune", AUTOTUNE_VERSION,
      [](mlir::DialectRegistry *registry) {
        registry
            ->insert<autotune::AutotuneDialect, autotune::TmTensorDialect>();
      }};
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Autotune", AUTOTUNE_VERSION,
          autotune::registerPasses};
}
