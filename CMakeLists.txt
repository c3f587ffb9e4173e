cmake_minimum_required(VERSION 3.25)
project(mlir-autotune VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Files of one layer instantiate much the same templates, so compiling several
# as one unit halves the time of a build.
option(CMAKE_UNITY_BUILD "Compile several files at a time" ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "MLIR 22 is needed, but ${LLVM_VERSION} was found. Set MLIR_DIR.")
endif()
find_package(SQLite3 3.38 REQUIRED)
find_library(LIBUV_LIBRARY uv REQUIRED)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(CTest)

# The build tree has the layout of an installed one, and both can be moved.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib $ORIGIN/../../lib ${LLVM_LIBRARY_DIR})

include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
include_directories(SYSTEM ${MLIR_INCLUDE_DIRS} ${PROJECT_BINARY_DIR}/include)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-deprecated-declarations -fno-exceptions
  -fvisibility-inlines-hidden -fno-semantic-interposition)
add_compile_definitions(AUTOTUNE_VERSION="${PROJECT_VERSION}"
  AUTOTUNE_LLVM_SOVERSION="${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}")
add_link_options(LINKER:--as-needed LINKER:-z,defs)

include(cmake/Layers.cmake)
add_subdirectory(runtime/Shipped)
add_subdirectory(runtime/Tuner)
add_subdirectory(include/autotune)
add_subdirectory(lib)
add_subdirectory(tools)
if(BUILD_TESTING)
  add_subdirectory(test)
endif()
include(cmake/Package.cmake)
