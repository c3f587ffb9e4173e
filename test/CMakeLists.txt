find_package(GTest REQUIRED)

set(runtime_tests
  Unit/ArrayTest.cpp
  Unit/BenchTest.cpp
  Unit/DatabaseTest.cpp
  Unit/KnobsTest.cpp
  Unit/MachineTest.cpp
  Unit/MessageTest.cpp
  Unit/PlanTest.cpp
  Unit/RaceTest.cpp
  Unit/RecordingTest.cpp
  Unit/RooflineTest.cpp
  Unit/SchedulerTest.cpp
  Unit/SharedBinariesTest.cpp
  Unit/SurrogateTest.cpp
  Unit/ValuesTest.cpp
  Unit/WorkerTest.cpp)
add_executable(unit-tests ${runtime_tests}
  Unit/CandidateAttrTest.cpp Unit/FloorsTest.cpp Unit/IndexDomainTest.cpp)
target_link_libraries(unit-tests PRIVATE MLIRAutotune ${LIBUV_LIBRARY} GTest::gtest_main)
# Optimizing GoogleTest's macros takes longer than running them.
target_compile_options(unit-tests PRIVATE -O0)
target_precompile_headers(unit-tests PRIVATE ${tuner_headers} <gtest/gtest.h>)

add_executable(scripted-child Support/ScriptedChild.cpp)
target_link_libraries(scripted-child PRIVATE AutotuneTuner)
add_library(faulty-kernels MODULE Support/FaultyKernels.cpp)
add_library(stand-in-cuda MODULE Support/StandInCuda.cpp Support/StandInTrace.cpp)
set_target_properties(stand-in-cuda PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1)

# Only `cmake --install build --component tests` installs these.
set(folder libexec/mlir-autotune-tests)
set(targets unit-tests scripted-child faulty-kernels stand-in-cuda)
set_target_properties(${targets} PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
install(TARGETS ${targets} DESTINATION ${folder} COMPONENT tests EXCLUDE_FROM_ALL)

add_subdirectory(Sanitized EXCLUDE_FROM_ALL)

add_test(NAME lit COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -v
  --param prefix=${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
