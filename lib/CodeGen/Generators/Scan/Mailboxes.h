//===- Mailboxes.h - Passing values between running blocks ------*- C++ -*-===//
//
// A block may wait only for blocks of lower indices. Those have started
// already, since a GPU starts blocks in order, and so does the host device.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_SCAN_MAILBOXES_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_SCAN_MAILBOXES_H

#include "lib/CodeGen/Core/CandidateBuilder.h"

namespace autotune::scan {

/// Each box is written once in a launch, and holds a value of each of some
/// types.
class Mailboxes {
public:
  static void addScratch(CandidateBuilder &candidate,
                         llvm::ArrayRef<mlir::Type> types, const Size &boxes);

  /// `buffers` are those that `addScratch` added.
  Mailboxes(KernelFunction &function, llvm::ArrayRef<Buffer> buffers)
      : function(function), contents(buffers.drop_back()),
        flags(buffers.back()) {}

  void post(mlir::AffineExpr box, mlir::ValueRange values) const;
  Values await(mlir::AffineExpr box) const;

private:
  KernelFunction &function;
  llvm::ArrayRef<Buffer> contents;
  Buffer flags;
};

} // namespace autotune::scan

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_SCAN_MAILBOXES_H
