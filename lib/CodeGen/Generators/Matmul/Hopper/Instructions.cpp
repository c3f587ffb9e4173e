//===- Instructions.cpp - Hopper's instructions, by their purpose ---------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Instructions.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

constexpr unsigned kClusterSpace = 7;
/// The swizzle pattern repeats after eight lines.
constexpr int64_t kSwizzleBytes = 8 * kLineBytes;
/// A descriptor counts in these.
constexpr int64_t kDescriptorUnit = 16;

TensorMap hopper::getTensorMap(const GlobalMatrix &matrix, int64_t lines) {
  constexpr int64_t kElementBytes = kLineBytes / kLineElements;
  TensorMap map;
  map.buffer = matrix.buffer;
  map.offsetBytes = matrix.offset * kElementBytes;
  TensorMapShape &shape = map.shape;
  shape.elementBytes = kElementBytes;
  shape.swizzleBytes = kLineBytes;
  auto addDimension = [&](int64_t size, int64_t stride, int64_t box) {
    if (!shape.sizes.empty())
      shape.strides.push_back(stride * kElementBytes);
    shape.sizes.push_back(size);
    shape.box.push_back(box);
  };
  addDimension(matrix.width, 1, kLineElements);
  addDimension(matrix.lines, matrix.lineStride, lines);
  if (matrix.batches > 1)
    addDimension(matrix.batches, matrix.batchStride, 1);
  return map;
}

Values hopper::getPosition(const GlobalMatrix &matrix, Int batch, Int line,
                           Int element) {
  Values position{element, line};
  if (matrix.batches > 1)
    position.push_back(batch);
  return position;
}

Int Instructions::getWarpgroupIndex() {
  return emit.wrap(NVVM::ShflOp::create(
      emit, emit.getI32Type(), emit.getI32(-1),
      emit.getThreadIndex() / kWarpgroupThreads, emit.getI32(0),
      emit.getI32(31), NVVM::ShflKind::idx, UnitAttr()));
}

void Instructions::setRegisterCount(unsigned count, bool isIncrease) {
  NVVM::SetMaxRegisterOp::create(emit, count,
                                 isIncrease
                                     ? NVVM::SetMaxRegisterAction::increase
                                     : NVVM::SetMaxRegisterAction::decrease);
}

void Instructions::syncBlock() { NVVM::Barrier0Op::create(emit); }

void Instructions::syncWarpgroups(Int barrier, int64_t count) {
  NVVM::BarrierOp::create(emit, Type(), barrier,
                          emit.getI32(count * kWarpgroupThreads),
                          NVVM::BarrierReductionAttr(), Value());
}

void Instructions::signalWarpgroups(Int barrier, int64_t count) {
  NVVM::BarrierArriveOp::create(emit, barrier,
                                emit.getI32(count * kWarpgroupThreads));
}

void Instructions::syncCluster() {
  NVVM::ClusterArriveRelaxedOp::create(emit, UnitAttr());
  NVVM::ClusterWaitOp::create(emit, UnitAttr());
}

void Instructions::initBarrier(Int barrier, int64_t arrivals) {
  NVVM::MBarrierInitOp::create(emit, getAddress(barrier), emit.getI32(arrivals),
                               Value());
}

void Instructions::publishBarriers() {
  NVVM::FenceMbarrierInitOp::create(emit);
}

void Instructions::waitBarrier(Int barrier, Int parity) {
  constexpr int64_t kSuspendNanoseconds = 10'000'000;
  NVVM::MBarrierTryWaitParityOp::create(emit, getAddress(barrier), parity,
                                        emit.getI32(kSuspendNanoseconds));
}

void Instructions::arrive(Int barrier) {
  NVVM::MBarrierArriveOp::create(emit, Type(), getAddress(barrier), Value());
}

void Instructions::arriveInBlock(Int barrier, Int rank) {
  Value remote = NVVM::MapaOp::create(
      emit, LLVM::LLVMPointerType::get(emit.getContext(), kClusterSpace),
      getAddress(barrier), rank);
  NVVM::MBarrierArriveOp::create(emit, Type(), remote, Value());
}

void Instructions::arriveExpecting(Int barrier, int64_t bytes) {
  NVVM::MBarrierArriveExpectTxOp::create(
      emit, Type(), getAddress(barrier), emit.getI32(bytes),
      NVVM::MemScopeKind::CTA, /*relaxed=*/false, Value());
}

