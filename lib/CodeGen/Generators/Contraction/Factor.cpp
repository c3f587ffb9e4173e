//===- Factor.cpp - One side of a product ---------------------------------===//

#include "lib/CodeGen/Generators/Contraction/Factor.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace mlir;
using namespace autotune;

static int64_t getSize(const Access &access) {
  return getSizes(access.argument).getProduct().getSample();
}

Factor::Factor(const Contraction &product, bool isLhs)
    : product(&product), isLhs(isLhs), type(getMultiplicand().getType()),
      isUnsigned(getMultiplicand().isUnsigned),
      sizeMN(isLhs ? product.getM() : product.getN()), sizeK(product.getK()) {
  IndexDomain domain(type.getContext());
  GlobalMatrix::Axis batch(domain, product.getBatches()), mn(domain, sizeMN),
      k(domain, sizeK);
  Indices loops = getLoops(domain, {batch.index, mn.index, k.index});
  std::optional<Access> source = findSource(domain, loops);
  if (!source)
    return;
  isInMemory = type == getValue().getType() &&
               (source->picks || findElement(domain, loops));
  sourceElements = getSize(*source);
  int64_t bits = getStorageBits(getElementTypeOrSelf(source->argument));
  sourceBits = std::clamp<int64_t>(
      static_cast<int64_t>(std::bit_floor<uint64_t>(
          bits * sourceElements / countElements().getSample())),
      2, bits);

  LinearForm offset = domain.decompose(source->offset);
  int64_t runK = findRun(/*alongK=*/true), runMN = findRun(/*alongK=*/false);
  run = std::max(runK, runMN);
  isKMajor = run > 1 ? runK == run
                     : offset.getCoefficient(k.index) == 1 || !isDenseAlongMN();
  if (isInMemory && source->bounds.empty() && !source->picks)
    matrix = GlobalMatrix::match(domain, source->offset, type, batch,
                                 isKMajor ? mn : k, isKMajor ? k : mn);
  if (matrix)
    matrix->buffer = source->argument.getArgNumber();
}

Indices Factor::getLoops(const IndexDomain &domain, Position position) const {
  AffineExpr zero = domain.getConstant(0);
  return product->getLoops(domain, position.batch, isLhs ? position.mn : zero,
                           isLhs ? zero : position.mn, position.k);
}

/// Finds the anchor's input that is `value` in its body, if there is one.
static OpOperand *getInput(linalg::GenericOp anchor, Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getOwner() == anchor.getBody()
             ? anchor.getMatchingOpOperand(argument)
             : nullptr;
}

std::optional<Access> Factor::findElement(const IndexDomain &domain,
                                          ArrayRef<AffineExpr> loops,
                                          Picker pick) const {
  linalg::GenericOp anchor = product->structure->anchor;
  OpOperand *input = getInput(anchor, getValue());
  if (!input)
    return std::nullopt;
  return findInMemory(domain, input->get(),
                      domain.apply(anchor.getMatchingIndexingMap(input), loops),
                      pick);
}

/// Finds the element itself, or else what it reads of its largest argument.
std::optional<Access> Factor::findSource(IndexDomain &domain,
                                         ArrayRef<AffineExpr> loops) const {
  std::optional<Access> largest =
      findElement(domain, loops, [&](auto, auto, auto, const Size &size) {
        return domain.addVariable(size);
      });
  if (largest)
    return largest;
  linalg::GenericOp anchor = product->structure->anchor;
  for (Value value : getBodySlice(anchor, getValue()))
    if (OpOperand *input = getInput(anchor, value))
      for (const Access &access : collectAccesses(
               domain, input->get(),
               domain.apply(anchor.getMatchingIndexingMap(input), loops)))
        if (!largest || getSize(access) > getSize(*largest))
          largest = access;
  return largest;
}

