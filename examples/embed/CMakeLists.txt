cmake_minimum_required(VERSION 3.25)
project(my-compiler LANGUAGES C CXX)

find_package(MLIRAutotune 0.1 REQUIRED)
add_executable(my-compiler MyCompiler.cpp)
target_link_libraries(my-compiler PRIVATE MLIRAutotune)
