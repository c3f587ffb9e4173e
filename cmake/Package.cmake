# What is installed beside the programs, and the .deb.

include(CMakePackageConfigHelpers)

# The passes' headers include some of the runtime's, so both get one root.
set(headers include/mlir-autotune)
install(DIRECTORY include/autotune ${PROJECT_BINARY_DIR}/include/autotune runtime
  DESTINATION ${headers}
  FILES_MATCHING PATTERN *.h PATTERN *.h.inc PATTERN *.def PATTERN *.td
  PATTERN CMakeFiles EXCLUDE PATTERN Page EXCLUDE)
include(cmake/MovedHeaders.cmake)
install(DIRECTORY ${PROJECT_BINARY_DIR}/moved/ DESTINATION ${headers})
target_include_directories(MLIRAutotune INTERFACE $<INSTALL_INTERFACE:${headers}>)
target_compile_features(MLIRAutotune INTERFACE cxx_std_20)

set(folder lib/cmake/MLIRAutotune)
install(EXPORT MLIRAutotuneTargets DESTINATION ${folder})
configure_file(cmake/MLIRAutotuneConfig.cmake.in MLIRAutotuneConfig.cmake @ONLY)
write_basic_package_version_file(MLIRAutotuneConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/MLIRAutotuneConfig.cmake
  ${PROJECT_BINARY_DIR}/MLIRAutotuneConfigVersion.cmake DESTINATION ${folder})

install(DIRECTORY docs examples DESTINATION share/doc/mlir-autotune USE_SOURCE_PERMISSIONS
  PATTERN __pycache__ EXCLUDE)
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION share/doc/mlir-autotune)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The mlir-autotune project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Autotuner for the GPU kernels of MLIR programs")
set(CPACK_PACKAGE_DESCRIPTION "A driver, a plugin for mlir-opt and a runtime library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The compiler links host code and --emit=shared. The runner's utilities are loaded by name.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, libmlir-22")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS mlir-22-tools)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmlir-22-dev, llvm-22-dev, libuv1-dev")
include(CPack)