/// Whether `access` is the element `lane` of an aligned vector of `width`,
/// which is padding as a whole or not at all.
static bool isLaneOfVector(const IndexDomain &domain, const Access &access,
                           AffineExpr lane, int64_t width) {
  unsigned dim = cast<AffineDimExpr>(lane).getPosition();
  LinearForm start = domain.decompose(access.offset - lane);
  return !domain.compose(start).isFunctionOfDim(dim) &&
         start.getStep() % width == 0 && start.constant % width == 0 &&
         llvm::none_of(
             access.bounds,
             [&](auto bound) { return bound.first.isFunctionOfDim(dim); }) &&
         (!access.picks || llvm::none_of(*access.picks, [&](AffineExpr index) {
           return index.isFunctionOfDim(dim);
         }));
}

int64_t Factor::findRun(bool alongK) const {
  const Size &extent = alongK ? sizeK : sizeMN;
  for (int64_t width = std::gcd(extent.getDivisor(), getPieceElements(type));
       width > 1; width /= 2) {
    IndexDomain domain(type.getContext());
    AffineExpr lane = domain.addVariable(width);
    AffineExpr along = domain.addVariable(extent.ceilDiv(width)) * width + lane;
    AffineExpr across = domain.addVariable(alongK ? sizeMN : sizeK);
    Position position{domain.addVariable(product->getBatches()),
                      alongK ? across : along, alongK ? along : across};
    std::optional<Access> source =
        findSource(domain, getLoops(domain, position));
    if (source && isLaneOfVector(domain, *source, lane, width))
      return width;
  }
  return 1;
}

/// Whether most neighbours along MN share a sector of memory, as the
/// pixels of an image with few channels do.
bool Factor::isDenseAlongMN() const {
  ArrayRef<unsigned> loopsMN = isLhs ? product->rowLoops : product->columnLoops;
  IndexDomain domain(type.getContext());
  Indices loops = domain.addVariables(product->structure->sizes);
  std::optional<Access> source = findSource(domain, loops);
  if (loopsMN.empty() || !source)
    return false;
  int64_t stride =
      domain.decompose(source->offset).getCoefficient(loops[loopsMN.back()]);
  return stride > 0 && stride <= 2 * getPieceElements(type);
}

Factor Factor::getCopy(bool alongK) const {
  Factor copy = *this;
  copy.isCopy = copy.isInMemory = true;
  copy.isKMajor = alongK;
  copy.run = getPieceElements(type);
  Size &width = alongK ? copy.sizeK : copy.sizeMN;
  width = roundUp(width, copy.run);
  copy.matrix = GlobalMatrix{.width = width,
                             .lines = alongK ? sizeMN : sizeK,
                             .lineStride = width,
                             .batches = product->getBatches(),
                             .batchStride = copy.sizeMN * copy.sizeK};
  return copy;
}

std::optional<GlobalMatrix> Factor::findSlices() const {
  if (matrix || !isInMemory)
    return matrix;
  IndexDomain domain(type.getContext());
  GlobalMatrix::Axis batch(domain, product->getBatches()), mn(domain, sizeMN),
      k(domain, sizeK);
  AffineExpr zero = domain.getConstant(0);
  std::optional<Access> any = findElement(
                            domain,
                            getLoops(domain, {batch.index, mn.index, k.index})),
                        first = findElement(
                            domain,
                            getLoops(domain, {batch.index, zero, zero}));
  if (!any || !first || !any->bounds.empty())
    return std::nullopt;
  int64_t piece = getPieceElements(type);
  LinearForm start = domain.decompose(first->offset);
  Size pieces = getSizes(any->argument).getProduct().ceilDiv(piece);
  std::optional<GlobalMatrix> slices =
      GlobalMatrix::match(domain, any->offset - first->offset, type, batch,
                          isKMajor ? mn : k, isKMajor ? k : mn);
  if (!slices || std::gcd(start.getStep(), start.constant) % piece != 0 ||
      pieces.getMax() > INT32_MAX)
    return std::nullopt;
  slices->buffer = any->argument.getArgNumber();
  slices->batches = pieces;
  slices->batchStride = piece;
  return slices;
}

