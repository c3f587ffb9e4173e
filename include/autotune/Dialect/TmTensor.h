//===- TmTensor.h - torch-mlir's dialect, for reading -----------*- C++ -*-===//
//
// torch-mlir leaves scans, scatters, sorts and attention in a dialect of its
// own, even in the output that it calls linalg. This parses those ops, so that
// `autotune-lower-front-ends` can replace them. An op's operands are its `ins`,
// and then one of its `outs` for each result.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_DIALECT_TMTENSOR_H
#define AUTOTUNE_DIALECT_TMTENSOR_H

#include "mlir/IR/Dialect.h"

namespace autotune {

class TmTensorDialect : public mlir::Dialect {
public:
  explicit TmTensorDialect(mlir::MLIRContext *context);
  static constexpr llvm::StringLiteral getDialectNamespace() {
    return "tm_tensor";
  }
  std::optional<ParseOpHook>
  getParseOperationHook(llvm::StringRef name) const override;
};

} // namespace autotune

MLIR_DECLARE_EXPLICIT_TYPE_ID(autotune::TmTensorDialect)

#endif // AUTOTUNE_DIALECT_TMTENSOR_H
