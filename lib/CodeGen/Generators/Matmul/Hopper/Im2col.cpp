//===- Im2col.cpp - A convolution's windows, by TMA -----------------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Im2col.h"

#include "lib/CodeGen/NVGPU/TiledMma.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

/// Takes the side along which the windows follow `loop`. The anchor reads it at
/// `index`, which is `step * loop + tap`.
bool Im2col::addSide(const IndexDomain &domain, const Access &access,
                     AffineExpr index, unsigned loop) {
  AffineExpr window = getAffineDimExpr(loop, index.getContext());
  LinearForm form = domain.decompose(index);
  int64_t step = form.getCoefficient(window);
  if (step < 1)
    return false;
  AffineExpr tap = domain.simplify(index - window * step - form.constant);
  int64_t last = step * (product->structure->extents[loop] - 1), low = 0,
          size = last + domain.getRange(domain.decompose(tap)).high + 1;
  for (auto [bounded, extent] : access.bounds)
    if (bounded.isFunctionOfDim(loop)) {
      auto shift = dyn_cast<AffineConstantExpr>(
          domain.simplify(bounded - window * step - tap));
      if (!shift)
        return false;
      low = shift.getValue();
      size = extent;
    }
  int64_t high = low + last - (size - 1);
  if (!llvm::isInt<16>(low) || !llvm::isInt<16>(high))
    return false;
  sides.push_back(
      {size,
       domain.decompose(access.offset).getCoefficient(window) / step,
       {static_cast<int32_t>(low), static_cast<int32_t>(high),
        static_cast<uint32_t>(step)},
       window,
       tap});
  return true;
}

/// The sides share 16 bits for a tap, and as many for each corner.
bool Im2col::isWithinLimits(const IndexDomain &domain, Type type) const {
  constexpr int64_t kMaxStep = 8;
  int64_t piece = getPieceElements(type);
  ArrayRef<Side> swept = ArrayRef(sides).drop_back();
  unsigned bits = 16 / swept.size();
  return swept.size() <= 3 && offset >= 0 && offset % piece == 0 &&
         llvm::all_of(sides,
                      [&](const Side &side) {
                        return side.stride >= channels &&
                               side.stride % piece == 0;
                      }) &&
         llvm::all_of(swept, [&](const Side &side) {
           IndexDomain::Range taps =
               domain.getRange(domain.decompose(side.tap));
           return taps.low >= 0 && llvm::isUIntN(bits, taps.high) &&
                  llvm::isIntN(bits, side.sweep.low) &&
                  llvm::isIntN(bits, side.sweep.high) &&
                  side.sweep.step <= kMaxStep;
         });
}

/// Without padding, a window's pixels along the innermost side are one run in
/// memory. If a pixel has few channels, this takes that run for its channels.
/// Returns how many pixels it has.
int64_t Im2col::foldTaps(const IndexDomain &domain, Type type) {
  const KernelStructure &structure = *product->structure;
  SmallVector<unsigned> loops =
      llvm::filter_to_vector(structure.serialLoops, [&](unsigned loop) {
        return structure.extents[loop] > 1;
      });
  Side &side = sides.front();
  if (loops.size() < 2 || channels * getByteSize(type) >= kLineBytes ||
      side.stride != channels ||
      channel != getAffineDimExpr(loops.back(), type.getContext()) ||
      side.tap != getAffineDimExpr(loops.end()[-2], type.getContext()))
    return 1;
  int64_t taps = structure.extents[loops.end()[-2]];
  if (side.sweep.low != 0 || side.sweep.high > 1 - taps)
    return 1;
  channel = channel + std::exchange(side.tap, domain.getConstant(0)) * channels;
  channels *= taps;
  side.size -= taps - 1;
  side.sweep.high += static_cast<int32_t>(taps - 1);
  return taps;
}

