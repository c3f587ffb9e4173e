# The Python package: a wheel under scikit-build-core, and else a folder for PYTHONPATH.

if(SKBUILD)
  install(TARGETS mlir-autotune DESTINATION bin COMPONENT wheel)
  install(TARGETS compile-worker bench-child DESTINATION libexec/mlir-autotune COMPONENT wheel)
  install(TARGETS MLIRAutotune mlir_autotune_runtime mlir_autotune_runtime_static
    DESTINATION lib COMPONENT wheel)
  # `run` loads the runner's utilities by name.
  set(suffix so.${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR})
  install(CODE "
    set(driver $<TARGET_FILE:mlir-autotune>)
    set(utilities ${LLVM_LIBRARY_DIR}/libmlir_runner_utils.${suffix}
      ${LLVM_LIBRARY_DIR}/libmlir_c_runner_utils.${suffix})
    set(upstream ${LLVM_LIBRARY_DIR})" COMPONENT wheel)
  install(SCRIPT cmake/BundleLibraries.cmake COMPONENT wheel)
  return()
endif()

# PyTorch finds a back end through a distribution's entry points.
set(folder ${PROJECT_BINARY_DIR}/python)
set(metadata ${folder}/mlir_autotune-${PROJECT_VERSION}.dist-info)
file(WRITE ${metadata}/METADATA
  "Metadata-Version: 2.1\nName: mlir-autotune\nVersion: ${PROJECT_VERSION}\n")
file(WRITE ${metadata}/entry_points.txt
  "[torch_dynamo_backends]\nmlir_autotune = mlir_autotune.backend:backend\n")
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/python/mlir_autotune ${folder}/mlir_autotune SYMBOLIC)
install(DIRECTORY python/mlir_autotune ${metadata} DESTINATION python PATTERN __pycache__ EXCLUDE)
