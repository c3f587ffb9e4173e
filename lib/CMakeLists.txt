# The layers, from the bottom up. docs/architecture.md says what each is for.
add_layer(Dialect USES Plan INCLUDES mlir/)
add_layer(Input USES Dialect)
add_layer(Analysis USES Dialect Process)
add_layer(Target USES Analysis)
add_layer(Options USES Input Target)
add_layer(CodeGen/Backend USES Target Launch)
add_layer(CodeGen/Reference USES Backend)
add_layer(CodeGen/Core USES Backend)
add_layer(CodeGen/NVGPU USES Core)
add_layer(CodeGen/Generators USES NVGPU Reference Input)
add_layer(Import USES Options)
add_layer(Preprocess USES Options)
add_layer(Fusion USES Preprocess Core Reference)
add_layer(HostLowering USES Preprocess Generators)
add_layer(Tuning USES Fusion HostLowering Database Search)
add_layer(Pipelines USES Import Tuning)
add_layer(Execution USES Pipelines)

# LLVM's names in these clash with MLIR's, or with the system's macros, in their
# neighbours.
set_source_files_properties(Execution/Program.cpp Input/Array.cpp Input/Settings.cpp
  Options/Options.cpp Target/Toolchain.cpp Tuning/Session.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The driver, the plugin and the compile worker all load this one library.
add_library(MLIRAutotune SHARED)
get_directory_property(layers LAYERS)
target_link_libraries(MLIRAutotune PUBLIC MLIR LLVM
  PRIVATE ${layers} $<LINK_LIBRARY:WHOLE_ARCHIVE,AutotuneTuner> mlir_autotune_runtime)
install(TARGETS MLIRAutotune EXPORT MLIRAutotuneTargets DESTINATION lib)

file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
add_library(AutotunePrecompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp)
target_precompile_headers(AutotunePrecompiled PRIVATE Precompiled.h)
foreach(layer ${layers})
  add_dependencies(${layer} AutotuneIncGen)
  target_precompile_headers(${layer} REUSE_FROM AutotunePrecompiled)
endforeach()