std::optional<Im2col> Im2col::match(const Factor &factor) {
  const Contraction &product = *factor.product;
  const KernelStructure &structure = *product.structure;
  ArrayRef<unsigned> windows =
      factor.isLhs ? product.rowLoops : product.columnLoops;
  linalg::GenericOp anchor = structure.anchor;
  auto input = dyn_cast<BlockArgument>(factor.getMultiplicand().value);
  if (!factor.isInMemory || factor.matrix || structure.isDynamic() || !input ||
      windows.empty() || (!factor.isLhs && !product.siblings.empty()))
    return std::nullopt;
  OpOperand *operand = anchor.getMatchingOpOperand(input);
  IndexDomain domain(anchor.getContext());
  Indices indices = domain.apply(anchor.getMatchingIndexingMap(operand),
                                 domain.addVariables(structure.sizes));
  std::optional<Access> access = findInMemory(domain, operand->get(), indices);
  // Drivers mishandle the maps of images that are smaller than this.
  constexpr int64_t kMinBytes = 128L * 1024;
  if (!access || getByteSize(access->argument.getType()) < kMinBytes)
    return std::nullopt;

  Im2col image(factor);
  image.buffer = access->argument.getArgNumber();
  for (unsigned loop : llvm::reverse(windows)) {
    auto follows = [&](AffineExpr index) {
      return index.isFunctionOfDim(loop);
    };
    auto *index = llvm::find_if(indices, follows);
    if (llvm::count_if(indices, follows) != 1 ||
        !image.addSide(domain, *access, *index, loop))
      return std::nullopt;
  }
  AffineExpr zero = domain.getConstant(0);
  if (const Side &outer = image.sides.back();
      image.sides.size() == 1 || outer.tap != zero || outer.sweep.low != 0 ||
      outer.sweep.high != 0 || outer.sweep.step != 1)
    image.sides.push_back({1, outer.size * outer.stride, {}, zero, zero});

  // What the sides leave of the offset is the channel.
  AffineExpr rest = access->offset;
  for (const Side &side : image.sides)
    rest = rest - (side.window * side.sweep.step + side.tap + side.sweep.low) *
                      side.stride;
  LinearForm form = domain.decompose(rest);
  image.offset = std::exchange(form.constant, 0);
  image.channel = domain.compose(form);
  image.channels = domain.getRange(form).high + 1;

  // Each step along K must be a run of channels at one tap, the same for a
  // tile.
  auto inner =
      llvm::find_if(llvm::reverse(structure.serialLoops),
                    [&](unsigned loop) { return structure.extents[loop] > 1; });
  AffineExpr along = getAffineDimExpr(*inner, anchor.getContext());
  SmallVector<AffineExpr> fixed{domain.simplify(image.channel - along)};
  for (const Side &side : image.sides)
    fixed.push_back(side.tap);
  auto varies = [&](AffineExpr part) {
    return part.isFunctionOfDim(*inner) ||
           llvm::any_of(windows, [&](unsigned loop) {
             return part.isFunctionOfDim(loop);
           });
  };
  bool hasOwnBounds = llvm::all_of(access->bounds, [&](auto bound) {
    return llvm::count_if(access->bounds, [&](auto other) {
             return llvm::any_of(windows, [&](unsigned loop) {
               return bound.first.isFunctionOfDim(loop) &&
                      other.first.isFunctionOfDim(loop);
             });
           }) == 1;
  });
  if (llvm::any_of(fixed, varies) || !hasOwnBounds ||
      domain.getRange(form).low < 0 ||
      domain.decompose(fixed.front()).getStep() %
              getPieceElements(factor.type) !=
          0 ||
      !image.isWithinLimits(domain, factor.type))
    return std::nullopt;

  int64_t bytes = structure.extents[*inner] * getByteSize(factor.type) *
                  image.foldTaps(domain, factor.type);
  image.runBytes = std::gcd(bytes, kLineBytes);
  // One load that leaves a quarter unused is faster than three narrow ones.
  if (constexpr int64_t kMost = 3 * kMmaKBytes;
      image.runBytes == kMmaKBytes && bytes % kMost == 0) {
    image.runBytes = kLineBytes;
    image.stepBytes = kMost;
  }
  return image.runBytes >= kMmaKBytes ? std::optional(image) : std::nullopt;
}

TensorMap Im2col::getTensorMap(const SharedLayout &layout,
                               int64_t blocks) const {
  int64_t size = getByteSize(layout.type);
  TensorMap map{buffer, static_cast<uint64_t>(offset * size)};
  TensorMapShape &shape = map.shape;
  shape.elementBytes = size;
  shape.swizzleBytes = runBytes;
  shape.sizes.push_back(channels);
  shape.sweeps.emplace();
  for (const Side &side : sides) {
    shape.sizes.push_back(side.size);
    shape.strides.push_back(side.stride * size);
    shape.sweeps->push_back(side.sweep);
  }
  shape.sweeps->pop_back();
  shape.box.assign(shape.sizes.size(), 1);
  shape.box[0] = runBytes / size;
  shape.box[1] = layout.sizeMN / blocks;
  return map;
}

void Im2col::load(KernelFunction &function, const SharedTile &to, Value map,
                  Factor::Position from, const Mbarrier &full, int64_t blocks,
                  Int rank) const {
  int64_t run = runBytes / getByteSize(to.layout.type);
  for (int64_t k = 0; k < to.layout.sizeK; k += run)
    loadPanel(function,
              {to.memory, to.layout,
               to.start + k / run * to.layout.sizeMN * runBytes},
              map, {from.batch, from.mn, from.k + k}, full, blocks, rank);
}

void Im2col::loadPanel(KernelFunction &function, const SharedTile &to,
                       Value map, Factor::Position from, const Mbarrier &full,
                       int64_t blocks, Int rank) const {
  Emitter &emit = function.emit;
  Addressing &addressing = function.addressing;
  const IndexDomain &domain = addressing.getDomain();
  int64_t share = to.layout.sizeMN / blocks;
  AffineExpr zero = domain.getConstant(0),
             mn = addressing.clamp(
                 from.mn +
                     addressing.addVariable(rank % blocks, blocks) * share,
                 isLhs ? product->getM() : product->getN());
  Indices loops = product->getLoops(domain, from.batch, isLhs ? mn : zero,
                                    isLhs ? zero : mn,
                                    addressing.clamp(from.k, product->getK()));
  auto get = [&](AffineExpr index, Type type) {
    return addressing.materialize(domain.simplify(index.replaceDims(loops)))
        .to(type);
  };
  Type i32 = emit.getI32Type();
  // A step past the end of K reads past the channels, and so gets zeros.
  Values coordinates{emit.select(addressing.isInRange(from.k, product->getK()),
                                 get(channel, i32), emit.getI32(channels))},
      taps;
  for (const Side &side : sides) {
    coordinates.push_back(get(side.window * side.sweep.step, i32) +
                          side.sweep.low);
    taps.push_back(get(side.tap, emit.getI16Type()));
  }
  taps.pop_back();
  startTmaLoad(to.memory, to.start + rank % blocks * (share * runBytes), map,
               coordinates, full, {blocks}, rank, /*isStreamed=*/false, taps);
}
