//===- KernelCalls.cpp - Launching a kernel's winner ----------------------===//

#include "lib/HostLowering/KernelCalls.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/Fusible.h"
#include "autotune/Analysis/InPlace.h"
#include "autotune/Analysis/Sizes.h"
#include "autotune/Dialect/KernelAbi.h"
#include "lib/Analysis/ProgramSamples.h"
#include "lib/Analysis/Remarks.h"
#include "lib/CodeGen/Generators/InPlace/InPlace.h"

using namespace mlir;
using namespace autotune;

bool autotune::hasOverlappingOperands(CallOp call) {
  for (Value output : call.getOutputs())
    for (Value input : call.getInputs())
      if (isa<MemRefType>(input.getType()) &&
          getViewedBuffer(input) != getViewedBuffer(output) &&
          mayOverlap(input, output))
        return true;
  return false;
}

void autotune::launchMirrored(CallOp call, KernelOp kernel,
                              RuntimeCalls &runtime, DeviceMemory &memory) {
  constexpr int64_t kFields = 4;
  OpBuilder::InsertionGuard guard(runtime);
  Type pointer = runtime.getPointerType(), i64 = runtime.getI64Type();
  auto isMemRef = [](Value value) { return isa<MemRefType>(value.getType()); };
  SmallVector<Value> memrefs =
      llvm::filter_to_vector(call.getInputs(), isMemRef);
  runtime.setInsertionPointToStart(
      &call->getParentOfType<func::FuncOp>().front());
  Value ranges = LLVM::AllocaOp::create(
      runtime, pointer, i64, runtime.getI64(kFields * std::ssize(memrefs)));
  runtime.setInsertionPoint(call);
  auto getField = [&](int64_t index) -> Value {
    return LLVM::GEPOp::create(runtime, pointer, i64, ranges,
                               runtime.getI64(index));
  };
  int64_t field = 0;
  for (Value memref : memrefs)
    for (Value value :
         {runtime.getAddressAsInteger(memref), runtime.getSpanBytes(memref),
          runtime.getI64(llvm::is_contained(call.getOutputs(), memref)),
          runtime.getI64(0)})
      LLVM::StoreOp::create(runtime, value, getField(field++));
  SmallVector<Value> arguments{ranges, runtime.getI64(std::ssize(memrefs)),
                               memory.getStream()};
  Value mirror = runtime.call("mgpuMemMirror", pointer, arguments);

  SmallVector<Value> params;
  field = -1;
  for (Value input : call.getInputs()) {
    params.push_back(
        isMemRef(input)
            ? LLVM::LoadOp::create(runtime, pointer, getField(field += kFields))
            : input);
    if (isMemRef(input))
      params.append(getDynamicParameters(runtime, input));
  }
  launchWinner(call, kernel, params, runtime, memory);
  runtime.call("mgpuMemMirrorBack", Type(), arguments);
  runtime.release(mirror, memory.getStream());
}

namespace {
/// Writes the steps of one call's plan into the program.
class CallLauncher final : Launcher<Value> {
public:
  CallLauncher(CallOp call, KernelOp kernel, RuntimeCalls &runtime,
               DeviceMemory &memory)
      : call(call), kernel(kernel), runtime(runtime), memory(memory),
        emit(runtime.getLoc(), static_cast<OpBuilder &>(runtime)) {}

  void run(const Values &params);

private:
  std::string describe(unsigned operand, unsigned dim);
  void checkCasts();
  void bindSymbols();
  Int readOperand(unsigned operand, unsigned dim);
  IRMapping computePrologue(KernelOp variant);
  Int getSize();
  Int suitsLaunch(KernelOp variant);
  Int isInRange(KernelOp variant);
  Int choose(ArrayRef<KernelOp> variants);
  SmallVector<int64_t> getFootprint();

  Value evaluate(const Size &size) override {
    return size.evaluate<Int>(symbols, [&](int64_t constant) {
      return emit.getInt(constant, emit.getI64Type());
    });
  }
  Value addScratch(const Size &bytes) override;
  void zero(Value scratch, const Size &bytes) override {
    runtime.zero(scratch, evaluate(bytes), memory.getStream());
  }
  void multiply(const VendorProduct &product, const Values &buffers) override {
    runtime.multiply(product, buffers, memory.getStream());
  }
  void launch(BoundLaunch bound) override;

  CallOp call;
  KernelOp kernel;
  RuntimeCalls &runtime;
  DeviceMemory &memory;
  Emitter emit;
  SmallVector<Int> symbols;
  /// The kernel or variant whose plan is being followed.
  KernelOp current;
};
} // namespace

/// Returns a dimension of a memref, or the value of an integer.
Int CallLauncher::readOperand(unsigned operand, unsigned dim) {
  Value size = call->getOperand(operand);
  if (!size.getType().isIntOrIndex())
    size = emit.createOrFold<memref::DimOp>(size, dim);
  return emit.wrap(size).to(emit.getI64Type());
}

