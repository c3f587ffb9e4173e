//===- TmTensor.cpp - Importing torch-mlir's tm_tensor ops ----------------===//
//
// The parser has checked nothing but their syntax, so each rule first checks
// the ranks that it relies on. The verifier checks the rest, on what the rule
// makes.
//
//===----------------------------------------------------------------------===//

#include "lib/Import/Irregular.h"

#include "autotune/Analysis/Combiner.h"
#include "autotune/Analysis/Fusible.h"
#include "autotune/Dialect/TmTensor.h"
#include "lib/Analysis/Pointwise.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace autotune;

namespace {
class TmTensorImporter {
public:
  explicit TmTensorImporter(Operation *op)
      : op(op), builder(op->getLoc(), op) {}
  LogicalResult run();

private:
  using Results = FailureOr<SmallVector<Value>>;
  Results importScan();
  Results importScatter();
  Results importSort();
  Results importTopK();
  Results importAttention();

  InFlightDiagnostic refuse() {
    return emitError(op->getLoc(), "cannot lower '") << op->getName() << "': ";
  }
  SmallVector<OpFoldResult> getSizesOf(Value tensor) {
    return tensor::getMixedSizes(builder, op->getLoc(), tensor);
  }
  MappedInput inPlace(Value tensor) {
    return {tensor, getDims(op->getContext(), getShape(tensor).size())};
  }
  bool hasBody(size_t arguments) {
    return body && body->getNumArguments() == arguments && !body->empty() &&
           body->back().getNumOperands() == 1;
  }
  void moveBody(Region &combiner, bool swaps);
  SortOp createSort(Value keys, Operation *comparison, Value first,
                    TensorType sorted, ValueRange payloads);
  Value permute(Value payload, Value positions);
  Value multiply(Value lhs, Value rhs, bool transposes);

  Operation *op;
  ImplicitLocOpBuilder builder;
  ValueRange inputs, outputs;
  Block *body = nullptr;
  /// Negative unless the first output has such a dimension.
  int64_t dimension = -1;
};
} // namespace

void TmTensorImporter::moveBody(Region &combiner, bool swaps) {
  OpBuilder::InsertionGuard guard(builder);
  Block *block = builder.createBlock(&combiner, {}, body->getArgumentTypes(),
                                     {op->getLoc(), op->getLoc()});
  autotune::YieldOp::create(builder, inlineBody(builder, *body,
                                                {block->getArgument(swaps),
                                                 block->getArgument(!swaps)}));
}

/// The second result is the last element, or in a row of one, what it was.
TmTensorImporter::Results TmTensorImporter::importScan() {
  auto inclusive = op->getAttrOfType<BoolAttr>("inclusive");
  if (inputs.size() != 1 || outputs.size() != 2 || dimension < 0 ||
      !inclusive || !hasBody(2) ||
      inputs[0].getType() != outputs[0].getType() ||
      getShape(outputs[1]).size() + 1 != getShape(inputs[0]).size())
    return refuse() << "it is malformed";
  Value input = inputs[0], one = arith::ConstantIndexOp::create(builder, 1);
  Type type = getElementTypeOrSelf(input);
  auto unlessFirst = [&](ImplicitLocOpBuilder &inner, Value tensor,
                         SmallVector<Value> at, Value fallback) -> Value {
    Value isFirst = ArithBuilder(inner, op->getLoc()).slt(at[dimension], one);
    at[dimension] = arith::SubIOp::create(inner, at[dimension], one);
    return arith::SelectOp::create(
        inner, isFirst, fallback, tensor::ExtractOp::create(inner, tensor, at));
  };
  if (!inclusive.getValue()) {
    MappedInput initial{outputs[1], inPlace(input).indices};
    initial.indices.erase(initial.indices.begin() + dimension);
    input = createPointwise(
        builder, getSizesOf(input), type, initial,
        [&](ImplicitLocOpBuilder &inner, ValueRange first, ValueRange at) {
          return unlessFirst(inner, inputs[0], at, first[0]);
        });
  }
  auto scan = ScanOp::create(builder, input.getType(), input, dimension);
  moveBody(scan.getCombiner(), /*swaps=*/false);
  if (op->getResult(1).use_empty())
    return {{scan.getResult(0), outputs[1]}};
  Value length = builder.createOrFold<tensor::DimOp>(inputs[0], dimension);
  Value last = createPointwise(
      builder, getSizesOf(outputs[1]), type, inPlace(outputs[1]),
      [&](ImplicitLocOpBuilder &inner, ValueRange old, SmallVector<Value> at) {
        at.insert(at.begin() + dimension, length);
        return Value(arith::SelectOp::create(
            inner, ArithBuilder(inner, op->getLoc()).sgt(length, one),
            unlessFirst(inner, scan.getResult(0), at, old[0]), old[0]));
      });
  return {{scan.getResult(0), last}};
}

