//===- SharedLibrary.cpp - A tuned module as a C library ------------------===//

#include "autotune/Execution/SharedLibrary.h"
#include "autotune/Dialect/KernelAbi.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Execution/Arguments.h"
#include "autotune/Target/Toolchain.h"
#include "lib/CodeGen/Backend/Lowering.h"
#include "lib/HostLowering/RuntimeCalls.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DynamicLibrary.h"

using namespace mlir;
using namespace autotune;

constexpr StringLiteral kPreamble = R"(/* Written by mlir-autotune.
 *
 * Arrays are dense and in row-major order. A result must not overlap another
 * array. Functions return 0, or else NAME_error() has the calling thread's
 * reason. 16-bit floating-point scalars are passed as their bits.
)";

constexpr StringLiteral kDeviceAbiNotes = R"( *
 * Arrays are in device memory, aligned to 16 bytes. Call NAME_init() once in
 * each CUDA context. After that NAME() only enqueues work on `stream` (a
 * CUstream or cudaStream_t), so a graph can capture it. Calls of one function
 * share scratch memory, and must not run at the same time.
)";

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

/// Returns the type in the C interface and its spelling, or a null type.
static std::pair<Type, std::string> getScalarInC(Type type) {
  Builder builder(type.getContext());
  std::optional<ElementType> element = getElementType(type);
  if (!element)
    return {};
  if (type.isF32() || type.isF64())
    return {type, type.isF32() ? "float" : "double"};
  size_t bits = 8 * getByteWidth(*element);
  return {builder.getIntegerType(bits),
          llvm::formatv("{0}int{1}_t", isFloat(*element) ? "u" : "", bits)};
}

static Value convertScalar(RuntimeCalls &builder, Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (type.isIndex())
    return arith::IndexCastOp::create(builder, type, value);
  if (isa<FloatType>(type))
    return arith::BitcastOp::create(builder, type, value);
  return arith::CmpIOp::create(builder, arith::CmpIPredicate::ne, value,
                               arith::ConstantIntOp::create(builder, 0, 8));
}

namespace {
class Exporter {
public:
  Exporter(ModuleOp module, StringRef stem)
      : builder(module), stem(toIdentifier(stem)), os(declarations) {}

  LogicalResult exportFunction(func::FuncOp function);
  std::string getHeader() const;

  std::vector<std::string> symbols;

private:
  FailureOr<Block *> beginFunction(const Twine &name, Type result);
  LogicalResult addWrapper(StringRef name, func::FuncOp callee,
                           bool isDeviceAbi);
  void hide(func::FuncOp function);

  RuntimeCalls builder;
  std::string stem;
  std::string declarations;
  llvm::raw_string_ostream os;
  bool usesDeviceAbi = false;
};
} // namespace

/// Frees the function's name for its wrapper.
void Exporter::hide(func::FuncOp function) {
  (void)builder.getSymbols().rename(function,
                                    (function.getName() + ".body").str());
  function.setPrivate();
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

LogicalResult Exporter::addWrapper(StringRef name, func::FuncOp callee,
                                   bool isDeviceAbi) {
  FailureOr<Block *> body = beginFunction(name, builder.getI32Type());
  if (failed(body))
    return failure();
  auto wrapper = cast<func::FuncOp>((*body)->getParentOp());
  builder.call("mgpuBeginCall", Type(), {});

  os << "int " << name << "(" << (callee.getNumArguments() ? "" : "void");
  SmallVector<Value> operands;
  unsigned results = 0;
  for (auto [position, type] : llvm::enumerate(callee.getArgumentTypes())) {
    auto memref = dyn_cast<MemRefType>(type);
    auto [cType, spelling] = getScalarInC(type);
    bool isStream = type == builder.getPointerType();
    if (!cType && !isStream &&
        !(memref && memref.hasStaticShape() && memref.getLayout().isIdentity()))
      return emitError(callee.getLoc(),
                       "a C interface takes only scalars and dense "
                       "arrays of static shapes, but an argument is ")
             << type;
    (void)wrapper.insertArgument(position,
                                 cType ? cType : builder.getPointerType(), {},
                                 builder.getLoc());
    Value param = wrapper.getArguments().back();
    os << (position ? ",\n    " : "\n    ");
    if (!memref) {
      os << (isStream ? "void *stream"
                      : spelling + " arg" + std::to_string(position));
      operands.push_back(convertScalar(builder, param, type));
      continue;
    }
    if (callee.getArgAttr(position, kResultAttrName))
      os << "void *result" << results++;
    else
      os << (callee.getArgAttr(position,
                               LLVM::LLVMDialect::getReadonlyAttrName())
                 ? "const "
                 : "")
         << "void *arg" << position;
    os << " /* "
       << Array{getElementType(memref.getElementType())
                    .value_or(ElementType::I8),
                llvm::to_vector(memref.getShape())}
              .describeType()
       << " */";
    if (isDeviceAbi && memref.getNumElements() > 0)
      builder.call("mgpuCheckPointer", Type(),
                   {param, arith::ConstantIntOp::create(
                               builder, static_cast<int64_t>(position), 32)});
    operands.push_back(viewAsMemRef(builder, param, memref));
  }
  os << ");\n";
  func::CallOp::create(builder, callee, operands);
  func::ReturnOp::create(builder,
                         builder.call("mgpuEndCall", builder.getI32Type(), {}));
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
  os << "\n";
  if (isDeviceAbi) {
    auto init = builder.getSymbols().lookup<func::FuncOp>(
        (function.getName() + "_init").str());
    hide(init);
    if (failed(addWrapper(name + "_init", init, false)))
      return failure();
  }
  hide(function);
  if (failed(addWrapper(name, function, isDeviceAbi)) ||
      failed(beginFunction(name + "_error", builder.getPointerType())))
    return failure();
  os << "const char *" << symbols.back() << "(void);\n";
  func::ReturnOp::create(
      builder, builder.call("mgpuLastError", builder.getPointerType(), {}));
  return success();
}

std::string Exporter::getHeader() const {
  return llvm::formatv(R"({0}{1} */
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
                       StringRef(stem).upper(), declarations);
}

FailureOr<SharedLibrary> autotune::buildSharedLibrary(ModuleOp module,
                                                      StringRef stem) {
  Exporter exporter(module, stem);
  SmallVector<func::FuncOp> entries = listEntries(module);
  if (entries.empty())
    return emitError(module.getLoc(), "a library needs a public function");
  for (func::FuncOp function : entries)
    if (failed(exporter.exportFunction(function)))
      return failure();
  if (failed(lowerHostCode(module)))
    return failure();
  // Code that only launches kernels should run on any CPU.
  FailureOr<std::string> object =
      emitMachineCode(module, *createPortableMachine());
  if (failed(object))
    return failure();
  FailureOr<std::string> binary =
      orDiagnose(module.getLoc(), linkSharedLibrary(*object, exporter.symbols));
  if (failed(binary))
    return failure();
  return SharedLibrary{std::move(*binary), exporter.getHeader()};
}
