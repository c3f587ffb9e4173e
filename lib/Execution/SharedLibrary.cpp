//===- SharedLibrary.cpp - A tuned module as a C library ------------------===//

#include "autotune/Execution/SharedLibrary.h"

#include "autotune/Execution/Arguments.h"
#include "autotune/Target/Toolchain.h"
#include "lib/CodeGen/Backend/Lowering.h"
#include "lib/Execution/CInterface.h"
#include "lib/Options/Step.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DynamicLibrary.h"

using namespace mlir;
using namespace autotune;

constexpr StringLiteral kPreamble = R"(/* Written by mlir-autotune.
 *
 * Arrays are dense and in row-major order, unless their comment gives strides.
 * A result must not overlap another array, but may be the very argument that
 * its comment names. That argument is then updated in place. Functions return
 * 0, or else NAME_error() has the calling thread's reason. 16-bit
 * floating-point scalars are passed as their bits.
)";

constexpr StringLiteral kDynamicNotes = R"( *
 * Each `?` in an argument's shape is passed as argN_dimD, and each in its
 * strides as argN_strideD, in elements. NAME_result_shapes() writes every
 * dimension of every result to `shapes`, in order. If sizes are bad or
 * contradict each other, a function fails and writes nothing.
)";

constexpr StringLiteral kDeviceAbiNotes = R"( *
 * Arrays are in device memory, aligned to 16 bytes. Call NAME_init() once in
 * each CUDA context. After that NAME() only enqueues work on `stream` (a
 * CUstream or cudaStream_t), so a graph can capture it. Calls of one function
 * share scratch memory, and must not run at the same time. A call whose sizes
 * need more of it than any before allocates, and cannot be captured.
 *
 * NAME_with_scratch() has neither limit. It takes device memory that is aligned
 * to 256 bytes and at least as large as NAME_scratch_bytes() says. Its contents
 * do not matter, and nothing else may use it until the call's work is done.
 *
 * A function that ends in _packed takes the parameters of the one before it as
 * an array, each at the start of its own 8 bytes.
)";

/// LLVM takes seconds to optimize the straight line of a whole model's
/// launches, which a graph then replaces anyway.
constexpr int64_t kMaxOptimizedCalls = 100;

static std::string toIdentifier(StringRef text) {
  std::string name = text.empty() || llvm::isDigit(text.front()) ? "_" : "";
  for (char letter : text)
    name += llvm::isAlnum(letter) ? letter : '_';
  return name;
}

/// Whether `name` is a keyword of C or C++, or belongs to the C library.
static bool isReservedInC(StringRef name) {
  constexpr StringLiteral kKeywords =
      "main alignas alignof and asm auto bitand bitor bool break case catch "
      "char class compl "
      "concept const constexpr continue decltype default delete do double else "
      "enum explicit "
      "export extern false float for friend goto if inline int long mutable "
      "namespace new "
      "noexcept not nullptr operator or private protected public register "
      "requires restrict "
      "return short signed sizeof static struct switch template this throw "
      "true try typedef "
      "typeid typename typeof union unsigned using virtual void volatile while "
      "xor";
  return llvm::is_contained(llvm::split(kKeywords, ' '), name) ||
         llvm::sys::DynamicLibrary::getPermanentLibrary("libm.so.6")
             .getAddressOfSymbol(name.str().c_str());
}

namespace {
class Exporter {
public:
  Exporter(ModuleOp module, StringRef stem)
      : builder(module), stem(toIdentifier(stem)), os(declarations) {}

  LogicalResult exportFunction(func::FuncOp function);
  void hide(func::FuncOp function);
  std::string getHeader() const;

  std::vector<std::string> symbols;

private:
  FailureOr<Block *> beginFunction(const Twine &name, Type result);
  LogicalResult addWrapper(const Twine &name, CInterface &interface,
                           CInterface::Kind kind);
  LogicalResult addPackedWrapper(const std::string &name);

  RuntimeCalls builder;
  std::string stem;
  std::string declarations;
  llvm::raw_string_ostream os;
  bool usesDeviceAbi = false, hasDynamicSizes = false;
};
} // namespace

static bool isMoreThanAddress(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return isa<BaseMemRefType>(type) && !(memref && memref.hasStaticShape() &&
                                        memref.getLayout().isIdentity());
}

/// Frees the function's name for its wrapper.
void Exporter::hide(func::FuncOp function) {
  (void)builder.getSymbols().rename(function,
                                    (function.getName() + ".body").str());
  function.setPrivate();
  // The descriptors of a model's weights would be thousands of parameters.
  if (llvm::none_of(function.getArgumentTypes(), isMoreThanAddress))
    function->setAttr("llvm.bareptr", builder.getUnitAttr());
}

FailureOr<Block *> Exporter::beginFunction(const Twine &name, Type result) {
  if (builder.getSymbols().lookup(name.str()))
    return emitError(builder.getLoc(), "the library needs the name '")
           << name << "', which is taken";
  symbols.push_back(name.str());
  builder.clearInsertionPoint();
  auto function = func::FuncOp::create(builder, symbols.back(),
                                       builder.getFunctionType({}, result));
  builder.getSymbols().insert(function);
  builder.setInsertionPointToStart(function.addEntryBlock());
  return &function.front();
}

