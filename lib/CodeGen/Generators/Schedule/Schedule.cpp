//===- Schedule.cpp - A user's transform script as a generator ------------===//
//
// The script runs on a module of one function: the kernel's body on tensors,
// with named linalg ops where upstream can recognize them. What it leaves on
// tensors is bufferized, and what it leaves unmapped is mapped plainly.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Schedule/Schedule.h"

#include "autotune/Analysis/InPlace.h"
#include "autotune/Analysis/KernelIdentity.h"
#include "autotune/CodeGen/Reference/Reference.h"
#include "autotune/Dialect/KernelAbi.h"
#include "autotune/Input/Files.h"
#include "lib/CodeGen/Generators/InPlace/InPlace.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/Transforms.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "mlir/Dialect/Transform/TuneExtension/TuneExtensionOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace autotune;

namespace tune = transform::tune;

using transform::TransformDialect;

/// A knob's values are its options if those are integers, else their positions.
static SmallVector<int64_t> getValues(tune::KnobOp knob) {
  ArrayRef<Attribute> options = cast<ArrayAttr>(knob.getOptions()).getValue();
  if (!llvm::all_of(options, llvm::IsaPred<IntegerAttr>))
    return llvm::to_vector(llvm::seq<int64_t>(std::ssize(options)));
  return llvm::map_to_vector(options, [](Attribute option) {
    return cast<IntegerAttr>(option).getValue().getSExtValue();
  });
}

static bool isOpen(Operation *op) {
  if (auto knob = dyn_cast<tune::KnobOp>(op))
    return !knob.getSelected();
  auto choice = dyn_cast<tune::AlternativesOp>(op);
  return choice && !choice.getSelectedRegionAttrAttr() &&
         !choice.getSelectedRegionParam();
}

static FailureOr<SmallVector<Generator::Knob>> listKnobs(ModuleOp script) {
  SmallVector<Generator::Knob> knobs;
  size_t choices = 0;
  WalkResult walk =
      script.walk<WalkOrder::PreOrder>([&](Operation *op) -> WalkResult {
        if (!isOpen(op))
          return WalkResult::advance();
        auto knob = dyn_cast<tune::KnobOp>(op);
        if (knob && !isa<ArrayAttr>(knob.getOptions()))
          return emitError(op->getLoc(), "a knob's options must be an array");
        Generator::Knob found{
            op->getAttrOfType<StringAttr>("name").getValue(),
            knob ? getValues(knob)
                 : llvm::to_vector(llvm::seq<int64_t>(op->getNumRegions()))};
        auto *same = llvm::find_if(
            knobs, [&](const auto &each) { return each.name == found.name; });
        if (found.values.empty() ||
            (same != knobs.end() && same->values != found.values))
          return emitError(op->getLoc(),
                           "a choice needs options, and the same ones wherever "
                           "its name is used");
        if (same == knobs.end())
          choices += knobs.emplace_back(found).values.size() > 1;
        if (choices > kMaxKnobs)
          return emitError(op->getLoc(), "the schedule has more than ")
                 << kMaxKnobs << " knobs with a choice";
        return WalkResult::advance();
      });
  if (walk.wasInterrupted())
    return failure();
  return knobs;
}

static transform::NamedSequenceOp findMain(ModuleOp script) {
  return script.lookupSymbol<transform::NamedSequenceOp>(
      TransformDialect::kTransformEntryPointSymbolName);
}

/// Moves the named sequences of `source`, and of the modules in it, to
/// `script`.
static void moveSequences(ModuleOp source, ModuleOp script) {
  source->removeAttr(TransformDialect::kWithNamedSequenceAttrName);
  for (Operation &op : llvm::make_early_inc_range(*source.getBody())) {
    if (isa<transform::NamedSequenceOp>(op)) {
      op.moveBefore(script.getBody(), script.end());
    } else if (auto nested = dyn_cast<ModuleOp>(op);
               nested &&
               op.hasAttr(TransformDialect::kWithNamedSequenceAttrName)) {
      moveSequences(nested, script);
      if (nested.getBody()->empty())
        nested.erase();
    }
  }
}

