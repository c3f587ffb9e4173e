//===- WarpMma.cpp - One warp's ldmatrix and mma.sync ---------------------===//

#include "lib/CodeGen/NVGPU/TiledMma.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;

using NVVM::MMALayout;
using NVVM::MMATypes;

/// One mma.sync computes a strip's rows by this many columns.
constexpr int64_t kMmaColumns = 8;

RegisterTile WarpMma::getZeros() const {
  Type sum = types.element.isInteger() ? emit.getI32Type()
                                       : getWorkingType(types.element);
  return RegisterTile::splat(
      emit,
      RegisterLayout::getAccumulator(share.rows / kStripRows, share.columns),
      emit.getZero(sum));
}

/// One ldmatrix reads 16 of MN by a fragment's K, as four matrices of eight
/// pieces. Each lane gives the address of one piece, and receives a word of
/// each matrix. A's matrices go along M first, and B's along K.
RegisterTile WarpMma::loadFragment(const SharedTile &tile, int64_t k,
                                   bool isA) const {
  int64_t half = getFragmentK() / 2;
  Int lane = emit.getThreadIndex() % kWarpThreads;
  Int laneMN =
      (isA ? share.row : share.column) + (isA ? lane / 8 % 2 : lane / 16) * 8;
  Int laneK = (isA ? lane / 16 : lane / 8 % 2) * half;
  Int &line = tile.layout.isKMajor ? laneMN : laneK;
  line = line + lane % 8;

  auto type = LLVM::LLVMStructType::getLiteral(
      emit.getContext(), SmallVector<Type>(4, emit.getI32Type()));
  RegisterLayout layout{isA ? share.rows : share.columns, getFragmentK()};
  Values words;
  for (int64_t mn = 0; mn < layout.rows; mn += 16) {
    Value matrices = NVVM::LdMatrixOp::create(
        emit, type,
        tile.memory.getAddress(tile.getOffset(laneMN, laneK, mn, k)), 4,
        tile.layout.isKMajor ? MMALayout::row : MMALayout::col,
        NVVM::LdStMatrixShapeAttr::get(emit.getContext(), 8, 8),
        NVVM::LdStMatrixEltType::B16);
    for (int64_t index = 0; index < 4; ++index) {
      int64_t down = isA ? index % 2 : index / 2,
              along = isA ? index / 2 : index % 2;
      layout.offsets.push_back({mn + 8 * down, half * along});
      words.push_back(LLVM::ExtractValueOp::create(emit, matrices, index));
    }
  }
  return {emit, layout, words};
}

/// ldmatrix cannot transpose words. A lane's two elements are neighbours along
/// K, and not four apart, since those of an accumulator are.
RegisterTile WarpMma::loadTf32Fragment(const SharedTile &b, int64_t k) const {
  assert(!b.layout.isKMajor && "the lanes would read the same banks");
  Int lane = emit.getThreadIndex() % kWarpThreads;
  RegisterTile fragment(emit, {share.columns, getFragmentK()}, {});
  for (int64_t n = 0; n < share.columns; n += kMmaColumns)
    for (int64_t next : {0, 1}) {
      fragment.layout.offsets.push_back({n, next});
      fragment.registers.append(b.memory.load(
          b.getOffset(share.column + lane / 4, lane % 4 * 2, n, k + next),
          emit.getI32Type(), 1));
    }
  return fragment;
}

/// A lane has one element of every eighth row of A, or column of B.
RegisterTile WarpMma::loadF64Fragment(const SharedTile &tile, int64_t k,
                                      bool isA) const {
  Int lane = emit.getThreadIndex() % kWarpThreads;
  RegisterTile fragment(emit,
                        {isA ? share.rows : share.columns, getFragmentK()}, {});
  for (int64_t mn = 0; mn < fragment.layout.rows; mn += 8) {
    fragment.layout.offsets.push_back({mn, 0});
    fragment.registers.push_back(tile.memory.loadScalar(
        tile.getOffset((isA ? share.row : share.column) + lane / 4, lane % 4,
                       mn, k),
        types.element));
  }
  return fragment;
}

Fragments WarpMma::load(const SharedTile &a, const SharedTile &b,
                        int64_t k) const {
  if (types.element.isF64())
    return {loadF64Fragment(a, k, /*isA=*/true),
            loadF64Fragment(b, k, /*isA=*/false)};
  return {loadFragment(a, k, /*isA=*/true), loadFragment(b, k, /*isA=*/false)};
}

