set(MLIR_TABLEGEN_EXE ${LLVM_TOOLS_BINARY_DIR}/mlir-tblgen)
file(MAKE_DIRECTORY
  ${CMAKE_CURRENT_BINARY_DIR}/Dialect ${CMAKE_CURRENT_BINARY_DIR}/Tuning)

set(LLVM_TARGET_DEFINITIONS Dialect/AutotuneOps.td)
tablegen(MLIR Dialect/AutotuneDialect.h.inc -gen-dialect-decls)
tablegen(MLIR Dialect/AutotuneDialect.cpp.inc -gen-dialect-defs)
tablegen(MLIR Dialect/AutotuneAttrs.h.inc -gen-attrdef-decls)
tablegen(MLIR Dialect/AutotuneAttrs.cpp.inc -gen-attrdef-defs)
tablegen(MLIR Dialect/AutotuneOps.h.inc -gen-op-decls)
tablegen(MLIR Dialect/AutotuneOps.cpp.inc -gen-op-defs)
set(LLVM_TARGET_DEFINITIONS Tuning/Passes.td)
tablegen(MLIR Tuning/Passes.h.inc -gen-pass-decls -name Autotune)
add_custom_target(AutotuneIncGen DEPENDS ${TABLEGEN_OUTPUT})
