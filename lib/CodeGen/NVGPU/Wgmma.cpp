//===- Wgmma.cpp - Hopper's asynchronous products -------------------------===//

#include "lib/CodeGen/NVGPU/Wgmma.h"

#include "autotune/Dialect/Autotune.h"
#include "lib/CodeGen/NVGPU/Barriers.h"
#include "lib/CodeGen/NVGPU/TiledMma.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;

namespace {
/// Describes a slab of A, or all of B, in shared memory.
class Descriptor {
public:
  Descriptor(const SharedTile &tile, Int slab);
  /// Gives the bits for the wgmma that starts at `k`.
  Value at(int64_t k) const {
    return bits + (getOffset(0, k) / kPieceBytes).to(Value(bits).getType());
  }

private:
  Int getOffset(int64_t mn, int64_t k) const {
    Int zero = tile.getEmitter().getI32(0);
    return tile.layout.getOffset(zero, zero, mn, k);
  }

  const SharedTile &tile;
  Int bits;
};

/// The operands of one wgmma. A is a descriptor, or four registers.
struct Term {
  Values a;
  Value b;
};
using Terms = SmallVector<Term, 4>;
} // namespace

Descriptor::Descriptor(const SharedTile &tile, Int slab) : tile(tile) {
  Emitter &emit = tile.getEmitter();
  Int start = tile.start + slab * getOffset(kSlabRows, 0);
  Int base = emit.wrap(LLVM::PtrToIntOp::create(
      emit, emit.getI32Type(), tile.memory.getAddress(emit.getI32(0))));
  // After the address come the distance to the next panel of an MN-major tile,
  // the distance to the next eight lines, and the width of the swizzle.
  int64_t pitch = tile.layout.panelBytes;
  uint64_t fields = (tile.layout.sizeK * kLineBytes / kPieceBytes) << 16 |
                    (kSwizzleLines * pitch / kPieceBytes) << 32 |
                    uint64_t{llvm::Log2_64(2 * kLineBytes / pitch)} << 62;
  bits = (((base + start) & 0x3ffff) / kPieceBytes).to(emit.getI64Type()) |
         static_cast<int64_t>(fields);
}

static Type getSlabType(Type sum, int64_t registers) {
  return LLVM::LLVMStructType::getLiteral(sum.getContext(),
                                          SmallVector<Type>(registers, sum));
}

static int64_t countRegisters(Value slab) {
  return std::ssize(cast<LLVM::LLVMStructType>(slab.getType()).getBody());
}

static Values unpackSlab(Emitter &emit, Value slab) {
  Values sums;
  for (int64_t index = 0; index < countRegisters(slab); ++index)
    sums.push_back(LLVM::ExtractValueOp::create(emit, slab, index));
  return sums;
}

/// Runs `text`, whose first operands are the registers of the slab that it
/// gives. `constraints` are those of the `inputs`.
static Value define(Emitter &emit, Type slab, StringRef text,
                    ValueRange inputs = {}, StringRef constraints = "") {
  ArrayRef<Type> sums = cast<LLVM::LLVMStructType>(slab).getBody();
  std::string outputs = llvm::join(
      SmallVector<StringRef>(sums.size(), sums[0].isF32() ? "=f" : "=r"), ",");
  return LLVM::InlineAsmOp::create(
             emit, slab, inputs, text, outputs + constraints.str(),
             /*has_side_effects=*/true, /*is_align_stack=*/false,
             LLVM::TailCallKind::None, LLVM::AsmDialectAttr(), ArrayAttr())
      .getRes();
}

/// Runs `text` on the slab's registers in place, and on more operands.
static Value update(Emitter &emit, Value slab, StringRef text,
                    ValueRange operands = {}, StringRef constraints = "") {
  Values inputs = unpackSlab(emit, slab);
  llvm::append_range(inputs, operands);
  std::string ties;
  for (int64_t index = 0; index < countRegisters(slab); ++index)
    ties += "," + std::to_string(index);
  return define(emit, slab.getType(), text, inputs, ties + constraints.str());
}

static std::string fillRegisters(int64_t count, StringRef source) {
  std::string text;
  for (int64_t index = 0; index < count; ++index)
    text += llvm::formatv("mov.b32 ${0}, {1};\n", index, source);
  return text;
}

/// With LLVM's undef, ptxas keeps the tile before alive, and spills. Copies of
/// a register that nothing writes end that life, and cost no instruction.
WgmmaTile WgmmaTile::getUndefined(Emitter &emit, int64_t slabs,
                                  int64_t columns) {
  WgmmaTile tile(emit, columns);
  std::string text =
      "{ .reg .b32 unset;\n" + fillRegisters(columns / 2, "unset") + "}";
  for (int64_t slab = 0; slab < slabs; ++slab)
    tile.registers.push_back(
        define(emit, getSlabType(emit.getF32Type(), columns / 2), text));
  return tile;
}

