//===- SymbolSet.cpp - The symbols of one block ---------------------------===//

#include "lib/Preprocess/SymbolSet.h"

#include "lib/Analysis/Remarks.h"

#include "mlir/Analysis/SliceAnalysis.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

#include <numeric>

using namespace mlir;
using namespace autotune;

Value SymbolSet::add(OpBuilder &builder, Value index, RangeAttr usual) {
  auto symbol = SymbolOp::create(
      builder, index.getLoc(), index.getType(), index, count,
      SymbolAttr::get(builder.getContext(), 0, kMaxSymbol, 1, 0, usual));
  return symbols[count++] = symbol;
}

Value SymbolSet::createValue(OpBuilder &builder, const Size &size) const {
  Location location = block.getParentOp()->getLoc();
  return getValueOrCreateConstantIndexOp(
      builder, location,
      createSize(builder, location, size,
                 [&](unsigned each) { return Value(symbols.lookup(each)); }));
}

SmallVector<SymbolSet::Line> SymbolSet::listLines(const Size &size) const {
  if (!holdsAllOf(size))
    return {};
  Shape values;
  values.resize(size.countSymbols());
  for (unsigned position : size.listSymbols())
    values[position] = *findSize(symbols.lookup(position));
  SmallVector<Line> lines;
  for (unsigned position : size.listSymbols()) {
    Size own = values[position];
    auto at = [&](int64_t value) {
      Shape fixed = values;
      fixed[position] = value;
      return size.substitute(fixed);
    };
    int64_t unit = own.getDivisor();
    Size rest = at(0);
    if (std::optional<int64_t> rise = (at(unit) - rest).getConstant();
        rise && *rise != 0 && size == rest + own.ceilDiv(unit) * *rise)
      lines.push_back({symbols.lookup(position), *rise, unit, rest});
  }
  llvm::sort(lines, [](const Line &a, const Line &b) {
    return b.symbol->isBeforeInBlock(a.symbol);
  });
  return lines;
}

bool SymbolSet::narrow(SymbolOp symbol, int64_t min, int64_t max,
                       int64_t divisor) {
  SymbolAttr old = symbol.getSymbol();
  min = std::max(min, old.getMin());
  max = std::min(max, old.getMax());
  divisor = std::lcm(divisor, old.getDivisor());
  // A program that no size suits keeps its ops as they are.
  if (max - max % divisor < std::max<int64_t>(min, 1))
    return false;
  symbol.setSymbolAttr(
      SymbolAttr::get(old.getContext(), min, max, divisor, 0, old.getUsual()));
  return symbol.getSymbol() != old;
}

Operation *SymbolSet::findFirstUse(SymbolOp symbol) const {
  Operation *first = &block.back();
  for (Operation *user : symbol->getUsers())
    if (user = block.findAncestorOpInBlock(*user); user->isBeforeInBlock(first))
      first = user;
  return first;
}

/// Moves the symbols of `size` before every use of `symbol`, with the ops that
/// compute them. Returns that first use, or null if they cannot move.
Operation *SymbolSet::moveBeforeUses(const Size &size, SymbolOp symbol) {
  SmallVector<Value> late;
  Operation *first = findFirstUse(symbol);
  for (unsigned position : size.listSymbols())
    if (SymbolOp other = symbols.lookup(position);
        !other->isBeforeInBlock(first))
      late.push_back(other);
  SetVector<Operation *> moved;
  BackwardSliceOptions options([&](Operation *op) {
    return op->getBlock() == &block && !op->isBeforeInBlock(first);
  });
  options.inclusive = options.omitBlockArguments = true;
  for (Value each : late)
    (void)getBackwardSlice(each, &moved, options);
  if (llvm::any_of(moved, [&](Operation *op) {
        return !isPure(op) || op->getNumRegions() > 0 ||
               llvm::is_contained(op->getOperands(), symbol.getResult());
      }))
    return nullptr;
  for (Operation *op : moved)
    op->moveBefore(first);
  return first;
}