FailureOr<StringAttr> autotune::takeSchedule(ModuleOp module, StringRef path) {
  MLIRContext *context = module.getContext();
  std::unique_ptr<llvm::MemoryBuffer> contents;
  OwningOpRef<ModuleOp> script = ModuleOp::create(module.getLoc());
  (*script)->setAttr(TransformDialect::kWithNamedSequenceAttrName,
                     UnitAttr::get(context));
  moveSequences(module, *script);
  if (!path.empty()) {
    auto text = openInput(path);
    if (!text)
      return emitError(UnknownLoc::get(context), "cannot open the schedule '")
             << path << "': " << toString(text.takeError());
    contents = std::move(*text);
    OwningOpRef<ModuleOp> file = parseInput(*contents, context);
    if (!file)
      return failure();
    script->getBody()->clear();
    script.get()->setLoc(file->getLoc());
    moveSequences(*file, *script);
  } else if (script->getBody()->empty()) {
    return StringAttr();
  }
  if (!findMain(*script))
    return emitError(script->getLoc(), "a schedule needs a named sequence @")
           << TransformDialect::kTransformEntryPointSymbolName;
  if (failed(listKnobs(*script)))
    return failure();
  std::string text;
  llvm::raw_string_ostream os(text);
  script->print(os, getStablePrintingFlags().useLocalScope());
  return StringAttr::get(context, text);
}

/// Returns the kernel's function after the script has run on it, or null.
static OwningOpRef<ModuleOp> runScript(KernelOp kernel, ModuleOp original,
                                       const Knobs &knobs) {
  OwningOpRef<ModuleOp> script = original.clone();
  script->walk([&](Operation *op) {
    if (!isOpen(op))
      return;
    int64_t value = knobs.at(op->getAttrOfType<StringAttr>("name"));
    if (auto knob = dyn_cast<tune::KnobOp>(op)) {
      SmallVector<int64_t> values = getValues(knob);
      knob.setSelectedAttr(cast<ArrayAttr>(
          knob.getOptions())[llvm::find(values, value) - values.begin()]);
    } else {
      cast<tune::AlternativesOp>(op).setSelectedRegionAttrAttr(
          Builder(op->getContext()).getI64IntegerAttr(value));
    }
  });

  OwningOpRef<ModuleOp> payload = wrapAsFunction(kernel);
  auto function = cast<func::FuncOp>(payload->getBody()->front());
  IRRewriter rewriter(function);
  for (auto [position, type] : llvm::enumerate(kernel.getArgumentTypes()))
    if (isa<TensorType>(type))
      function.setArgAttr(
          position, bufferization::BufferizationDialect::kWritableAttrName,
          rewriter.getBoolAttr(false));
  function.walk([&](linalg::GenericOp op) {
    rewriter.setInsertionPoint(op);
    (void)linalg::specializeGenericOp(rewriter, op);
  });
  if (failed(transform::applyTransformNamedSequence(*payload, findMain(*script),
                                                    *script, {})))
    return nullptr;
  return payload;
}

static LogicalResult bufferize(ModuleOp payload) {
  PassManager cleanup(payload.getContext());
  cleanup.addPass(createCanonicalizerPass());
  IRRewriter rewriter(payload.getContext());
  if (failed(cleanup.run(payload)) ||
      failed(bufferization::eliminateEmptyTensors(rewriter, payload)) ||
      failed(bufferizePlainly(payload)))
    return failure();
  // Only once their views are merged are a tile's copies seen to do nothing.
  cleanup.addPass(createCSEPass());
  cleanup.addPass(createCanonicalizerPass());
  return cleanup.run(payload);
}

namespace {
class Schedule final : public Generator {
public:
  Schedule(KernelOp kernel, OwningOpRef<ModuleOp> script,
           SmallVector<Knob> knobs)
      : kernel(kernel), script(std::move(script)), knobs(std::move(knobs)) {}

