//===- Factor.cpp - One side of a product ---------------------------------===//

#include "lib/CodeGen/Generators/Contraction/Factor.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace autotune;

static int64_t getSize(const Access &access) {
  return getSizes(access.argument).getProduct().getSample();
}

Factor::Factor(const Contraction &product, bool isLhs, unsigned result,
               std::optional<Routing> routing)
    : product(&product), isLhs(isLhs), result(result),
      routing(std::move(routing)), type(getMultiplicand().getType()),
      isUnsigned(getMultiplicand().isUnsigned),
      batches(readsTable() ? this->routing->groups : product.getBatches()),
      sizeMN(isLhs ? product.getM() : product.getN()), sizeK(product.getK()) {
  analyze();
}

void Factor::reroute(const Routing &ready) {
  routing = ready;
  if (!isLhs)
    return;
  batches = ready.countTiles();
  sizeMN = ready.tileRows;
}

void Factor::analyze() {
  IndexDomain domain(type.getContext());
  GlobalMatrix::Axis batch(domain, batches), mn(domain, sizeMN),
      k(domain, sizeK);
  Position any{batch.index, mn.index, k.index};
  std::optional<Access> source = findSource(domain, any);
  if (!source)
    return;
  isInMemory = type == getValue().getType() &&
               (source->picks || findElement(domain, any));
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
  if (isInMemory && source->bounds.empty() && !source->picks &&
      !(routing && isLhs))
    matrix = GlobalMatrix::match(domain, source->offset, type, batch,
                                 isKMajor ? mn : k, isKMajor ? k : mn);
  if (matrix)
    matrix->buffer = source->argument.getArgNumber();
}

Indices Factor::getLoops(const IndexDomain &domain, Position position) const {
  AffineExpr zero = domain.getConstant(0);
  return product->getLoops(domain, readsTable() ? zero : position.batch,
                           isLhs ? position.mn : zero,
                           isLhs ? zero : position.mn + firstMN, position.k);
}

std::optional<std::pair<Value, Indices>>
Factor::findRead(const IndexDomain &domain, Value value,
                 Position position) const {
  linalg::GenericOp anchor = product->structure->anchor;
  if (auto argument = dyn_cast<BlockArgument>(value);
      argument && argument.getOwner() == anchor.getBody()) {
    OpOperand *input = anchor.getMatchingOpOperand(argument);
    return {{input->get(), domain.apply(anchor.getMatchingIndexingMap(input),
                                        getLoops(domain, position))}};
  }
  auto gather = value.getDefiningOp<tensor::ExtractOp>();
  if (!gather || !readsTable())
    return std::nullopt;
  auto known = routing->getIndices(position.batch, getLoops(domain, position));
  Indices indices = llvm::map_to_vector<4>(
      gather.getIndices(), [&](Value index) { return known.lookup(index); });
  if (llvm::is_contained(indices, AffineExpr()))
    return std::nullopt;
  return {{gather.getTensor(), indices}};
}

std::optional<Access> Factor::findElement(const IndexDomain &domain,
                                          Position position,
                                          Picker pick) const {
  auto read = findRead(domain, getValue(), position);
  return read ? findInMemory(domain, read->first, read->second, pick)
              : std::nullopt;
}

std::optional<Access> Factor::findLargestRead(const IndexDomain &domain,
                                              Position position) const {
  std::optional<Access> largest;
  for (Value value : getBodySlice(product->structure->anchor, getValue()))
    if (auto read = findRead(domain, value, position))
      for (const Access &access :
           collectAccesses(domain, read->first, read->second))
        if (!largest || getSize(access) > getSize(*largest))
          largest = access;
  return largest;
}

/// Finds the element itself, or else what it reads of its largest argument.
std::optional<Access> Factor::findSource(IndexDomain &domain,
                                         Position position) const {
  std::optional<Access> element =
      findElement(domain, position, [&](auto, auto, auto, const Size &size) {
        return domain.addVariable(size);
      });
  return element ? element : findLargestRead(domain, position);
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
    Position position{domain.addVariable(batches), alongK ? across : along,
                      alongK ? along : across};
    std::optional<Access> source = findSource(domain, position);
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
  if (loopsMN.empty())
    return false;
  Size inner =
      loopsMN.size() == 1 ? sizeMN : product->countPoints(loopsMN.back());
  AffineExpr along = domain.addVariable(inner);
  std::optional<Access> source = findSource(
      domain, {domain.addVariable(batches), along, domain.addVariable(sizeK)});
  int64_t stride =
      source ? domain.decompose(source->offset).getCoefficient(along) : 0;
  return stride > 0 && stride <= 2 * getPieceElements(type);
}

Factor Factor::getCopy(bool alongK) const {
  Factor copy = *this;
  copy.isCopy = copy.isInMemory = true;
  copy.parts = nullptr;
  copy.isKMajor = alongK;
  copy.run = getPieceElements(type);
  Size &width = alongK ? copy.sizeK : copy.sizeMN;
  width = roundUp(width, copy.run);
  copy.matrix = GlobalMatrix{.width = width,
                             .lines = alongK ? sizeMN : sizeK,
                             .lineStride = width,
                             .batches = batches,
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
  std::optional<Access> any = findElement(domain,
                                          {batch.index, mn.index, k.index}),
                        first = findElement(domain, {batch.index, zero, zero});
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

/// Turns a place in a routed tile into the product's row.
Factor::Position Factor::followRouting(KernelFunction &function,
                                       Position position) const {
  if (!routing || !isLhs)
    return position;
  return {routing->getRow(function, position.batch, position.mn),
          function.addressing.getDomain().getConstant(0), position.k};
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
  if (routing && isLhs)
    isInside =
        both(isInside, routing->hasRow(function, position.batch, position.mn));
  std::optional<Access> access =
      findElement(domain, followRouting(function, position), pick);
  if (!access)
    llvm_unreachable("the factor is not in memory");
  for (auto [bound, extent] :
       llvm::zip_equal(access->bounds, access->boundSizes))
    isInside = both(isInside, isInImage(function, bound.first, extent));
  return {function.buffers[access->argument.getArgNumber()], access->offset,
          isInside};
}

Value Factor::evaluateInBody(KernelFunction &function, Value value,
                             Position position) const {
  Indices loops = getLoops(function.addressing.getDomain(),
                           followRouting(function, position));
  llvm::SaveAndRestore picked(function.evaluator.picked);
  if (readsTable())
    function.evaluator.picked = routing->getIndices(position.batch, loops);
  return function.evaluator.evaluateInBody(product->structure->anchor, value,
                                           loops);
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
    element = evaluateInBody(function, getValue(), inside);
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
  return scale ? evaluateInBody(function, scale,
                                {position.batch,
                                 addressing.clamp(position.mn, sizeMN),
                                 addressing.clamp(position.k, sizeK)})
               : Value();
}