IRMapping CallLauncher::computePrologue(KernelOp variant) {
  return copyPrologue(runtime, variant, call.getInputs(),
                      variant.getWinnerAttr().getCandidate().getValue().knobs);
}

/// Returns what the variants' limits are limits of. It cannot overflow, and is
/// still past any limit if it is cut short.
Int CallLauncher::getSize() {
  auto multiply = [&](auto &&factors) {
    Int product = emit.getInt(1, emit.getI64Type());
    for (Int value : factors)
      product = product.min(INT32_MAX) * value.min(INT32_MAX);
    return product;
  };
  SmallVector<Int> working;
  for (auto [position, value] : llvm::enumerate(symbols))
    if (!isIdleSymbol(kernel, position))
      working.push_back(value.max(1));
  Int size = multiply(working);
  if (!kernel.getProgram())
    return size;
  for (auto [operand, type] : llvm::enumerate(kernel.getArgumentTypes())) {
    SmallVector<Int> factors;
    if (type.isIndex())
      factors.push_back(readOperand(operand, 0));
    else if (auto memref = dyn_cast<MemRefType>(type);
             memref && !getStaticSpan(memref))
      for (unsigned dim : llvm::seq(memref.getRank()))
        factors.push_back(readOperand(operand, dim));
    size = size.max(multiply(factors));
  }
  return size;
}

/// A user's knobs may be right only at some sizes. So the requirements must
/// hold, and a size must be as round as it was wherever they were checked.
Int CallLauncher::suitsLaunch(KernelOp variant) {
  Int all = emit.getInt(1, emit.getI1Type());
  IRMapping mapping = computePrologue(variant);
  for (auto rule : variant.getOps<RequireOp>())
    all = all & emit.wrap(mapping.lookup(rule.getCondition()));

  std::map<std::pair<unsigned, unsigned>, int64_t> bits;
  for (KernelOp each : kernel.getVariants())
    for (BlockArgument argument : each.getArguments())
      if (MemRefType type = getSampledType(argument))
        for (auto [dim, size] : llvm::enumerate(type.getShape()))
          bits[{argument.getArgNumber(), dim}] |= size;
      else if (argument.getType().isIntOrIndex())
        bits[{argument.getArgNumber(), 0}] |= getSample(argument).value_or(1);
  for (auto [place, seen] : bits)
    if (int64_t divisor = seen & -seen; divisor > 1)
      all = all & (readOperand(place.first, place.second) % divisor).equals(0);
  return all;
}

Int CallLauncher::isInRange(KernelOp variant) {
  if (isa_and_present<gpu::LaunchOp>(kernel.getProgram()))
    return suitsLaunch(variant);
  Int all = emit.getInt(1, emit.getI1Type());
  // What is left of each bound on a product. Dividing cannot overflow.
  std::map<size_t, Int> rooms;
  for (auto [value, symbol] : llvm::zip_equal(symbols, variant.getSymbols())) {
    all = both(all, (value >= symbol.getMin()) & (value < symbol.getMax() + 1) &
                        (value % symbol.getDivisor()).equals(0));
    if (DenseI64ArrayAttr products = symbol.getProducts())
      for (auto [product, limit] : llvm::enumerate(products.asArrayRef()))
        if (limit != 0) {
          Int &room =
              rooms.try_emplace(product, emit.getInt(limit, emit.getI64Type()))
                  .first->second;
          room = room / value.max(1);
        }
  }
  for (Int room : llvm::make_second_range(rooms))
    all = both(all, room >= 1);
  return all;
}

/// Returns the position of the variant to run, or their number for none.
Int CallLauncher::choose(ArrayRef<KernelOp> variants) {
  Type i64 = emit.getI64Type();
  auto select = [&](Int condition, Value a, Value b) {
    return emit.wrap(emit.select(condition, a, b));
  };
  Int size = getSize();
  auto getCycles = [](KernelOp variant) {
    return variant.getWinnerAttr().getLaunchPlan().cycles;
  };

  Int choice = emit.getInt(std::ssize(variants), i64),
      toBeat = emit.getInt(0, i64);
  for (int64_t position = std::ssize(variants); position-- > 0;) {
    KernelOp variant = variants[position];
    Int fits = isInRange(variant);
    if (auto limit = variant->getAttrOfType<IntegerAttr>(kLimitAttrName))
      fits = fits & (size - 1 < limit.getValue().getSExtValue());
    choice = select(fits, emit.getInt(position, i64), choice);
    // It was measured nearby, so another must promise a clear gain.
    Int cycles = emit.wrap(evaluate(getCycles(variant).value_or(0)));
    toBeat = select(fits, cycles - cycles / 16, toBeat);
  }
  for (auto [position, variant] :
       llvm::zip(llvm::seq(std::ssize(variants)), variants))
    if (std::optional<Size> estimate = getCycles(variant)) {
      Int cycles = select(isInRange(variant), evaluate(*estimate), toBeat);
      choice = select(cycles < toBeat, emit.getInt(position, i64), choice);
      toBeat = toBeat.min(cycles);
    }
  return choice;
}