bool SymbolSet::replace(SymbolOp symbol, const Size &size, Location location) {
  Operation *first = moveBeforeUses(size, symbol);
  if (!first)
    return false;
  OpBuilder builder(first);
  Value value = createValue(builder, size);
  if (auto heir = value.getDefiningOp<SymbolOp>();
      heir && !heir.getSymbol().getUsual()) {
    SymbolAttr own = heir.getSymbol();
    heir.setSymbolAttr(SymbolAttr::get(own.getContext(), own.getMin(),
                                       own.getMax(), own.getDivisor(), 0,
                                       symbol.getSymbol().getUsual()));
  }
  // Kernels check the dimensions of their operands, but never see this integer.
  if (auto argument = dyn_cast<BlockArgument>(symbol.getValue());
      argument && isa<FunctionOpInterface>(argument.getOwner()->getParentOp()))
    cf::AssertOp::create(
        builder, first->getLoc(),
        arith::CmpIOp::create(builder, first->getLoc(),
                              arith::CmpIPredicate::eq, argument, value),
        llvm::formatv("argument {0} contradicts the other sizes of {1}",
                      argument.getArgNumber(), describeAt("op", location))
            .str());
  symbols.erase(symbol.getPosition());
  IRRewriter(builder).replaceOp(symbol, value);
  return true;
}

/// Turns `symbol + rest >= 0` into an equation, whose right side is a new
/// symbol. A slice of `n` rows out of `m` thus makes `m` the sum of `n` and
/// that.
bool SymbolSet::replaceBySurplus(const Line &line, Location location) {
  SymbolOp symbol = line.symbol;
  Operation *first = moveBeforeUses(line.rest, symbol);
  if (!first)
    return false;
  OpBuilder builder(first);
  Value rest = createValue(builder, line.rest);
  // A call that finds it negative reports it by this name.
  auto name = NameLoc::get(builder.getStringAttr("the room that " +
                                                 describeAt("op", location) +
                                                 " leaves in its operand"),
                           location);
  Value surplus = add(
      builder, arith::AddIOp::create(builder, name, symbol.getValue(), rest));
  return replace(symbol, *findSize(surplus) - line.rest, location);
}

bool SymbolSet::assumeMultiple(const Size &size, int64_t divisor) {
  SmallVector<Line> lines = listLines(size);
  if (size.isMultipleOf(divisor) || lines.size() != 1 ||
      !lines.front().rest.isMultipleOf(divisor))
    return false;
  const Line &line = lines.front();
  return narrow(line.symbol, 0, kMaxSymbol,
                line.unit * (divisor / std::gcd(divisor, line.slope)));
}

/// Takes a step towards making the line zero. The symbol's divisor is first
/// passed on to the rest, if it can be.
bool SymbolSet::solve(const Line &line, Location location) {
  const auto &[symbol, slope, unit, rest] = line;
  int64_t step = std::abs(slope);
  if (assumeMultiple(rest, step))
    return true;
  Size scaled = rest * unit;
  return scaled.isMultipleOf(step) &&
         replace(symbol, scaled.ceilDiv(step) * (slope < 0 ? 1 : -1), location);
}

/// If `size` has one symbol, skips its first values at which `size` is
/// negative. This needs no line, so it serves the output of a strided window.
bool SymbolSet::raiseMin(const Size &size) {
  constexpr int64_t kMaxWindow = 4096;
  std::vector<unsigned> used = size.listSymbols();
  if (used.size() != 1 || !holdsAllOf(size))
    return false;
  SymbolOp symbol = symbols.lookup(used.front());
  Size own = *findSize(symbol);
  SmallVector<int64_t> values(size.countSymbols(), own.getMin());
  while (size.evaluate(values) < 0 && values.back() <= kMaxWindow)
    values.back() += own.getDivisor();
  return values.back() > own.getMin() && values.back() <= kMaxWindow &&
         narrow(symbol, values.back(), kMaxSymbol, 1);
}

bool SymbolSet::assume(const Requirement &requirement, Location location) {
  if (!requirement.isEquality && raiseMin(requirement.value))
    return true;
  return llvm::any_of(listLines(requirement.value), [&](const Line &line) {
    const auto &[symbol, slope, unit, rest] = line;
    if (requirement.isEquality)
      return solve(line, location);
    std::optional<int64_t> bound = rest.getConstant();
    if (!bound)
      return slope == unit && replaceBySurplus(line, location);
    return slope > 0
               ? narrow(symbol, llvm::divideCeilSigned(-*bound, slope) * unit,
                        kMaxSymbol, 1)
               : narrow(symbol, 0,
                        llvm::divideFloorSigned(*bound, -slope) * unit, 1);
  });
}