WgmmaTile WgmmaTile::getZeros(Emitter &emit, int64_t slabs, int64_t columns,
                              Type sum) {
  WgmmaTile tile(emit, columns);
  for (int64_t slab = 0; slab < slabs; ++slab)
    tile.registers.push_back(define(emit, getSlabType(sum, columns / 2),
                                    fillRegisters(columns / 2, "0")));
  return tile;
}

WgmmaTile::WgmmaTile(const RegisterTile &sums)
    : WgmmaTile(
          getUndefined(sums.getEmitter(),
                       llvm::divideCeilSigned(sums.layout.rows, kSlabRows),
                       sums.layout.columns)) {
  const Value *next = sums.registers.begin();
  for (Value &slab : registers)
    for (int64_t index = 0; index < columns / 2; ++index)
      slab = LLVM::InsertValueOp::create(emit, slab, *next++, index);
  pin();
}

/// Keeps LLVM from moving uses of the registers across this point. Without it,
/// ptxas serializes the wgmmas.
void WgmmaTile::pin() {
  for (Value &slab : registers)
    slab = update(emit, slab, "");
}

/// Spells `count` operands of inline assembly as a vector.
static std::string listOperands(int64_t first, int64_t count) {
  auto names =
      llvm::map_to_vector(llvm::seq(first, first + count), [](int64_t index) {
        return "$" + std::to_string(index);
      });
  return "{" + llvm::join(names, ", ") + "}";
}

/// Upstream's op takes no A from registers, and `accumulates` only as a
/// constant. It also names the slab's registers to LLVM once for each term,
/// which is most of the time to compile.
static Value multiplySlab(Emitter &emit, Value slab, const Terms &terms,
                          StringRef types, StringRef options, Int accumulates) {
  int64_t count = countRegisters(slab);
  Values operands;
  std::string constraints, text;
  auto pass = [&](ValueRange values, StringRef constraint) {
    int64_t first = 2 * count + std::ssize(operands);
    for (Value value : values) {
      operands.push_back(value);
      constraints += ("," + constraint).str();
    }
    return values.size() == 1 ? "$" + std::to_string(first)
                              : listOperands(first, std::ssize(values));
  };
  for (const Term &term : terms) {
    std::string a = pass(term.a, term.a.size() == 1 ? "l" : "r"),
                b = pass(term.b, "l");
    std::string keeps = text.empty() ? pass(Value(accumulates), "b") : "1";
    text += llvm::formatv(
        "wgmma.mma_async.sync.aligned.m64n{0}{1} {2}, {3}, {4}, {5}{6};\n",
        2 * count, types, listOperands(0, count), a, b, keeps, options);
  }
  return update(emit, slab, text, operands, constraints);
}

static void emitGroup(Emitter &emit, Values &slabs, ArrayRef<Terms> terms,
                      StringRef types, StringRef options, Int accumulates) {
  NVVM::WgmmaFenceAlignedOp::create(emit);
  for (auto [slab, own] : llvm::zip_equal(slabs, terms))
    slab = multiplySlab(emit, slab, own, types, options, accumulates);
  NVVM::WgmmaGroupSyncAlignedOp::create(emit);
}

std::string WgmmaTile::spellTypes(Type a, Type b) const {
  auto spell = [&](Type type) {
    if (type.isInteger())
      return isUnsigned ? "u8" : "s8";
    if (isMinifloat(type))
      return isa<Float8E5M2Type>(type) ? "e5m2" : "e4m3";
    return type.isF32() ? "tf32" : type.isBF16() ? "bf16" : "f16";
  };
  return llvm::formatv("k{0}.{1}.{2}.{3}", kMmaKBytes / getByteSize(b),
                       b.isInteger() ? "s32" : "f32", spell(a), spell(b));
}

/// Floats have a sign for each factor, and those of 16 bits may be transposed.
static std::string spellOptions(ArrayRef<SharedLayout> tiles) {
  Type type = tiles.back().type;
  std::string text = type.isInteger() ? "" : ", 1, 1";
  if (getByteSize(type) == 2)
    for (const SharedLayout &tile : tiles)
      text += tile.isKMajor ? ", 0" : ", 1";
  return text;
}

void WgmmaTile::multiplyAsync(const SharedTile &a, Int firstSlab,
                              const SharedTile &b, Int accumulates,
                              int64_t depth) {
  int64_t step = kMmaKBytes / getByteSize(b.layout.type);
  Descriptor right(b, emit.getI32(0));
  SmallVector<Terms, 2> terms(registers.size());
  for (int64_t slab = 0; slab < std::ssize(terms); ++slab) {
    Descriptor left(a, firstSlab + slab);
    for (int64_t k = 0; k < std::min(b.layout.sizeK, depth); k += step)
      terms[slab].push_back({{left.at(k)}, right.at(k)});
  }
  emitGroup(emit, registers, terms, spellTypes(a.layout.type, b.layout.type),
            spellOptions({a.layout, b.layout}), accumulates);
}