void CallLauncher::run(const Values &params) {
  checkCasts();
  bindSymbols();
  std::vector<KernelOp> options = kernel.getVariants();
  Int choice = options.empty() ? Int() : choose(options);
  options.push_back(kernel);
  for (auto [position, option] :
       llvm::zip(llvm::seq(std::ssize(options)), options)) {
    OpBuilder::InsertionGuard guard(runtime), same(emit);
    if (choice) {
      auto branch = scf::IfOp::create(runtime, choice.equals(position),
                                      /*withElseRegion=*/false);
      runtime.setInsertionPoint(branch.thenYield());
      emit.setInsertionPoint(branch.thenYield());
    }
    current = option;
    follow(option.getWinnerAttr().getLaunchPlan(), params);
  }
}

std::string CallLauncher::describe(unsigned operand, unsigned dim) {
  if (Value size = call->getOperand(operand); size.getType().isIndex()) {
    auto name = dyn_cast<NameLoc>(size.getLoc());
    return name ? name.getName().str()
                : "a size of " + describeAt("op", call.getLoc());
  }
  return llvm::formatv("dimension {0} of operand {1} of @{2}", dim, operand,
                       kernel->getAttrOfType<FlatSymbolRefAttr>(kBinaryAttrName)
                           .getValue())
      .str();
}

/// A dynamic dimension that must equal a static one has been cast to it.
void CallLauncher::checkCasts() {
  for (OpOperand &operand : call->getOpOperands()) {
    auto cast = operand.get().getDefiningOp<memref::CastOp>();
    if (!cast || !isa<MemRefType>(cast.getSource().getType()))
      continue;
    for (auto [dim, given, wanted] :
         llvm::enumerate(getShape(cast.getSource()), getShape(cast)))
      if (ShapedType::isDynamic(given) && ShapedType::isStatic(wanted))
        runtime.checkSize(
            describe(operand.getOperandNumber(), dim),
            emit.wrap(emit.createOrFold<memref::DimOp>(cast.getSource(), dim))
                .to(emit.getI64Type()),
            evaluate(wanted), evaluate(wanted));
  }
}

/// Reads each symbol from the first dimension that is that symbol alone, and
/// then checks every dimension against the kernel's shapes.
void CallLauncher::bindSymbols() {
  SmallVector<SymbolAttr> declared = kernel.getSymbols();
  if (declared.empty())
    return;
  for (auto [position, symbol] : llvm::enumerate(declared)) {
    auto [operand, dim] = *kernel.findDimensionOf(position);
    runtime.checkSize(describe(operand, dim),
                      symbols.emplace_back(readOperand(operand, dim)),
                      evaluate(symbol.getMin()), evaluate(symbol.getMax()),
                      symbol.getDivisor());
  }
  for (auto [operand, value] : llvm::enumerate(llvm::concat<Value>(
           ValueRange(kernel.getArguments()), kernel.getReturnedValues())))
    if (isa<TensorType>(value.getType()))
      for (auto [dim, size] : llvm::enumerate(getSizes(value)))
        if (!size.isStatic()) {
          Value expected = evaluate(size);
          runtime.checkSize(describe(operand, dim), readOperand(operand, dim),
                            expected, expected);
        }
}

Value CallLauncher::addScratch(const Size &bytes) {
  if (std::optional<int64_t> constant = bytes.getConstant())
    return memory.addScratch(*constant);
  return memory.addScratch(evaluate(bytes));
}

/// Only a static kernel on tensors has one.
SmallVector<int64_t> CallLauncher::getFootprint() {
  if (kernel.getProgram() || kernel.isDynamic())
    return {};
  SmallVector<int64_t> footprint;
  for (Type type : kernel.getArgumentTypes())
    footprint.push_back(isa<TensorType>(type) ? getByteSize(type) : 0);
  for (Type type : kernel.getResultTypes())
    footprint.push_back(-getByteSize(type));
  for (const Size &bytes :
       kernel.getWinnerAttr().getLaunchPlan().getScratchSizes())
    footprint.push_back(-bytes.getMax());
  return footprint;
}

void CallLauncher::launch(BoundLaunch bound) {
  SmallVector<Value> shape;
  if ((bound.launch.block[0] == 0 || isSampledProgram(current)) &&
      isa_and_present<gpu::LaunchOp>(kernel.getProgram())) {
    IRMapping mapping = computePrologue(current);
    for (Value size : current.getProgram()->getOperands())
      shape.push_back(mapping.lookup(size));
  }
  memory.requireSharedMemory(bound.launch.sharedBytes);
  if (bound.launch.startsEarly)
    runtime.startNextEarly(getFootprint());
  runtime.launch(
      current->getAttrOfType<FlatSymbolRefAttr>(kBinaryAttrName).getValue(),
      bound, memory.getStream(), shape);
}

void autotune::launchWinner(CallOp call, KernelOp kernel,
                            const SmallVector<Value> &params,
                            RuntimeCalls &runtime, DeviceMemory &memory) {
  CallLauncher(call, kernel, runtime, memory).run(params);
}
