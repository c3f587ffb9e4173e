//===- RegisterTile.cpp - A tile spread over registers --------------------===//

#include "lib/CodeGen/NVGPU/RegisterTile.h"

using namespace mlir;
using namespace autotune;

RegisterLayout RegisterLayout::getAccumulator(int64_t strips, int64_t columns,
                                              int64_t pitch) {
  RegisterLayout layout{.rows = (strips - 1) * pitch + kStripRows,
                        .columns = columns,
                        .rowLanes = 4,
                        .stripPitch = pitch};
  for (int64_t row = 0; row < layout.rows; row += pitch)
    for (int64_t column = 0; column < columns; column += 8)
      layout.offsets.append({{row, column},
                             {row, column + 1},
                             {row + 8, column},
                             {row + 8, column + 1}});
  return layout;
}

RegisterLayout RegisterLayout::getColumnVector() const {
  RegisterLayout vector = *this;
  vector.columns = 1;
  llvm::erase_if(vector.offsets, [](TileOffset at) { return at.column > 0; });
  return vector;
}

size_t RegisterTile::find(TileOffset at) const {
  size_t index = llvm::find(layout.offsets, at) - layout.offsets.begin();
  assert(index < registers.size() && "the thread does not hold this element");
  return index;
}

RegisterTile RegisterTile::slice(TileOffset corner, int64_t rows,
                                 int64_t columns) const {
  RegisterTile part(
      *emit, {rows, columns, {}, layout.rowLanes, layout.stripPitch}, {});
  forEach([&](TileOffset at, Value value) {
    int64_t row = at.row - corner.row, column = at.column - corner.column;
    if (row < 0 || row >= rows || column < 0 || column >= columns)
      return;
    part.layout.offsets.push_back({row, column});
    part.registers.push_back(value);
  });
  return part;
}

void RegisterTile::setSlice(TileOffset corner, const RegisterTile &part) {
  part.forEach([&](TileOffset at, Value value) {
    (*this)[{corner.row + at.row, corner.column + at.column}] = value;
  });
}

void RegisterTile::forEach(function_ref<void(TileOffset, Value)> body) const {
  for (auto [at, value] : llvm::zip_equal(layout.offsets, registers))
    body(at, value);
}

void RegisterTile::forEachPair(
    function_ref<void(TileOffset, ValueRange)> body) const {
  for (size_t index = 0; index < registers.size(); index += 2)
    body(layout.offsets[index], ValueRange(registers).slice(index, 2));
}

RegisterTile RegisterTile::map(function_ref<Value(Value)> body) const {
  return map([&](TileOffset, Value value) { return body(value); });
}

RegisterTile
RegisterTile::map(function_ref<Value(TileOffset, Value)> body) const {
  Values results;
  forEach(
      [&](TileOffset at, Value value) { results.push_back(body(at, value)); });
  return {*emit, layout, results};
}

RegisterTile RegisterTile::zip(const RegisterTile &other,
                               Combiner combine) const {
  return map([&](TileOffset at, Value value) {
    return combine(value,
                   other[{at.row, other.layout.columns == 1 ? 0 : at.column}]);
  });
}

RegisterTile RegisterTile::packPairs() const {
  RegisterTile pairs(*emit, layout, {});
  pairs.layout.offsets.clear();
  forEachPair([&](TileOffset at, ValueRange pair) {
    pairs.layout.offsets.push_back(at);
    pairs.registers.push_back(emit->pack(pair));
  });
  return pairs;
}

RegisterTile RegisterTile::unpackPairs() const {
  RegisterTile elements(*emit, layout, {});
  elements.layout.offsets.clear();
  forEach([&](TileOffset at, Value pair) {
    elements.layout.offsets.append({at, {at.row, at.column + 1}});
    elements.registers.append(emit->unpack(pair));
  });
  return elements;
}

Value autotune::addSums(Emitter &emit, Value a, Value b) {
  if (isa<FloatType>(a.getType()))
    return arith::AddFOp::create(emit, a, b);
  return arith::AddIOp::create(emit, a, b);
}

template <typename Op>
static RegisterTile apply(const RegisterTile &a, const RegisterTile &b) {
  return a.zip(b, [&](Value x, Value y) -> Value {
    return Op::create(a.getEmitter(), x, y);
  });
}

RegisterTile autotune::operator-(const RegisterTile &a, const RegisterTile &b) {
  return apply<arith::SubFOp>(a, b);
}

RegisterTile autotune::operator*(const RegisterTile &a, const RegisterTile &b) {
  return apply<arith::MulFOp>(a, b);
}