void WgmmaTile::multiplyAsync(const RegisterTile &a, const SharedTile &b,
                              Int accumulates) {
  int64_t step = kMmaKBytes / getByteSize(b.layout.type);
  Descriptor right(b, emit.getI32(0));
  SmallVector<Terms, 2> terms(registers.size());
  for (int64_t slab = 0; slab < std::ssize(terms); ++slab)
    for (int64_t k = 0; k < b.layout.sizeK; k += step)
      terms[slab].push_back(
          {a.slice({slab * kSlabRows, k}, kStripRows, step).registers,
           right.at(k)});
  emitGroup(emit, registers, terms, spellTypes(b.layout.type, b.layout.type),
            spellOptions(b.layout), accumulates);
}

/// Lane l holds rows l / 4 and the eighth after it, of the columns l % 4 and
/// the fourth after it. Half of the lanes read their two columns in the other
/// order, so that each load touches every bank once.
static Values loadTf32Fragment(const SharedTile &a, Int slabRow, int64_t k) {
  Emitter &emit = a.getEmitter();
  Int thread = emit.getThreadIndex() % kWarpgroupThreads,
      lane = thread % kWarpThreads;
  Int row = slabRow + thread / kWarpThreads * kStripRows + lane / 4,
      column = lane % 4 + lane / 16 * 4, isInOrder = lane < 16;
  Values fragment(4);
  for (int64_t below : {0, 1}) {
    auto load = [&](Int at) {
      return a.memory.loadScalar(a.getOffset(row, at, 8 * below, k),
                                 emit.getI32Type());
    };
    Value first = load(column), second = load(column ^ 4);
    fragment[below] = emit.select(isInOrder, first, second);
    fragment[below + 2] = emit.select(isInOrder, second, first);
  }
  return fragment;
}

void WgmmaTile::multiplyHalfAsync(const SharedTile &a, Int firstSlab,
                                  const SharedTile &b, Int accumulates,
                                  int64_t half) {
  int64_t step = kMmaKBytes / getByteSize(b.layout.type),
          depth = b.layout.sizeK / 2;
  Descriptor right(b, emit.getI32(0));
  SmallVector<Terms, 2> terms(registers.size());
  for (int64_t slab = 0; slab < std::ssize(terms); ++slab)
    for (int64_t k = half * depth; k < (half + 1) * depth; k += step)
      terms[slab].push_back(
          {loadTf32Fragment(a, (firstSlab + slab) * kSlabRows, k),
           right.at(k)});
  emitGroup(emit, registers, terms, spellTypes(a.layout.type, b.layout.type),
            spellOptions(b.layout), accumulates);
}

void autotune::waitForWgmmas(Emitter &emit, unsigned pending) {
  NVVM::WgmmaWaitGroupSyncOp::create(emit, pending);
}

void WgmmaTile::wait(unsigned pending) {
  waitForWgmmas(emit, pending);
  pin();
}

RegisterTile WgmmaTile::read() const {
  Values sums;
  for (Value slab : registers)
    sums.append(unpackSlab(emit, slab));
  return {
      emit,
      RegisterLayout::getAccumulator(std::ssize(registers), columns, kSlabRows),
      sums};
}

/// One stmatrix writes 16 columns. Each lane gives the address of one piece.
void autotune::storeSlab(const RegisterTile &strip, const SharedTile &slab) {
  Emitter &emit = slab.getEmitter();
  Int thread = emit.getThreadIndex() % kWarpgroupThreads,
      lane = thread % kWarpThreads;
  Int warp = thread / kWarpThreads;
  bool transposes = !slab.layout.isKMajor;
  for (int64_t column = 0; column < strip.layout.columns; column += 16) {
    Int line = transposes ? lane / 16 * 8 + lane % 8 + column
                          : warp * kStripRows + lane % 16;
    Int piece = transposes ? warp * 2 + lane / 8 % 2 : lane / 16 + column / 8;
    Int offset = slab.start + line * kLineBytes +
                 (piece ^ (line % kSwizzleLines)) * kPieceBytes;
    Values words = emit.packWords(strip.sliceColumns(column, 16).registers);
    NVVM::StMatrixOp::create(
        emit, slab.memory.getAddress(offset), words,
        transposes ? NVVM::MMALayout::col : NVVM::MMALayout::row,
        NVVM::LdStMatrixShapeAttr::get(emit.getContext(), 8, 8),
        NVVM::LdStMatrixEltType::B16);
  }
}
