add_library(AutotuneDriver OBJECT
  mlir-autotune/Db.cpp
  mlir-autotune/Doctor.cpp
  mlir-autotune/Dump.cpp
  mlir-autotune/Main.cpp
  mlir-autotune/Run.cpp
  mlir-autotune/Serve.cpp
  mlir-autotune/Socket.cpp
  mlir-autotune/Tune.cpp
  mlir-autotune/TuneFlags.cpp
  mlir-autotune/Verify.cpp
  mlir-autotune/Workspace.cpp)
# Each command has options of the same names as the others.
set_target_properties(AutotuneDriver PROPERTIES UNITY_BUILD OFF)
add_library(AutotuneRegistration OBJECT plugin/Plugin.cpp)
add_library(AutotuneCompileWorker OBJECT compile-worker/Main.cpp)
# These are libraries because a program's own sources are compiled with -fPIE,
# and so cannot reuse a header that was precompiled with -fPIC.
foreach(objects AutotuneDriver AutotuneRegistration AutotuneCompileWorker)
  add_dependencies(${objects} AutotuneIncGen)
  target_precompile_headers(${objects} REUSE_FROM AutotunePrecompiled)
endforeach()

add_executable(mlir-autotune)
target_link_libraries(mlir-autotune PRIVATE AutotuneDriver MLIRAutotune mlir_autotune_runtime ${LIBUV_LIBRARY})
install(TARGETS mlir-autotune DESTINATION bin)

add_library(AutotunePlugin MODULE)
set_target_properties(AutotunePlugin PROPERTIES PREFIX "")
target_link_libraries(AutotunePlugin PRIVATE AutotuneRegistration MLIRAutotune)
install(TARGETS AutotunePlugin DESTINATION lib)

add_executable(compile-worker)
target_link_libraries(compile-worker PRIVATE AutotuneCompileWorker MLIRAutotune)
add_executable(bench-child bench-child/Main.cpp)
target_link_libraries(bench-child PRIVATE AutotuneTuner)
set_target_properties(compile-worker bench-child PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/mlir-autotune)
install(TARGETS compile-worker bench-child DESTINATION libexec/mlir-autotune)