LogicalResult Exporter::addWrapper(const Twine &name, CInterface &interface,
                                   CInterface::Kind kind) {
  FailureOr<Block *> body = beginFunction(name, builder.getI32Type());
  if (failed(body))
    return failure();
  os << "int " << name << "("
     << interface.define(cast<func::FuncOp>((*body)->getParentOp()), kind)
     << ");\n";
  return success();
}

/// Other languages pass one array faster than many parameters, and may limit
/// their number.
LogicalResult Exporter::addPackedWrapper(const std::string &name) {
  auto callee = builder.getSymbols().lookup<func::FuncOp>(name);
  FailureOr<Block *> body =
      beginFunction(name + "_packed", builder.getI32Type());
  if (failed(body))
    return failure();
  auto wrapper = cast<func::FuncOp>((*body)->getParentOp());
  Type pointer = builder.getPointerType();
  (void)wrapper.insertArgument(0, pointer, {}, builder.getLoc());
  SmallVector<Value> operands;
  for (auto [slot, type] : llvm::enumerate(callee.getArgumentTypes()))
    operands.push_back(LLVM::LoadOp::create(
        builder, type,
        LLVM::GEPOp::create(builder, pointer, builder.getI64Type(),
                            wrapper.getArgument(0),
                            builder.getI64(static_cast<int64_t>(slot)))));
  func::ReturnOp::create(
      builder, func::CallOp::create(builder, callee, operands).getResults());
  os << "int " << name << "_packed(const void *parameters);\n";
  return success();
}

LogicalResult Exporter::exportFunction(func::FuncOp function) {
  if (function.getNumResults() != 0)
    return emitError(function.getLoc(),
                     "the module is tuned already, with results "
                     "that C cannot take; start from its source");
  builder.setLoc(function.getLoc());
  std::string name = toIdentifier(function.getName());
  if (isReservedInC(name))
    name = stem + "_" + name;
  bool isDeviceAbi = hasDeviceAbi(function);
  usesDeviceAbi |= isDeviceAbi;
  if (failed(CInterface::checkTypes(function)))
    return failure();
  using Kind = CInterface::Kind;
  os << "\n";
  if (isDeviceAbi) {
    auto init = builder.getSymbols().lookup<func::FuncOp>(
        (function.getName() + "_init").str());
    hide(init);
    CInterface interface(init, /*isDeviceAbi=*/false, builder);
    if (failed(addWrapper(name + "_init", interface, Kind::Call)))
      return failure();
  }
  hide(function);
  CInterface interface(function, isDeviceAbi, builder);
  hasDynamicSizes |= interface.isDynamic();
  if (failed(addWrapper(name, interface, Kind::Call)) ||
      failed(beginFunction(name + "_error", builder.getPointerType())))
    return failure();
  os << "const char *" << symbols.back() << "(void);\n";
  func::ReturnOp::create(
      builder, builder.call("mgpuLastError", builder.getPointerType(), {}));
  for (auto [suffix, kind] : {std::pair{"_result_shapes", Kind::ResultShapes},
                              {"_scratch_bytes", Kind::ScratchBytes},
                              {"_with_scratch", Kind::CallWithScratch}})
    if (interface.has(kind) &&
        (failed(addWrapper(name + suffix, interface, kind)) ||
         (kind != Kind::ResultShapes &&
          failed(addPackedWrapper(name + suffix)))))
      return failure();
  return success();
}

std::string Exporter::getHeader() const {
  return llvm::formatv(R"({0}{4}{1} */
#ifndef {2}_TUNED_H
#define {2}_TUNED_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {{
#endif
{3}
#ifdef __cplusplus
}
#endif

#endif
)",
                       kPreamble,
                       usesDeviceAbi ? kDeviceAbiNotes : StringLiteral(""),
                       StringRef(stem).upper(), declarations,
                       hasDynamicSizes ? kDynamicNotes : StringLiteral(""));
}

FailureOr<SharedLibrary> autotune::buildSharedLibrary(ModuleOp module,
                                                      StringRef stem) {
  Exporter exporter(module, stem);
  SmallVector<func::FuncOp> entries = listEntries(module);
  if (entries.empty())
    return emitError(module.getLoc(), "a library needs a public function");
  bool onlyLaunches = llvm::all_of(entries, hasDeviceAbi);
  // A size function gives up its name, which the C name of another may need.
  for (func::FuncOp function : entries)
    if (func::FuncOp sizes = findSizeFunction(function))
      exporter.hide(sizes);
  for (func::FuncOp function : entries)
    if (failed(exporter.exportFunction(function)))
      return failure();
  if (failed(lowerHostCode(module)))
    return failure();
  // Code that only launches kernels should run on any CPU.
  std::unique_ptr<llvm::TargetMachine> machine = createPortableMachine();
  if (onlyLaunches && countOps<LLVM::CallOp>(module) > kMaxOptimizedCalls)
    machine->setOptLevel(llvm::CodeGenOptLevel::None);
  FailureOr<std::string> object = emitMachineCode(module, *machine);
  if (failed(object))
    return failure();
  FailureOr<std::string> binary =
      orDiagnose(module.getLoc(), linkSharedLibrary(*object, exporter.symbols));
  if (failed(binary))
    return failure();
  return SharedLibrary{std::move(*binary), exporter.getHeader()};
}
