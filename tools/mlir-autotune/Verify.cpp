//===- Verify.cpp - Checking tune's output against its input --------------===//

#include "tools/mlir-autotune/Driver.h"

#include "autotune/CodeGen/Backend/Compiler.h"
#include "autotune/Execution/Check.h"
#include "runtime/Shipped/Launch/Runtime.h"

#include "llvm/ADT/StringExtras.h"

using namespace autotune;
using namespace llvm;
using mlir::ModuleOp;
using mlir::func::FuncOp;

/// Replaces each of the function's ranges with two values: its least, and one
/// near its geometric middle that is no round number.
static TuneOptions expandRanges(TuneOptions options, FuncOp function) {
  for (const std::string &text : std::exchange(options.shapes, {})) {
    ArgumentSetting setting = cantFail(ArgumentSetting::parse(text));
    if (setting.function != function.getName() || !hasRange(setting.value)) {
      options.shapes.push_back(text);
      continue;
    }
    bool isInteger =
        function.getArgumentTypes()[setting.position].isIntOrIndex();
    for (double step : {0.0, 0.5}) {
      std::vector<std::string> sizes;
      for (auto [min, max, divisor] : cantFail(parseRanges(setting.value)))
        sizes.push_back(std::to_string(
            RangeAttr::get(function.getContext(), min, max, divisor)
                .getSample(step)));
      (isInteger ? options.inputs : options.shapes)
          .push_back(text.substr(0, text.find('=') + 1) + join(sizes, "x"));
    }
  }
  return options;
}

/// Gives one size to the dynamic dimensions of the arguments that have no
/// setting.
static void addDefaultShapes(ArgumentOptions &sample, FuncOp function) {
  // Most sizes that a reshape splits off divide this.
  constexpr int64_t kDefaultSize = 48;
  size_t before = sample.shapes.size();
  for (auto [position, type] : enumerate(function.getArgumentTypes())) {
    auto shaped = dyn_cast<mlir::ShapedType>(type);
    auto isSet = [&, position = position](const ArgumentSetting &setting) {
      return setting.position == position;
    };
    if (!shaped || !shaped.hasRank() || shaped.hasStaticShape() ||
        any_of(sample.shapes, isSet) || any_of(sample.inputs, isSet))
      continue;
    auto sizes = map_range(shaped.getShape(), [](int64_t size) {
      return std::to_string(mlir::ShapedType::isDynamic(size) ? kDefaultSize
                                                              : size);
    });
    sample.shapes.push_back({function.getName().str(), unsigned(position),
                             join(to_vector(sizes), "x")});
  }
  if (sample.shapes.size() > before)
    errs() << "verifying @" << function.getName()
           << " with dynamic dimensions of " << kDefaultSize
           << "; --shape gives other sizes\n";
}

/// The n-th setting of each argument belongs to the n-th sample, and an
/// argument with fewer keeps its last. There is always at least one sample.
static std::vector<ArgumentOptions> listSamples(const TuneOptions &options,
                                                StringRef function) {
  std::vector<ArgumentOptions> samples(1, {.seed = options.seed});
  for (auto [texts, field] :
       {std::pair{&options.shapes, &ArgumentOptions::shapes},
        {&options.inputs, &ArgumentOptions::inputs}}) {
    std::map<unsigned, size_t> counts;
    for (const std::string &text : *texts) {
      ArgumentSetting setting = cantFail(ArgumentSetting::parse(text));
      if (setting.function != function)
        continue;
      size_t first = counts[setting.position]++;
      if (first == samples.size())
        samples.push_back(samples.back());
      // The first setting of an argument in the list is the one that counts.
      for (ArgumentOptions &sample : drop_begin(samples, first))
        (sample.*field).insert((sample.*field).begin(), setting);
    }
  }
  return samples;
}

static ExitCode verifyEntry(ModuleOp tuned, FuncOp original,
                            ArgumentOptions sample) {
  addDefaultShapes(sample, original);
  FailureOr<std::vector<Array>> arguments = makeArguments(original, sample);
  if (failed(arguments))
    return ExitCode::BadInput;
  mlir::OwningOpRef<ModuleOp> copy = tuned.clone();
  auto program = Program::compile(
      copy->lookupSymbol<FuncOp>(original.getName()), *arguments,
      /*isQuiet=*/true);
  if (failed(program))
    return ExitCode::BadInput;
  Expected<Agreement> agreement = checkAgainstOriginal(
      original, sample, getGpuArch(tuned), getRelaxations(tuned),
      [&](ArrayRef<Array> drawn) { return (*program)->run(drawn); });
  if (!agreement)
    return fail(ExitCode::BadInput,
                "@" + original.getName() +
                    " failed to verify, so nothing is written: " +
                    toString(agreement.takeError()));
  if (agreement->arrays == 0)
    mlir::emitWarning(original.getLoc(), "not verified: ") << kNothingToCompare;
  else
    errs() << "verified @" << original.getName() << ": "
           << agreement->describe() << "\n";
  return ExitCode::Success;
}

ExitCode autotune::verify(ModuleOp tuned, ModuleOp source, Session &session) {
  if (std::string arch = getGpuArch(tuned); !arch.empty()) {
    DeviceInfo wanted{arch};
    Expected<std::vector<DeviceInfo>> devices = session.findDevices(&wanted);
    if (!devices)
      return fail(ExitCode::MachineLacks,
                  "cannot verify: " + toString(devices.takeError()));
    mgpuSetDefaultDevice(static_cast<int32_t>(devices->front().ordinal));
  }
  loadGeneratorDialects(*source.getContext());
  if (failed(prepareOriginal(source)))
    return ExitCode::BadInput;
  for (FuncOp original : listEntries(source))
    for (const ArgumentOptions &sample : listSamples(
             expandRanges(session.getOptions(), original), original.getName()))
      if (ExitCode code = verifyEntry(tuned, original, sample);
          code != ExitCode::Success)
        return code;
  return ExitCode::Success;
}