/// An update is a window over the last dimensions of the output, which starts
/// at its indices. Where a window spans a whole dimension, that is part of a
/// slice. Any other dimension of it becomes one of the indices.
TmTensorImporter::Results TmTensorImporter::importScatter() {
  auto map = op->getAttrOfType<DenseI64ArrayAttr>("dimension_map");
  if (inputs.size() != 2 || outputs.size() != 1 || !map || !hasBody(2) ||
      getShape(inputs[1]).size() != 2 || getShape(inputs[0]).empty() ||
      getShape(inputs[0]).size() > getShape(outputs[0]).size() + 1)
    return refuse() << "it is malformed";
  Value updates = inputs[0], dest = outputs[0];
  ArrayRef<int64_t> shape = getShape(dest), named = map.asArrayRef();
  SmallVector<OpFoldResult> given = getSizesOf(updates), sizes{given[0]};
  // The dimension of the updates that lies along one of the output, or zero.
  auto getWindow = [&](int64_t dim) {
    return std::max<int64_t>(dim + std::ssize(given) - std::ssize(shape), 0);
  };
  SmallVector<int64_t> indexed, sliced;
  for (auto [dim, size] : llvm::enumerate(shape)) {
    int64_t window = getWindow(static_cast<int64_t>(dim));
    bool isWhole = !llvm::is_contained(named, dim) && window > 0 &&
                   isConstantIntValue(given[window], size);
    (isWhole ? sliced : indexed).push_back(static_cast<int64_t>(dim));
  }

  AffineExpr zero = builder.getAffineConstantExpr(0);
  MappedInput moved{updates, SmallVector<AffineExpr>(given.size(), zero)};
  moved.indices[0] = builder.getAffineDimExpr(0);
  auto addWindows = [&](ArrayRef<int64_t> dims, bool keepsOnes) {
    for (int64_t window : llvm::map_range(dims, getWindow))
      if (window > 0 && (keepsOnes || !isOneInteger(given[window]))) {
        moved.indices[window] = builder.getAffineDimExpr(sizes.size());
        sizes.push_back(given[window]);
      }
  };
  addWindows(indexed, /*keepsOnes=*/false);
  SmallVector<Value> indices;
  for (int64_t dim : indexed) {
    SmallVector<MappedInput, 1> start;
    if (const int64_t *column = llvm::find(named, dim); column != named.end())
      start.push_back(
          {inputs[1], {moved.indices[0], zero + (column - named.begin())}});
    auto offset = dyn_cast<AffineDimExpr>(
        getWindow(dim) > 0 ? moved.indices[getWindow(dim)] : zero);
    indices.push_back(createPointwise(
        builder, sizes, builder.getIndexType(), start,
        [&](ImplicitLocOpBuilder &inner, ValueRange read, ValueRange at) {
          Value index = offset ? at[offset.getPosition()]
                               : arith::ConstantIndexOp::create(inner, 0);
          return read.empty()
                     ? index
                     : inner.createOrFold<arith::AddIOp>(
                           getValueOrCreateCastToIndexLike(
                               inner, op->getLoc(), index.getType(), read[0]),
                           index);
        }));
  }
  addWindows(sliced, /*keepsOnes=*/true);
  auto scatter = ScatterOp::create(
      builder, dest.getType(),
      createPointwise(builder, sizes, getElementTypeOrSelf(updates), moved),
      dest, indices, indexed);
  moveBody(scatter.getCombiner(), /*swaps=*/true);
  return SmallVector<Value>{scatter};
}

