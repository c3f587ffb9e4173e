//===- SymbolProducts.h - Bounds on products of symbols ---------*- C++ -*-===//
//
// A batch may be large, or a sequence long, but no GPU holds both at once. So a
// variant bounds their product, which keeps its indices narrow at every size
// that it takes.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_TUNING_SYMBOLPRODUCTS_H
#define AUTOTUNE_LIB_TUNING_SYMBOLPRODUCTS_H

#include "autotune/Dialect/Autotune.h"

#include <map>

namespace autotune {

/// The products of several symbols that count the elements of a kernel's
/// operands.
class SymbolProducts {
public:
  /// The sorted positions of some symbols.
  using Factors = std::vector<unsigned>;

  explicit SymbolProducts(KernelOp kernel);

  /// Returns the limits that hold each operand to about so many `elements`,
  /// unless that is zero. With `boundsShared`, the symbols that two operands
  /// share get one too.
  std::map<Factors, double> listLimits(int64_t elements,
                                       bool boundsShared) const;

private:
  /// An operand's elements are about this multiple of the product.
  std::vector<std::pair<Factors, double>> products;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_SYMBOLPRODUCTS_H
