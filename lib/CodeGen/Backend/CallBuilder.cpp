//===- CallBuilder.cpp - Calling functions of C ---------------------------===//

#include "lib/CodeGen/Backend/CallBuilder.h"

using namespace mlir;
using namespace autotune;

Value CallBuilder::call(StringRef name, Type result, ValueRange arguments) {
  auto function = symbols.lookup<LLVM::LLVMFuncOp>(name);
  if (!function)
    function = getGlobal(getStringAttr(name), "function", [&] {
      auto type = LLVM::LLVMFunctionType::get(
          result ? result : getType<LLVM::LLVMVoidType>(),
          llvm::to_vector(arguments.getTypes()));
      return LLVM::LLVMFuncOp::create(*this, name, type);
    });
  auto op = LLVM::CallOp::create(*this, function, arguments);
  return result ? op.getResult() : Value();
}