void Instructions::arriveAfterCopies(Int barrier) {
  NVVM::CpAsyncMBarrierArriveOp::create(emit, getAddress(barrier),
                                        /*noinc=*/true);
}

void Instructions::waitForCopies() {
  NVVM::CpAsyncCommitGroupOp::create(emit);
  NVVM::CpAsyncWaitGroupOp::create(emit, 0);
}

void Instructions::prefetchTensorMap(Value map) {
  NVVM::PrefetchOp::create(emit, NVVM::PrefetchCacheLevelAttr(),
                           NVVM::CacheEvictionPriorityAttr(), map, Value(),
                           /*tensormap=*/true);
}

void Instructions::loadBox(Int to, Value map, ValueRange position, Int barrier,
                           int64_t blocks) {
  Value destination = LLVM::AddrSpaceCastOp::create(
      emit, LLVM::LLVMPointerType::get(emit.getContext(), kClusterSpace),
      getAddress(to));
  Value mask;
  if (blocks > 1)
    mask = emit.getInt((1 << blocks) - 1, emit.getI16Type());
  NVVM::CpAsyncBulkTensorGlobalToSharedClusterOp::create(
      emit, destination, map, position, getAddress(barrier), ValueRange(), mask,
      Value(), NVVM::TMALoadMode::TILE, /*isCTAOnly=*/false,
      NVVM::CTAGroupKindAttr(), Value());
}

void Instructions::storeBox(Value map, Int from, ValueRange position) {
  NVVM::CpAsyncBulkTensorSharedCTAToGlobalOp::create(
      emit, map, getAddress(from), position, Value(), NVVM::TMAStoreMode::TILE,
      Value());
  NVVM::CpAsyncBulkCommitGroupOp::create(emit);
}

void Instructions::waitForStores(unsigned pending) {
  NVVM::CpAsyncBulkWaitGroupOp::create(emit, pending, emit.getUnitAttr());
}

void Instructions::storeMatrices(Int line, ArrayRef<Value> elements) {
  Values words = emit.packWords(elements);
  NVVM::StMatrixOp::create(
      emit, getAddress(line), words, NVVM::MMALayout::row,
      NVVM::LdStMatrixShapeAttr::get(emit.getContext(), 8, 8),
      NVVM::LdStMatrixEltType::B16);
}

void Instructions::publishToAsyncProxy() {
  NVVM::FenceProxyOp::create(
      emit, NVVM::ProxyKind::async_shared,
      NVVM::SharedSpaceAttr::get(emit.getContext(),
                                 NVVM::SharedSpace::shared_cta));
}

MatrixDescriptor Instructions::describe(Int start, bool isKMajor,
                                        int64_t depth) {
  // The fields: the address; the step to the next 64 rows, if lines run along
  // the rows; the step to the next eight lines; and the 128-byte swizzle.
  int64_t fields = (depth * kLineBytes / kDescriptorUnit) << 16 |
                   (kSwizzleBytes / kDescriptorUnit) << 32 | int64_t{1} << 62;
  Int base = emit.wrap(LLVM::PtrToIntOp::create(emit, emit.getI32Type(),
                                                getAddress(emit.getI32(0))));
  Int address = ((base + start) & 0x3ffff) / kDescriptorUnit;
  return {address.to(emit.getI64Type()) | fields, isKMajor};
}

MatrixDescriptor MatrixDescriptor::moveBy(Int bytes) const {
  return {bits + (bytes / kDescriptorUnit).to(Value(bits).getType()), isKMajor};
}

MatrixDescriptor MatrixDescriptor::advance(int64_t steps) const {
  int64_t bytes = kWgmmaK * (isKMajor ? 2 : kLineBytes);
  return {bits + steps * bytes / kDescriptorUnit, isKMajor};
}

static int64_t countRegisters(Value accumulator) {
  return std::ssize(
      cast<LLVM::LLVMStructType>(accumulator.getType()).getBody());
}

