//===- SymbolProducts.cpp - Bounds on products of symbols -----------------===//

#include "lib/Tuning/SymbolProducts.h"

#include "autotune/Analysis/Sizes.h"

#include <cmath>

using namespace mlir;
using namespace autotune;

/// Tiles count the rows and the columns of a product in 32 bits.
constexpr double kMaxShared = 0x1p27;

SymbolProducts::SymbolProducts(KernelOp kernel) {
  for (Value value : llvm::concat<Value>(ValueRange(kernel.getArguments()),
                                         kernel.getReturnedValues())) {
    if (!isa<TensorType>(value.getType()))
      continue;
    Size elements = getSizes(value).getProduct();
    Factors factors = elements.listSymbols();
    auto getMultipleAt = [&](double each) {
      return elements.evaluate<double>(
                 SmallVector<double>(elements.countSymbols(), each),
                 [](int64_t number) { return double(number); }) /
             std::pow(each, factors.size());
    };
    // A square, as of a mask, is no such multiple.
    double multiple = getMultipleAt(0x1p40);
    if (factors.size() < 2 || multiple < 0x1p-20 ||
        multiple > 2 * getMultipleAt(0x1p30))
      continue;
    llvm::sort(factors);
    products.emplace_back(factors, multiple);
  }
}

std::map<SymbolProducts::Factors, double>
SymbolProducts::listLimits(int64_t elements, bool boundsShared) const {
  std::map<Factors, double> limits;
  auto bound = [&](const Factors &factors, double limit) {
    double &least = limits.try_emplace(factors, limit).first->second;
    least = std::min(least, limit);
  };
  for (auto [position, product] : llvm::enumerate(products)) {
    if (elements != 0)
      bound(product.first, double(elements) / product.second);
    for (const auto &other : ArrayRef(products).take_front(position)) {
      Factors shared;
      std::ranges::set_intersection(product.first, other.first,
                                    std::back_inserter(shared));
      if (boundsShared && !shared.empty())
        bound(shared, kMaxShared);
    }
  }
  return limits;
}