/// `comparison` says whether `first` may come before the other key. Returns
/// null if it is no order. The positions get the type of a payload that only
/// counts.
SortOp TmTensorImporter::createSort(Value keys, Operation *comparison,
                                    Value first, TensorType sorted,
                                    ValueRange payloads) {
  StringRef test;
  if (auto floats = dyn_cast_if_present<arith::CmpFOp>(comparison))
    test = arith::stringifyCmpFPredicate(floats.getPredicate());
  if (auto integers = dyn_cast_if_present<arith::CmpIOp>(comparison))
    test = arith::stringifyCmpIPredicate(integers.getPredicate());
  StringRef relation = test.size() == 3 ? test.drop_front() : "";
  if (!llvm::is_contained({"lt", "le", "gt", "ge"}, relation))
    return {};
  Type positions = builder.getI64Type();
  for (Value payload : payloads)
    if (findCountedDimension(payload) == dimension)
      positions = getElementTypeOrSelf(payload);
  return SortOp::create(
      builder, sorted, sorted.clone(positions), keys, dimension,
      /*descending=*/(relation[0] == 'g') ==
          (comparison->getOperand(0) == first),
      /*is_unsigned=*/isa<arith::CmpIOp>(comparison) && test[0] == 'u');
}

Value TmTensorImporter::permute(Value payload, Value positions) {
  Type type = getElementTypeOrSelf(payload);
  if (findCountedDimension(payload) == dimension &&
      type == getElementTypeOrSelf(positions))
    return positions;
  return createPointwise(
      builder, getSizesOf(positions), type, inPlace(positions),
      [&](ImplicitLocOpBuilder &inner, ValueRange read, SmallVector<Value> at) {
        at[dimension] = getValueOrCreateCastToIndexLike(
            inner, op->getLoc(), inner.getIndexType(), read[0]);
        return Value(tensor::ExtractOp::create(inner, payload, at));
      });
}

/// The body takes two elements of each output in turn.
TmTensorImporter::Results TmTensorImporter::importSort() {
  if (dimension < 0 || !hasBody(2 * outputs.size()) ||
      failed(verifyCompatibleShapes(outputs.getTypes())))
    return refuse() << "it is malformed";
  Operation *comparison = body->back().getOperand(0).getDefiningOp();
  for (auto [key, keys] : llvm::enumerate(outputs)) {
    ValueRange pair = body->getArguments().slice(2 * key, 2);
    if (!comparison ||
        !std::ranges::is_permutation(llvm::to_vector(comparison->getOperands()),
                                     llvm::to_vector(pair)))
      continue;
    if (SortOp sort = createSort(keys, comparison, pair[0],
                                 cast<TensorType>(keys.getType()), outputs))
      return llvm::map_to_vector(outputs, [&](Value each) -> Value {
        return each == keys ? sort.getValues()
                            : permute(each, sort.getPositions());
      });
  }
  return refuse() << "its region must be one comparison of two keys";
}

