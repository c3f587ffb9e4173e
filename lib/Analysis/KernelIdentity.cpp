//===- KernelIdentity.cpp - Telling kernels apart -------------------------===//

#include "autotune/Analysis/KernelIdentity.h"

#include "autotune/Analysis/Contraction.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

using namespace mlir;
using namespace autotune;

std::string autotune::hashText(StringRef text) {
  return llvm::toHex(llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(text)),
                     /*LowerCase=*/true);
}

OpPrintingFlags autotune::getStablePrintingFlags() {
  // This is upstream's default, on which stored hashes depend.
  constexpr int64_t kMaxDecimalElements = 100;
  return OpPrintingFlags()
      .elideLargeElementsAttrs(INT64_MAX)
      .elideLargeResourceString(INT64_MAX)
      .printLargeElementsAttrWithHex(kMaxDecimalElements)
      .printGenericOpForm(false)
      .printNameLocAsPrefix(false)
      .enableDebugInfo(false);
}

std::string autotune::hashKernel(KernelOp kernel) {
  // The op's own printer would show names and candidates.
  std::string text;
  llvm::raw_string_ostream os(text);
  // Without a state, each type and attribute would set up its own.
  AsmState state(kernel.getContext(), getStablePrintingFlags());
  DenseMap<Value, size_t> numbers;
  auto define = [&](ValueRange values) {
    for (Value value : values) {
      numbers.try_emplace(value, numbers.size());
      value.getType().print(os, state);
      os << ",";
    }
  };
  kernel.walk([&](Operation *op, const WalkStage &stage) {
    if (stage.isBeforeAllRegions() && op != kernel) {
      os << op->getName();
      op->getAttrDictionary().print(os, state);
      // A resource prints as its name, which says nothing of its contents.
      op->getAttrDictionary().walk([&](DenseResourceElementsAttr resource) {
        os << llvm::toStringRef(resource.getData());
      });
      for (Value operand : op->getOperands())
        os << "%" << numbers.lookup(operand);
      define(op->getResults());
    }
    for (Block *successor : op->getSuccessors())
      os << "^"
         << std::distance(successor->getParent()->begin(),
                          successor->getIterator());
    if (!stage.isAfterAllRegions())
      for (Block &block : op->getRegion(stage.getNextRegion())) {
        define(block.getArguments());
        // A branch can reach a use before the walk has reached its definition.
        for (Operation &nested : block)
          for (Value result : nested.getResults())
            numbers.try_emplace(result, numbers.size());
      }
    os << (stage.isAfterAllRegions() ? ";" : "{");
  });
  // Samples of the arguments decide what is measured.
  if (ArrayAttr samples = kernel.getArgAttrsAttr())
    os << samples;
  for (StringRef name : {kSymbolsAttrName, kTiesAttrName})
    if (Attribute part = kernel->getAttr(name))
      part.print(os, state);
  return hashText(text);
}

KernelSketch KernelSketch::get(const KernelStructure &structure) {
  if (Operation *program = structure.kernel.getProgram())
    return {isa<LoopLikeOpInterface>(program) ? "nest" : "launch"};
  StringRef kind = structure.serialLoops.empty() ? "elementwise" : "reduce";
  Shape sizes = structure.sizes;
  if (std::optional<Contraction> product =
          Contraction::matchWithSiblings(structure)) {
    kind = product->isConvolution() ? "conv" : "matmul";
    sizes = ArrayRef<Size>{product->getM(), product->getN(), product->getK()};
    if (!product->batchLoops.empty())
      sizes.insert(sizes.begin(), product->getBatches());
  } else if (structure.sortOrScatter || structure.kind == KernelKind::Scan) {
    kind = autotune::getName(structure.kind);
    if (auto sort = dyn_cast_if_present<SortOp>(structure.sortOrScatter))
      sizes = getSizes(sort.getKeys());
  } else if (structure.isCompound) {
    kind = structure.kind == KernelKind::Attention ? "attention" : "rows";
  } else if (structure.isBundle) {
    kind = "bundle";
    sizes = {int64_t{structure.kernel.getNumResults()}};
  } else if (structure.kernel.getNumArguments() == 0) {
    kind = "fill";
  }

  KernelSketch sketch{kind.str()};
  for (auto [position, size] : llvm::enumerate(sizes)) {
    sketch.sizes.push_back(size.getSample());
    if (!size.isStatic())
      sketch.dynamicSizes.push_back(position);
  }
  // It becomes part of a symbol's name.
  Type type = getElementTypeOrSelf(structure.kernel.getResultTypes().front());
  auto complex = dyn_cast<ComplexType>(type);
  llvm::raw_string_ostream(sketch.elementType)
      << (complex ? "complex_" : "")
      << (complex ? complex.getElementType() : type);
  return sketch;
}

std::string KernelSketch::getName() const {
  std::string name = kind;
  for (auto [index, size] : llvm::enumerate(sizes))
    name +=
        (index == 0 ? "_" : "x") +
        (llvm::is_contained(dynamicSizes, index) ? "N" : std::to_string(size));
  return elementType.empty() ? name : name + "_" + elementType;
}
