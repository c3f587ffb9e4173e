# What a tuned program calls. It ships in users' libraries, so it may include
# nothing of LLVM or of the tuner.
add_layer(Device)
add_layer(Launch USES Device)
set_target_properties(AutotuneDevice AutotuneLaunch PROPERTIES CXX_VISIBILITY_PRESET hidden)

# The shared library serves mlir-runner and the driver's `run`. The archive is
# linked into what `--emit=shared` writes.
add_library(mlir_autotune_runtime SHARED)
add_library(mlir_autotune_runtime_static STATIC)
set_target_properties(mlir_autotune_runtime_static PROPERTIES
  OUTPUT_NAME mlir_autotune_runtime
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
foreach(library mlir_autotune_runtime mlir_autotune_runtime_static)
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:AutotuneDevice> $<TARGET_OBJECTS:AutotuneLaunch>)
  install(TARGETS ${library} EXPORT MLIRAutotuneTargets DESTINATION lib)
endforeach()