/// The outputs start as keys that any other beats, so they are not read.
TmTensorImporter::Results TmTensorImporter::importTopK() {
  if (inputs.empty() || inputs.size() > 2 || outputs.size() != 2 ||
      dimension < 0 || !hasBody(2) ||
      failed(verifyCompatibleShapes(inputs.getTypes())) ||
      getShape(inputs[0]).size() != getShape(outputs[0]).size())
    return refuse() << "it is malformed";
  SmallVector<int64_t> shape(getShape(inputs[0]));
  shape[dimension] = getShape(outputs[0])[dimension];
  if (ShapedType::isDynamic(shape[dimension]))
    return refuse() << "the number of its results must be static";
  Operation *comparison = body->back().getOperand(0).getDefiningOp();
  SortOp sort =
      comparison && llvm::equal(comparison->getOperands(), body->getArguments())
          ? createSort(inputs[0], comparison, body->getArgument(0),
                       cast<TensorType>(inputs[0].getType()).clone(shape),
                       inputs.drop_front())
          : SortOp();
  if (!sort)
    return refuse() << "its region must be one comparison of two keys";
  if (inputs.size() == 2)
    return {{sort.getValues(), permute(inputs[1], sort.getPositions())}};
  sort.getPositions().setType(
      sort.getPositions().getType().clone(builder.getI32Type()));
  return {{sort.getValues(), sort.getPositions()}};
}

/// Returns the product of two batches of matrices, summed in at least f32.
Value TmTensorImporter::multiply(Value lhs, Value rhs, bool transposes) {
  Type type = getElementTypeOrSelf(rhs).isF64() ? builder.getF64Type()
                                                : builder.getF32Type();
  SmallVector<OpFoldResult> sizes = getSizesOf(lhs);
  sizes[2] = getSizesOf(rhs)[transposes ? 1 : 2];
  Value zeros =
      linalg::FillOp::create(
          builder,
          Value(arith::ConstantOp::create(builder, builder.getZeroAttr(type))),
          Value(tensor::EmptyOp::create(builder, sizes, type)))
          .getResult(0);
  if (transposes)
    return linalg::BatchMatmulTransposeBOp::create(builder, op->getLoc(),
                                                   zeros.getType(),
                                                   ValueRange{lhs, rhs}, zeros)
        .getResult(0);
  return linalg::BatchMatmulOp::create(builder, zeros.getType(),
                                       ValueRange{lhs, rhs}, zeros)
      .getResult(0);
}

/// A query that sees no key gives zeros.
TmTensorImporter::Results TmTensorImporter::importAttention() {
  if (inputs.size() < 3 || inputs.size() > 4 || outputs.size() != 1 ||
      !isa<FloatType>(getElementTypeOrSelf(outputs[0])) ||
      llvm::any_of(op->getOperands(),
                   [](Value each) { return getShape(each).size() != 3; }))
    return refuse() << "it needs three or four inputs and an output, of rank 3";
  Value products = multiply(inputs[0], inputs[1], /*transposes=*/true);
  Type wide = getElementTypeOrSelf(products),
       narrow = getElementTypeOrSelf(outputs[0]);
  auto constant = [&](double value) -> Value {
    return arith::ConstantOp::create(builder,
                                     builder.getFloatAttr(wide, value));
  };
  auto convert = [&](OpBuilder &inner, Value value, Type type) {
    return convertScalarToDtype(inner, op->getLoc(), value, type,
                                /*isUnsignedCast=*/false);
  };
  auto given = op->getAttrOfType<FloatAttr>("scale");
  Value scale =
      given ? constant(given.getValueAsDouble())
            : builder.createOrFold<math::RsqrtOp>(
                  builder.createOrFold<arith::SIToFPOp>(
                      wide,
                      builder.createOrFold<arith::IndexCastOp>(
                          builder.getI64Type(),
                          builder.createOrFold<tensor::DimOp>(inputs[0], 2))));
  Value hidden = constant(-HUGE_VAL), zero = constant(0);
  SmallVector<MappedInput> terms{inPlace(products)};
  if (inputs.size() == 4)
    terms.push_back(inPlace(inputs[3]));
  auto addMask = [&](ImplicitLocOpBuilder &inner, Value score,
                     Value mask) -> Value {
    if (mask.getType().isInteger(1))
      return arith::SelectOp::create(inner, mask, score, hidden);
    return arith::AddFOp::create(inner, score, convert(inner, mask, wide));
  };
  SmallVector<OpFoldResult> sizes = getSizesOf(products);
  Value scores = createPointwise(
      builder, sizes, wide, terms,
      [&](ImplicitLocOpBuilder &inner, ValueRange read, ValueRange) {
        Value score = arith::MulFOp::create(inner, read[0], scale);
        return read.size() == 1 ? score : addMask(inner, score, read[1]);
      });
  Value weights = linalg::SoftmaxOp::create(
                      builder, scores.getType(), scores,
                      tensor::EmptyOp::create(builder, sizes, wide), 2)
                      ->getResult(0);
  if (narrow != wide)
    weights = createPointwise(
        builder, sizes, narrow, inPlace(weights),
        [&](ImplicitLocOpBuilder &inner, ValueRange read, ValueRange) {
          return convert(inner, read[0], narrow);
        });

  terms = {inPlace(multiply(weights, inputs[2], /*transposes=*/false))};
  if (inputs.size() == 4) {
    sizes.pop_back();
    Value none = createPointwise(
        builder, sizes, builder.getI1Type(), {},
        [](ImplicitLocOpBuilder &inner, ValueRange, ValueRange) -> Value {
          return arith::ConstantIntOp::create(inner, 0, 1);
        });
    terms.push_back(inPlace(
        linalg::ReduceOp::create(
            builder, inputs[3], none, 2,
            [&](OpBuilder &nested, Location location, ValueRange pair) {
              ImplicitLocOpBuilder inner(location, nested);
              Value isSeen =
                  arith::CmpFOp::create(inner, arith::CmpFPredicate::UNE,
                                        addMask(inner, zero, pair[0]), hidden);
              linalg::YieldOp::create(
                  inner, Value(arith::OrIOp::create(inner, pair[1], isSeen)));
            })
            .getResult(0)));
  }
  return {{createPointwise(
      builder, getSizesOf(terms[0].tensor), narrow, terms,
      [&](ImplicitLocOpBuilder &inner, ValueRange read, ValueRange) {
        return convert(inner,
                       read.size() == 1 ? read[0]
                                        : arith::SelectOp::create(
                                              inner, read[1], read[0], zero),
                       narrow);
      })}};
}