Int Factor::locateSlice(KernelFunction &function, AffineExpr batch) const {
  const IndexDomain &domain = function.addressing.getDomain();
  AffineExpr zero = domain.getConstant(0);
  if (!matrix)
    batch = domain.simplify(locate(function, {batch, zero, zero})
                                .offset.floorDiv(getPieceElements(type)));
  return function.addressing.materialize(batch).to(function.emit.getI32Type());
}

/// One unsigned comparison tests both edges. LLVM finds that by itself only for
/// a constant extent.
static Int isInImage(KernelFunction &function, AffineExpr index,
                     const Size &extent) {
  Addressing &addressing = function.addressing;
  if (extent.isStatic())
    return addressing.isInRange(index, extent);
  Int value = addressing.materialize(index),
      end = addressing.materialize(extent);
  return function.emit.wrap(arith::CmpIOp::create(
      function.emit, arith::CmpIPredicate::ult, value, end));
}

Factor::Address Factor::locate(KernelFunction &function,
                               Position position) const {
  Addressing &addressing = function.addressing;
  const IndexDomain &domain = addressing.getDomain();
  Int isInside = both(addressing.isInRange(position.mn, sizeMN),
                      addressing.isInRange(position.k, sizeK));
  if (matrix) {
    AffineExpr line = isKMajor ? position.mn : position.k;
    AffineExpr element = isKMajor ? position.k : position.mn;
    return {
        function.buffers[matrix->buffer],
        domain.simplify(position.batch * domain.getExpr(matrix->batchStride) +
                        line * domain.getExpr(matrix->lineStride) + element +
                        matrix->offset),
        isInside};
  }
  // The position may be past the edges, where a gather has no index to read.
  auto pick = [&](linalg::GenericOp op, Value index, ArrayRef<AffineExpr> loops,
                  const Size &size) {
    Indices inside;
    for (auto [loop, extent] : llvm::zip_equal(loops, getLoopSizes(op)))
      inside.push_back(addressing.clamp(loop, extent));
    return function.evaluator.toIndex(
        function.evaluator.evaluateInBody(op, index, inside), size);
  };
  std::optional<Access> access =
      findElement(domain, getLoops(domain, position), pick);
  if (!access)
    llvm_unreachable("the factor is not in memory");
  for (auto [bound, extent] :
       llvm::zip_equal(access->bounds, access->boundSizes))
    isInside = both(isInside, isInImage(function, bound.first, extent));
  return {function.buffers[access->argument.getArgNumber()], access->offset,
          isInside};
}

Value Factor::evaluate(KernelFunction &function, Position position) const {
  Addressing &addressing = function.addressing;
  Position inside{position.batch, addressing.clamp(position.mn, sizeMN),
                  addressing.clamp(position.k, sizeK)};
  Value element;
  if (isCopy) {
    Address address = locate(function, inside);
    element = addressing.load(address.buffer, address.offset);
  } else {
    element = function.evaluator.evaluateInBody(
        product->structure->anchor, getValue(),
        getLoops(addressing.getDomain(), inside));
    element = convertScalarToDtype(function.emit, function.emit.getLoc(),
                                   element, type, isUnsigned);
  }
  Int isInK = addressing.isInRange(position.k, sizeK);
  return isInK
             ? function.emit.select(isInK, element, function.emit.getZero(type))
             : element;
}

Value Factor::evaluateScale(KernelFunction &function, Position position) const {
  Addressing &addressing = function.addressing;
  Value scale = getMultiplicand().scale;
  return scale ? function.evaluator.evaluateInBody(
                     product->structure->anchor, scale,
                     getLoops(addressing.getDomain(),
                              {position.batch,
                               addressing.clamp(position.mn, sizeMN),
                               addressing.clamp(position.k, sizeK)}))
               : Value();
}
