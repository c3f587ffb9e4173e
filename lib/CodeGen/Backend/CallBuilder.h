//===- CallBuilder.h - Calling functions of C -------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_BACKEND_CALLBUILDER_H
#define AUTOTUNE_LIB_CODEGEN_BACKEND_CALLBUILDER_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"

namespace autotune {

/// A builder that declares in the module what the code that it emits refers to.
class CallBuilder : public mlir::ImplicitLocOpBuilder {
public:
  explicit CallBuilder(mlir::ModuleOp module)
      : ImplicitLocOpBuilder(module.getLoc(), module.getContext()),
        symbols(module) {}

  mlir::Type getPointerType() { return getType<mlir::LLVM::LLVMPointerType>(); }
  mlir::Value getI64(int64_t value) {
    return mlir::arith::ConstantIntOp::create(*this, value, 64);
  }

  /// Calls an external function. Returns null if `result` is.
  mlir::Value call(llvm::StringRef name, mlir::Type result,
                   mlir::ValueRange arguments);

  mlir::SymbolTable &getSymbols() { return symbols; }

protected:
  /// Returns the global that `make` built at the first request for this
  /// subject and purpose. Its name is no key, since users choose names too.
  template <typename Make>
  auto getGlobal(mlir::Attribute subject, llvm::StringRef purpose, Make make) {
    mlir::Operation *&global = globals[{subject, getStringAttr(purpose)}];
    if (!global) {
      InsertionGuard guard(*this);
      clearInsertionPoint();
      global = make();
      symbols.insert(global);
    }
    return mlir::cast<decltype(make())>(global);
  }

private:
  mlir::SymbolTable symbols;
  llvm::DenseMap<std::pair<mlir::Attribute, mlir::StringAttr>,
                 mlir::Operation *>
      globals;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_BACKEND_CALLBUILDER_H
