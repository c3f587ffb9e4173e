# The runtime again, under ASan and UBSan, with its unit tests and a fuzzer for
# each parser. Only the target `sanitized` builds these, and it needs Clang.
add_custom_target(sanitized)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  return()
endif()
add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize=vptr
  -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/Tuner/*.cpp
  ${PROJECT_SOURCE_DIR}/runtime/Shipped/Device/*.cpp)
add_library(SanitizedRuntime OBJECT ${sources}
  ${PROJECT_SOURCE_DIR}/lib/Input/Array.cpp
  ${PROJECT_SOURCE_DIR}/lib/Input/Settings.cpp
  ${PROJECT_SOURCE_DIR}/lib/Target/Targets.cpp
  ${PROJECT_SOURCE_DIR}/lib/Options/Options.cpp)
set_source_files_properties(${PROJECT_SOURCE_DIR}/lib/Target/Targets.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(SanitizedRuntime PRIVATE -fsanitize=fuzzer-no-link)
target_precompile_headers(SanitizedRuntime PRIVATE ${tuner_headers})
add_dependencies(SanitizedRuntime AutotuneIncGen)
# A program's own definitions come before those of the library.
target_link_libraries(SanitizedRuntime PUBLIC MLIRAutotune SQLite::SQLite3 ${LIBUV_LIBRARY})

list(TRANSFORM runtime_tests PREPEND ../)
add_executable(sanitized-tests ${runtime_tests})
target_link_libraries(sanitized-tests PRIVATE SanitizedRuntime GTest::gtest_main)
target_compile_options(sanitized-tests PRIVATE -O0)
target_precompile_headers(sanitized-tests PRIVATE ${tuner_headers} <gtest/gtest.h>)
add_executable(sanitized-bench-child ${PROJECT_SOURCE_DIR}/tools/bench-child/Main.cpp)
target_link_libraries(sanitized-bench-child PRIVATE SanitizedRuntime)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_executable(fuzz Fuzz.cpp)
target_link_libraries(fuzz PRIVATE SanitizedRuntime)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
add_dependencies(sanitized sanitized-tests sanitized-bench-child fuzz)
