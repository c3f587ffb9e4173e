//===- WarpMultiplier.cpp - One warp's ldmatrix and mma -------------------===//

#include "lib/CodeGen/Generators/Matmul/MmaSync/WarpMultiplier.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::matmul;

using NVVM::MMALayout;
using NVVM::MMATypes;

int64_t WarpMultiplier::countParts() const {
  return rhsPlan.layout.depth * getByteSize(lhsPlan.layout.type) / kMmaKBytes;
}

/// One ldmatrix reads 16 sides by a part's depth, as four matrices of 8 sides
/// and 16 bytes. Each lane gives the address of one line of one of them.
void WarpMultiplier::loadFactor(const LoadPlan &plan, Int tile, int64_t part,
                                Values &fragments) {
  const SharedLayout &layout = plan.layout;
  bool isLhs = plan.factor.isLhs;
  int64_t half = getPieceElements(layout.type);
  Int lane = emit.getThreadIndex() % kWarpThreads;
  // The left factor's registers go down the rows first, the right's along the
  // depth.
  Int side = (isLhs ? share.row : share.column) +
             (isLhs ? lane / 8 % 2 : lane / 16) * 8;
  Int step = (isLhs ? lane / 16 : lane / 8 % 2) * half;
  Int &line = layout.isKMajor ? side : step;
  line = line + lane % 8;

  auto type = LLVM::LLVMStructType::getLiteral(
      emit.getContext(), SmallVector<Type>(4, emit.getI32Type()));
  for (int64_t first = 0; first < (isLhs ? share.rows : share.columns);
       first += 16) {
    Value matrices = NVVM::LdMatrixOp::create(
        emit, type,
        shared.getAddress(tile +
                          layout.getOffset(side, step, first, 2 * half * part)),
        4, layout.isKMajor ? MMALayout::row : MMALayout::col,
        NVVM::LdStMatrixShapeAttr::get(emit.getContext(), 8, 8),
        NVVM::LdStMatrixEltType::B16);
    for (int64_t index = 0; index < 4; ++index)
      fragments.push_back(LLVM::ExtractValueOp::create(emit, matrices, index));
  }
}

Values WarpMultiplier::loadFragments(Int lhs, Int rhs, int64_t part) {
  Values fragments;
  loadFactor(lhsPlan, lhs, part, fragments);
  loadFactor(rhsPlan, rhs, part, fragments);
  return fragments;
}

Value WarpMultiplier::toOperand(Value word) {
  Type type = lhsPlan.layout.type;
  if (type.isF16())
    return LLVM::BitcastOp::create(emit, VectorType::get(2, type), word);
  // The tensor cores would cut the last bits off, which biases a long sum.
  if (type.isF32())
    return NVVM::ConvertFloatToTF32Op::create(
        emit, word.getType(), LLVM::BitcastOp::create(emit, type, word),
        NVVM::FPRoundingMode::RNA);
  return word;
}

static MMATypes getMmaType(const Factor &factor) {
  if (factor.type.isInteger())
    return factor.isUnsigned ? MMATypes::u8 : MMATypes::s8;
  if (factor.type.isF32())
    return MMATypes::tf32;
  return factor.type.isF16() ? MMATypes::f16 : MMATypes::bf16;
}

Values WarpMultiplier::multiply(ValueRange fragments, ValueRange sums) {
  Values operands = llvm::map_to_vector(
      fragments, [&](Value word) { return toOperand(word); });
  int64_t strips = share.rows / 16, groups = share.columns / 8;
  ValueRange lhs = ValueRange(operands).take_front(4 * strips),
             rhs = ValueRange(operands).drop_front(4 * strips);
  Type sumType = sums.front().getType();
  auto type = LLVM::LLVMStructType::getLiteral(emit.getContext(),
                                               SmallVector<Type>(4, sumType));
  std::optional<NVVM::MMAIntOverflow> overflow;
  if (sumType.isInteger())
    overflow = NVVM::MMAIntOverflow::wrapped;

  Values next = sums;
  for (int64_t strip = 0; strip < strips; ++strip)
    for (int64_t turn = 0; turn < groups; ++turn) {
      // Going back and forth keeps one operand from each instruction to the
      // next.
      int64_t group = strip % 2 ? groups - 1 - turn : turn;
      int64_t first = 4 * (strip * groups + group);
      Value result = NVVM::MmaOp::create(
          emit, type, lhs.slice(4 * strip, 4), rhs.slice(2 * group, 2),
          sums.slice(first, 4),
          {16, 8, kMmaKBytes / getByteSize(lhsPlan.layout.type)}, std::nullopt,
          overflow,
          std::array{getMmaType(lhsPlan.factor), getMmaType(rhsPlan.factor)},
          std::array{MMALayout::row, MMALayout::col});
      for (int64_t index = 0; index < 4; ++index)
        next[first + index] = LLVM::ExtractValueOp::create(emit, result, index);
    }
  return next;
}
