//===- Sweeps.cpp - The reductions that share a read of a row -------------===//

#include "lib/CodeGen/Generators/Rows/Sweeps.h"

#include "autotune/Analysis/Softmax.h"
#include "lib/CodeGen/Generators/Rows/Reducer.h"

#include "mlir/Analysis/SliceAnalysis.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::rows;

SmallVector<Type> Tally::getStateTypes() const {
  SmallVector<Type> types = Reducer::getStateTypes(reductions.front());
  types.append(kind == Kind::Variance  ? 3
               : kind == Kind::Softmax ? 1
                                       : 0,
               types.front());
  return types;
}

SmallVector<Type> rows::getStateTypes(const Sweep &sweep) {
  SmallVector<Type> types;
  for (const Tally &tally : sweep)
    types.append(tally.getStateTypes());
  return types;
}

/// In a narrower type, x - max would round otherwise with each provisional max.
static bool canBeOnline(const Reduction &max, const Reduction &sum) {
  Type type = max.getTerm().getType();
  return isShiftedSum(max, sum) && type == sum.getTerm().getType() &&
         type.getIntOrFloatBitWidth() >= 32;
}

static Tally takeTally(ArrayRef<Reduction> &rest) {
  using enum Tally::Kind;
  Tally::Kind kind = rest.size() < 2                 ? Plain
                     : canBeOnline(rest[0], rest[1]) ? Softmax
                     : isVariance(rest[0], rest[1])  ? Variance
                                                     : Plain;
  Tally tally{kind, rest.take_front(kind == Plain ? 1 : 2)};
  rest = rest.drop_front(tally.reductions.size());
  return tally;
}

SmallVector<Sweep> rows::planSweeps(const RowChain &chain,
                                    bool staysInRegisters) {
  SmallVector<Sweep> sweeps;
  if (staysInRegisters) {
    for (const Reduction &reduction : chain.reductions)
      sweeps.push_back({{Tally::Kind::Plain, reduction}});
    return sweeps;
  }
  // For each op that needs a total, the first sweep in which it can run.
  DenseMap<Operation *, size_t> earliest;
  for (ArrayRef<Reduction> rest = chain.reductions; !rest.empty();) {
    Tally tally = takeTally(rest);
    size_t place = 0;
    SetVector<Operation *> users;
    for (const Reduction &reduction : tally.reductions) {
      place = std::max(place, earliest.lookup(reduction.op));
      getForwardSlice(reduction.op, &users);
    }
    for (Operation *user : users)
      earliest[user] = std::max(earliest[user], place + 1);
    sweeps.resize(std::max(sweeps.size(), place + 1));
    sweeps[place].push_back(tally);
  }
  return sweeps;
}
