//===- Inspection.cpp - Kernels that read a large array -------------------===//

#include "runtime/Tuner/Plan/Inspection.h"
#include "autotune/Tuning/CompileRequest.h"
#include "lib/CodeGen/Core/Emitter.h"

#include "mlir/AsmParser/AsmParser.h"

#include <set>

using namespace mlir;
using namespace autotune;
using namespace autotune::inspection;

using Predicate = arith::CmpFPredicate;

namespace {
class InspectionBuilder {
public:
  InspectionBuilder(gpu::GPUModuleOp module, ElementType element)
      : module(module), element(element), emit(module.getLoc(), module) {
    type = emit.getIntegerType(8 * getByteWidth(element));
  }

  void addFindDifference();
  void addSumSquares();

private:
  ValueRange beginFunction(StringRef name, TypeRange params);
  Value load(Value array, Int index);
  Value loadBound(Value bounds, Int index);
  Value widen(Value bits);
  Value getMagnitude(Value number);
  Int compare(Predicate predicate, Value a, Value b);
  Int isFinite(Value number);
  Int isClose(Value got, Value expected, Value tolerance, Value rms, Value own);

  gpu::GPUModuleOp module;
  ElementType element;
  Emitter emit;
  /// Elements are loaded as integers.
  Type type;
  Type pointer = LLVM::LLVMPointerType::get(emit.getContext());
  Type i64 = emit.getI64Type();
  FloatType f64 = emit.getF64Type();
};
} // namespace

ValueRange InspectionBuilder::beginFunction(StringRef name, TypeRange params) {
  emit.setInsertionPointToEnd(module.getBody());
  auto function =
      gpu::GPUFuncOp::create(emit, name, emit.getFunctionType(params, {}));
  function->setAttr(gpu::GPUDialect::getKernelFuncAttrName(),
                    emit.getUnitAttr());
  emit.setInsertionPointToEnd(&function.front());
  emit.setInsertionPoint(gpu::ReturnOp::create(emit));
  return function.getArguments();
}

Value InspectionBuilder::load(Value array, Int index) {
  return LLVM::LoadOp::create(emit, type, emit.advance(array, type, index));
}

Value InspectionBuilder::widen(Value bits) {
  Type real = parseType(getName(element), emit.getContext());
  Value number = arith::BitcastOp::create(
      emit, real,
      emit.wrap(bits).to(emit.getIntegerType(real.getIntOrFloatBitWidth())));
  if (real.getIntOrFloatBitWidth() < 32)
    number = emit.convertFloat(number, emit.getF32Type());
  return emit.convertFloat(number, f64);
}

/// `math.absf` would link libdevice.
Value InspectionBuilder::getMagnitude(Value number) {
  return LLVM::CallIntrinsicOp::create(emit, f64,
                                       emit.getStringAttr("llvm.fabs"), number)
      .getResult(0);
}

Int InspectionBuilder::compare(Predicate predicate, Value a, Value b) {
  return emit.wrap(arith::CmpFOp::create(emit, predicate, a, b));
}

Int InspectionBuilder::isFinite(Value number) {
  return compare(Predicate::OLT, getMagnitude(number),
                 arith::ConstantFloatOp::create(
                     emit, f64, APFloat::getInf(APFloat::IEEEdouble())));
}

/// For numbers whose bits differ.
Int InspectionBuilder::isClose(Value got, Value expected, Value tolerance,
                               Value rms, Value own) {
  Value error = getMagnitude(arith::SubFOp::create(emit, got, expected));
  Value shared = arith::MulFOp::create(
      emit, tolerance,
      arith::AddFOp::create(emit, getMagnitude(expected), rms));
  return (isFinite(expected) & (compare(Predicate::OLE, error, shared) |
                                compare(Predicate::OLE, error, own))) |
         isFinite(own).equals(0) |
         (compare(Predicate::UNO, got, got) &
          compare(Predicate::UNO, expected, expected));
}

/// Zero if there is no array of bounds.
Value InspectionBuilder::loadBound(Value bounds, Int index) {
  Int isThere = emit.wrap(LLVM::PtrToIntOp::create(emit, i64, bounds)).min(1);
  return emit
      .choose(isThere, 2, f64,
              [&](int64_t hasBounds) -> Values {
                Type f32 = emit.getF32Type();
                return {hasBounds ? emit.convertFloat(
                                        LLVM::LoadOp::create(
                                            emit, f32,
                                            emit.advance(bounds, f32, index)),
                                        f64)
                                  : emit.getZero(f64)};
              })
      .front();
}

void InspectionBuilder::addFindDifference() {
  ValueRange params =
      beginFunction(getDifferenceEntry(element),
                    {pointer, i64, pointer, i64, f64, f64, pointer, pointer});
  Value actual = params[0], pattern = params[2], flag = params[6];
  Int count = emit.wrap(params[1]), period = emit.wrap(params[3]);
  Int first =
      emit.getBlockIndex().to(i64) * kThreads + emit.getThreadIndex().to(i64);
  auto raise = [&] { LLVM::StoreOp::create(emit, emit.getI32(1), flag); };
  emit.when(first < period, [&] {
    Value expected = load(pattern, first);
    emit.setInsertionPointToStart(
        scf::ForOp::create(emit, first, count, period).getBody());
    Block *body = emit.getInsertionBlock();
    Value got = load(actual, emit.wrap(body->getArgument(0)));
    emit.when(emit.wrap(got).equals(emit.wrap(expected)).equals(0), [&] {
      if (!isFloat(element))
        return raise();
      emit.when(isClose(widen(got), widen(expected), params[4], params[5],
                        loadBound(params[7], first))
                    .equals(0),
                raise);
    });
    emit.setInsertionPointAfter(body->getParentOp());
  });
}

void InspectionBuilder::addSumSquares() {
  ValueRange params =
      beginFunction(getSquaresEntry(element), {pointer, i64, pointer});
  Int block = emit.getBlockIndex().to(i64);
  Int thread = emit.getThreadIndex().to(i64);
  Int begin = block * kSummedPerBlock;
  Value zero = emit.getZero(f64);
  Value one = arith::ConstantFloatOp::create(emit, f64, APFloat(1.0));
  Values totals = emit.loop(
      begin + thread, (begin + kSummedPerBlock).min(emit.wrap(params[1])),
      kThreads, {zero, zero},
      [&](Int index, ValueRange sums) -> Values {
        Value number = widen(load(params[0], index));
        Int counts = isFinite(number);
        auto add = [&](Value sum, Value term) -> Value {
          return arith::AddFOp::create(emit, sum,
                                       emit.select(counts, term, zero));
        };
        return {add(sums[0], one),
                add(sums[1], arith::MulFOp::create(emit, number, number))};
      },
      Emitter::Unroll::Never);
  for (auto [position, total] : llvm::enumerate(totals))
    LLVM::StoreOp::create(
        emit, total,
        emit.advance(params[2], f64,
                     (block * kThreads + thread) * 2 + int64_t(position)));
}

void autotune::addInspection(gpu::GPUModuleOp module,
                             const Signature &signature) {
  std::set<ElementType> compared, summed;
  for (const Operand &operand :
       llvm::make_filter_range(signature.operands, isLarge)) {
    compared.insert(operand.type);
    if (operand.isWritten() && isFloat(operand.type))
      summed.insert(operand.type);
    // The type of its bounds.
    if (operand.isWritten())
      summed.insert(ElementType::F32);
  }
  for (ElementType type : compared)
    InspectionBuilder(module, type).addFindDifference();
  for (ElementType type : summed)
    InspectionBuilder(module, type).addSumSquares();
}
