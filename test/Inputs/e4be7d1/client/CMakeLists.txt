cmake_minimum_required(VERSION 3.25)
project(client LANGUAGES C CXX)

find_package(MLIRAutotune 0.1 REQUIRED)
add_executable(client Client.cpp)
target_link_libraries(client PRIVATE MLIRAutotune uv)