/// Gives the words of a fragment the type that upstream's op asks for.
static RegisterTile castWords(const RegisterTile &fragment, Type type) {
  Emitter &emit = fragment.getEmitter();
  return fragment.map([&](Value word) -> Value {
    if (type.isF16())
      return LLVM::BitcastOp::create(emit, VectorType::get(2, type), word);
    // The tensor cores would cut the last bits off, which biases a long sum.
    if (type.isF32())
      return NVVM::ConvertFloatToTF32Op::create(
          emit, word.getType(), LLVM::BitcastOp::create(emit, type, word),
          NVVM::FPRoundingMode::RNA);
    return word;
  });
}

static MMATypes getMmaType(Type type, bool isUnsigned) {
  if (type.isInteger())
    return isUnsigned ? MMATypes::u8 : MMATypes::s8;
  if (type.isF32())
    return MMATypes::tf32;
  return type.isF16() ? MMATypes::f16 : MMATypes::bf16;
}

/// Emits one instruction.
static RegisterTile emitMma(const RegisterTile &a, const RegisterTile &b,
                            RegisterTile c, const WarpMma::Types &types) {
  Emitter &emit = c.getEmitter();
  auto type = LLVM::LLVMStructType::getLiteral(
      emit.getContext(), SmallVector<Type>(4, c.registers.front().getType()));
  std::optional<NVVM::MMAIntOverflow> overflow;
  if (types.element.isInteger())
    overflow = NVVM::MMAIntOverflow::wrapped;
  Value result;
  // Upstream's op has only a smaller shape for f64.
  if (types.element.isF64())
    result =
        LLVM::CallIntrinsicOp::create(
            emit, type, emit.getStringAttr("llvm.nvvm.mma.m16n8k4.row.col.f64"),
            llvm::to_vector(llvm::concat<const Value>(a.registers, b.registers,
                                                      c.registers)))
            .getResult(0);
  else
    result = NVVM::MmaOp::create(
        emit, type, a.registers, b.registers, c.registers,
        {kStripRows, kMmaColumns, a.layout.columns}, std::nullopt, overflow,
        std::array{getMmaType(types.element, types.isAUnsigned),
                   getMmaType(types.element, types.isBUnsigned)},
        std::array{MMALayout::row, MMALayout::col});
  for (int64_t index = 0; index < 4; ++index)
    c.registers[index] = LLVM::ExtractValueOp::create(emit, result, index);
  return c;
}

RegisterTile WarpMma::multiply(const Fragments &fragments,
                               RegisterTile c) const {
  RegisterTile a = castWords(fragments.a, types.element),
               b = castWords(fragments.b, types.element);
  for (int64_t m = 0; m < share.rows; m += kStripRows)
    for (int64_t done = 0; done < share.columns; done += kMmaColumns) {
      // Going back and forth keeps one operand from each instruction to the
      // next.
      int64_t n =
          m / kStripRows % 2 ? share.columns - kMmaColumns - done : done;
      c.setSlice({m, n},
                 emitMma(a.sliceRows(m, kStripRows),
                         b.sliceRows(n, kMmaColumns),
                         c.slice({m, n}, kStripRows, kMmaColumns), types));
    }
  return c;
}

RegisterTile WarpMma::multiply(const SharedTile &a, const SharedTile &b,
                               RegisterTile c) const {
  for (int64_t k = 0; k < b.layout.sizeK; k += getFragmentK())
    c = multiply(load(a, b, k), c);
  return c;
}

RegisterTile WarpMma::multiply(const RegisterTile &a, const SharedTile &b,
                               RegisterTile c) const {
  for (int64_t k = 0; k < b.layout.sizeK; k += getFragmentK())
    c = multiply({a.sliceColumns(k, getFragmentK()),
                  types.element.isF32() ? loadTf32Fragment(b, k)
                                        : loadFragment(b, k, /*isA=*/false)},
                 c);
  return c;
}

ThreadOrigin autotune::getLaneOrigin(KernelFunction &function) {
  Int lane = function.emit.getThreadIndex() % kWarpThreads;
  return {function.addressing.addVariable(lane / 4, 8),
          function.addressing.addVariable(lane % 4, 4) * 2};
}

RegisterTile autotune::toOperandA(const RegisterTile &accumulator, Type type) {
  Emitter &emit = accumulator.getEmitter();
  RegisterTile a =
      accumulator.map([&](Value sum) { return emit.convertFloat(sum, type); });
  if (type.isF32())
    // Each four go down the rows first.
    for (size_t index = 1; index < a.registers.size(); index += 4) {
      std::swap(a.registers[index], a.registers[index + 1]);
      std::swap(a.layout.offsets[index], a.layout.offsets[index + 1]);
    }
  else
    a = a.packPairs();
  return a.map([&](Value word) -> Value {
    return LLVM::BitcastOp::create(emit, emit.getI32Type(), word);
  });
}