  SmallVector<Knob> getKnobs() const override { return knobs; }
  StringRef findViolation(const Knobs &) const override { return ""; }

  void build(const Knobs &setting, CandidateBuilder &candidate) const override {
    OwningOpRef<ModuleOp> payload = runScript(kernel, *script, setting);
    if (!payload || failed(bufferize(*payload)) ||
        failed(addLaunches(*payload, candidate)))
      candidate.fail();
  }

private:
  LogicalResult addLaunches(ModuleOp payload,
                            CandidateBuilder &candidate) const;

  mutable KernelOp kernel;
  OwningOpRef<ModuleOp> script;
  SmallVector<Knob> knobs;
};
} // namespace

LogicalResult Schedule::addLaunches(ModuleOp payload,
                                    CandidateBuilder &candidate) const {
  auto function = payload.lookupSymbol<func::FuncOp>("kernel");
  if (!function || function.getNumArguments() !=
                       kernel.getNumArguments() + kernel.getNumResults())
    return payload.emitError(
        "the schedule must keep the function and its arguments");
  if (failed(mapToLaunches(function)))
    return failure();
  SmallVector<Value> buffers(function.getArguments());
  for (auto allocation : function.getOps<memref::AllocOp>()) {
    if (!allocation.getType().hasStaticShape())
      return allocation.emitError(
          "a schedule's buffers must have static shapes");
    candidate.addScratch(allocation.getType().getElementType(),
                         allocation.getType().getNumElements());
    buffers.push_back(allocation);
  }

  for (auto [index, launch] :
       llvm::enumerate(function.getOps<gpu::LaunchOp>())) {
    Launch shape = getLaunchShape(launch, {});
    if (shape.block[0] == 0)
      return launch.emitError("a schedule's launches must have static shapes");
    shape.entry = "_step" + std::to_string(index);
    candidate.addLaunch(shape, [&](KernelFunction &step) {
      IRMapping mapping;
      for (auto [buffer, param] :
           llvm::zip_equal(buffers, getArguments(step))) {
        Value value = param;
        if (auto type = dyn_cast<MemRefType>(buffer.getType())) {
          ValueRange params(param);
          value = memref::CastOp::create(
              step.emit, type,
              takeArgument(
                  step.emit,
                  MemRefType::get(type.getShape(), type.getElementType()),
                  params));
        }
        mapping.map(buffer, value);
      }
      for (Value used : getUsedValues(launch))
        if (!mapping.contains(used))
          cloneWithOperands(step.emit, used.getDefiningOp(), mapping);
      copyLaunchBody(launch, step, mapping);
    });
  }
  return success();
}

Match autotune::matchSchedule(const KernelStructure &structure, TargetAttr) {
  KernelOp kernel = structure.kernel;
  auto text = kernel->getAttrOfType<StringAttr>(kScheduleAttrName);
  if (!text || kernel.getProgram())
    return Match::decline("no transform script applies to the kernel");
  // A script that was written for another kernel is no error.
  ScopedDiagnosticHandler silence(kernel.getContext(), [](Diagnostic &) {});
  OwningOpRef<ModuleOp> script =
      parseSourceString<ModuleOp>(text, kernel.getContext(), "schedule");
  if (!script || !findMain(*script))
    return Match::decline("the script has no entry point");
  FailureOr<SmallVector<Generator::Knob>> knobs = listKnobs(*script);
  if (failed(knobs))
    return Match::decline("the script's knobs are not valid");
  Knobs first;
  for (const Generator::Knob &knob : *knobs)
    first[knob.name] = knob.values.front();
  OwningOpRef<ModuleOp> payload = runScript(kernel, *script, first);
  auto findParallelism = [](Operation *op) {
    return isa<scf::ForallOp, scf::ParallelOp, gpu::LaunchOp>(op)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  if (!payload || !payload->walk(findParallelism).wasInterrupted())
    return Match::decline(
        "with its first choices, the script fails or makes no parallel loop");
  return std::make_unique<Schedule>(kernel, std::move(script),
                                    std::move(*knobs));
}
