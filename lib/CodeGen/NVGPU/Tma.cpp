//===- Tma.cpp - The tensor memory accelerator ----------------------------===//

#include "lib/CodeGen/NVGPU/Tma.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;

using Strides = llvm::SmallDenseMap<AffineExpr, Size>;

/// Gives the stride of each variable, if every term is a variable times sizes.
static std::optional<Strides> findStrides(const IndexDomain &domain,
                                          const LinearForm &offset) {
  Strides strides;
  for (auto [atom, coefficient] : offset.terms) {
    Size stride = coefficient;
    while (atom.getKind() == AffineExprKind::Mul) {
      auto product = cast<AffineBinaryOpExpr>(atom);
      stride = stride * domain.getLimit(product.getRHS());
      atom = product.getLHS();
    }
    if (!isa<AffineDimExpr>(atom))
      return std::nullopt;
    strides[atom] = strides[atom] + stride;
  }
  return strides;
}

std::optional<GlobalMatrix>
GlobalMatrix::match(const IndexDomain &domain, AffineExpr offset, Type type,
                    const Axis &batch, const Axis &line, const Axis &element) {
  LinearForm form = domain.decompose(offset);
  std::optional<Strides> strides = findStrides(domain, form);
  if (!strides || strides->lookup(element.index) != 1)
    return std::nullopt;
  int64_t piece = getPieceElements(type);
  GlobalMatrix matrix;
  matrix.offset = form.constant;
  matrix.width = element.extent;
  matrix.lines = line.extent;
  matrix.lineStride = line.extent == 1 ? roundUp(element.extent, piece)
                                       : strides->lookup(line.index);
  matrix.batchStride = strides->lookup(batch.index);
  matrix.batches = matrix.batchStride == 0 ? 1 : batch.extent;
  bool isAligned = matrix.offset % piece == 0 &&
                   matrix.lineStride.isMultipleOf(piece) &&
                   matrix.batchStride.isMultipleOf(piece);
  if (!isAligned || !(matrix.lineStride - matrix.width).isAtLeast(0) ||
      !matrix.batchStride.isAtLeast(0))
    return std::nullopt;
  return matrix;
}

TensorMap TmaCopy::getTensorMap(const GlobalMatrix &matrix,
                                const SharedLayout &layout, int64_t blocks) {
  int64_t size = getByteSize(layout.type);
  TensorMap map;
  map.buffer = matrix.buffer;
  map.offsetBytes = matrix.offset * size;
  TensorMapShape &shape = map.shape;
  shape.elementBytes = size;
  shape.swizzleBytes = kLineBytes;
  std::vector<Size> sizes, strides;
  auto addDimension = [&](const Size &extent, const Size &stride, int64_t box) {
    if (!sizes.empty()) {
      strides.push_back(stride * size);
      shape.strides.push_back(strides.back().getSample());
    }
    sizes.push_back(extent);
    shape.sizes.push_back(extent.getSample());
    shape.box.push_back(box);
  };
  addDimension(matrix.width, 1, kLineBytes / size);
  addDimension(matrix.lines, matrix.lineStride, layout.countLines() / blocks);
  if (matrix.isBatched())
    addDimension(matrix.batches, matrix.batchStride, 1);
  // Sizes that are known only at run time replace their samples.
  if (!std::ranges::all_of(sizes, &Size::isStatic))
    map.sizes = std::move(sizes);
  if (!std::ranges::all_of(strides, &Size::isStatic))
    map.strides = std::move(strides);
  return map;
}

/// One instruction copies a box, which is a panel of the tile from `firstLine`
/// on. `body` gets each box's offset in shared memory, and its coordinates.
static void forEachBox(const GlobalMatrix &matrix, const SharedTile &tile,
                       const TmaCopy::Position &position, Int firstLine,
                       function_ref<void(Int, ValueRange)> body) {
  const SharedLayout &layout = tile.layout;
  int64_t size = getByteSize(layout.type);
  Int start = tile.start + firstLine * kLineBytes;
  for (int64_t element = 0; element < layout.getLineElements();
       element += kLineBytes / size) {
    Int offset = start + element * size * layout.countLines();
    Int line = (layout.isKMajor ? position.mn : position.k) + firstLine;
    Values coordinates{(layout.isKMajor ? position.k : position.mn) + element,
                       line};
    if (matrix.isBatched())
      coordinates.push_back(position.batch);
    body(offset, coordinates);
  }
}

void autotune::startTmaLoad(const SharedMemory &shared, Int offset, Value map,
                            ValueRange coordinates, const Mbarrier &full,
                            Multicast multicast, Int rank, bool isStreamed,
                            ValueRange taps) {
  // This is what `createpolicy` gives for `evict_first`.
  constexpr int64_t kEvictFirst = 0x12f0'0000'0000'0000;
  Emitter &emit = shared.getEmitter();
  auto type = LLVM::LLVMPointerType::get(
      emit.getContext(),
      static_cast<unsigned>(NVVM::NVVMMemorySpace::SharedCluster));
  Value mask, policy;
  if (auto [blocks, stride] = multicast; blocks > 1) {
    int64_t ranks = ((1 << blocks * stride) - 1) / ((1 << stride) - 1);
    Int first = rank - multicast.getShare(rank) * stride;
    mask = (emit.getI32(ranks) << first).to(emit.getI16Type());
  }
  if (isStreamed)
    policy = emit.getInt(kEvictFirst, emit.getI64Type());
  Value destination =
      LLVM::AddrSpaceCastOp::create(emit, type, shared.getAddress(offset));
  NVVM::CpAsyncBulkTensorGlobalToSharedClusterOp::create(
      emit, destination, map, coordinates, full.getAddress(), taps, mask,
      policy,
      taps.empty() ? NVVM::TMALoadMode::TILE : NVVM::TMALoadMode::IM2COL,
      /*isCTAOnly=*/false, NVVM::CTAGroupKindAttr(), Value());
}

void TmaCopy::load(const SharedTile &to, const Position &from,
                   const Mbarrier &full, Int rank) const {
  Int firstLine =
      multicast.getShare(rank) * (to.layout.countLines() / multicast.blocks);
  forEachBox(matrix, to, from, firstLine, [&](Int offset, ValueRange box) {
    startTmaLoad(to.memory, offset, map, box, full, multicast, rank,
                 isStreamed);
  });
}

void TmaCopy::store(const SharedTile &from, const Position &to) const {
  Emitter &emit = from.getEmitter();
  forEachBox(matrix, from, to, emit.getI32(0), [&](Int offset, ValueRange box) {
    NVVM::CpAsyncBulkTensorSharedCTAToGlobalOp::create(
        emit, map, from.memory.getAddress(offset), box, Value(),
        NVVM::TMAStoreMode::TILE, Value());
  });
  NVVM::CpAsyncBulkCommitGroupOp::create(emit);
}

void autotune::prefetchTensorMap(Emitter &emit, Value map) {
  NVVM::PrefetchOp::create(emit, NVVM::PrefetchCacheLevelAttr(),
                           NVVM::CacheEvictionPriorityAttr(), map, Value(),
                           /*tensormap=*/true);
}

void autotune::waitForTmaStores(Emitter &emit, unsigned pending) {
  NVVM::CpAsyncBulkWaitGroupOp::create(emit, pending, emit.getUnitAttr());
}