LogicalResult TmTensorImporter::run() {
  if (op->getNumResults() == 0 || op->getNumResults() > op->getNumOperands() ||
      !llvm::all_of(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>))
    return refuse() << "it must work on ranked tensors";
  inputs = op->getOperands().drop_back(op->getNumResults());
  outputs = op->getOperands().take_back(op->getNumResults());
  if (outputs.getTypes() != op->getResultTypes())
    return refuse() << "its results must have the types of its outputs";
  if (op->getNumRegions() == 1 && op->getRegion(0).hasOneBlock())
    body = &op->getRegion(0).front();
  if (auto given = op->getAttrOfType<IntegerAttr>("dimension");
      given && given.getValue().ult(getShape(outputs[0]).size()))
    dimension = given.getValue().getSExtValue();

  auto rule = llvm::StringSwitch<Results (TmTensorImporter::*)()>(
                  op->getName().stripDialect())
                  .Case("scan", &TmTensorImporter::importScan)
                  .Case("scatter", &TmTensorImporter::importScatter)
                  .Case("sort", &TmTensorImporter::importSort)
                  .Case("topk", &TmTensorImporter::importTopK)
                  .Case("attention", &TmTensorImporter::importAttention)
                  .Default(nullptr);
  if (!rule)
    return refuse() << "only scan, scatter, sort, topk and attention are known";
  Results values = (this->*rule)();
  if (failed(values))
    return failure();
  for (auto [result, value] : llvm::zip_equal(op->getResults(), *values))
    result.replaceAllUsesWith(
        builder.createOrFold<tensor::CastOp>(result.getType(), value));
  op->erase();
  return success();
}

LogicalResult autotune::importTmTensorOps(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getName().getDialectNamespace() !=
        TmTensorDialect::getDialectNamespace())
      return WalkResult::advance();
    ops.push_back(op);
    return WalkResult::skip();
  });
  for (Operation *op : ops)
    if (failed(TmTensorImporter(op).run()))
      return failure();
  return ops.empty() ? success() : verify(module);
}