/// Runs `text`, whose first operands are the registers of the accumulator that
/// it gives. `constraints` are those of the `inputs`.
static Value define(Emitter &emit, int64_t registers, StringRef text,
                    ValueRange inputs = {}, StringRef constraints = "") {
  Type type = LLVM::LLVMStructType::getLiteral(
      emit.getContext(), SmallVector<Type>(registers, emit.getF32Type()));
  std::string outputs =
      llvm::join(SmallVector<StringRef>(registers, "=f"), ",");
  return LLVM::InlineAsmOp::create(
             emit, type, inputs, text, outputs + constraints.str(),
             /*has_side_effects=*/true, /*is_align_stack=*/false,
             LLVM::TailCallKind::None, LLVM::AsmDialectAttr(), ArrayAttr())
      .getRes();
}

/// With LLVM's undef, ptxas keeps the tile before alive, and spills. Copies of
/// a register that nothing writes end that life, and cost no instruction.
Value Instructions::makeAccumulator(int64_t columns) {
  std::string text = "{ .reg .b32 unset;\n";
  for (int64_t index = 0; index < columns / 2; ++index)
    text += llvm::formatv("mov.b32 ${0}, unset;\n", index);
  return define(emit, columns / 2, text + "}");
}

Value Instructions::makeZeroAccumulator(int64_t columns) {
  std::string text;
  for (int64_t index = 0; index < columns / 2; ++index)
    text += llvm::formatv("mov.b32 ${0}, 0;\n", index);
  return define(emit, columns / 2, text);
}

void Instructions::beginMultiplies() {
  NVVM::WgmmaFenceAlignedOp::create(emit);
}

void Instructions::commitMultiplies() {
  NVVM::WgmmaGroupSyncAlignedOp::create(emit);
}

void Instructions::waitForMultiplies(unsigned pending) {
  NVVM::WgmmaWaitGroupSyncOp::create(emit, pending);
}

Values Instructions::getSums(Value accumulator) {
  Values sums;
  for (int64_t index = 0; index < countRegisters(accumulator); ++index)
    sums.push_back(LLVM::ExtractValueOp::create(emit, accumulator, index));
  return sums;
}

Value Instructions::update(Value accumulator, StringRef text,
                           ValueRange operands, StringRef constraints) {
  Values inputs = getSums(accumulator);
  llvm::append_range(inputs, operands);
  std::string ties;
  for (int64_t index = 0; index < countRegisters(accumulator); ++index)
    ties += "," + std::to_string(index);
  return define(emit, countRegisters(accumulator), text, inputs,
                ties + constraints.str());
}

Value Instructions::pin(Value accumulator) {
  return update(accumulator, "", {}, "");
}

/// Spells `count` operands of inline assembly as a vector.
static std::string listOperands(int64_t first, int64_t count) {
  auto names =
      llvm::map_to_vector(llvm::seq(first, first + count), [](int64_t index) {
        return "$" + std::to_string(index);
      });
  return "{" + llvm::join(names, ", ") + "}";
}

/// Upstream's op takes no factor from registers, and `adds` only as a constant.
/// It also names the accumulator's registers to LLVM once for each term, which
/// is most of the time to compile.
Value Instructions::multiply(ArrayRef<Term> terms, Type elementType,
                             Value accumulator, Int adds) {
  int64_t count = countRegisters(accumulator);
  Values operands;
  std::string constraints, text;
  auto pass = [&](Value operand, StringRef constraint) {
    operands.push_back(operand);
    constraints += ("," + constraint).str();
    return "$" + std::to_string(2 * count + std::ssize(operands) - 1);
  };
  for (const Term &term : terms) {
    std::string lhs, transposes = term.rhs.isKMajor ? "0" : "1";
    if (const auto *matrix = std::get_if<MatrixDescriptor>(&term.lhs)) {
      lhs = pass(matrix->bits, "l");
      transposes.insert(0, matrix->isKMajor ? "0, " : "1, ");
    } else {
      lhs = listOperands(2 * count + std::ssize(operands), 4);
      for (Value word : std::get<ValueRange>(term.lhs))
        pass(word, "r");
    }
    std::string rhs = pass(term.rhs.bits, "l");
    std::string keeps = text.empty() ? pass(adds, "b") : "1";
    text += llvm::formatv("wgmma.mma_async.sync.aligned.m64n{0}k16.f32.{1}.{1} "
                          "{2}, {3}, {4}, {5}, 1, 1, {6};\n",
                          2 * count, elementType.isBF16() ? "bf16" : "f16",
                          listOperands(0, count), lhs, rhs, keeps, transposes);
  }
  return update(accumulator, text, operands, constraints);
}
