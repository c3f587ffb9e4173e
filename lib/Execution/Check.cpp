//===- Check.cpp - Comparing a program with its original ------------------===//

#include "autotune/Execution/Check.h"

#include "autotune/Analysis/Numerics.h"
#include "lib/Execution/Original.h"
#include "lib/HostLowering/RuntimeCalls.h"
#include "runtime/Tuner/Measure/Values.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;

std::string autotune::getGpuArch(ModuleOp tuned) {
  for (auto binary : tuned.getOps<gpu::BinaryOp>())
    for (auto object : binary.getObjects().getAsRange<gpu::ObjectAttr>())
      if (auto target = dyn_cast<NVVM::NVVMTargetAttr>(object.getTarget());
          target && target.getChip() != "host")
        return target.getChip().str();
  return "";
}

std::string autotune::getRelaxations(ModuleOp tuned) {
  for (auto binary : tuned.getOps<gpu::BinaryOp>())
    for (auto object : binary.getObjects().getAsRange<gpu::ObjectAttr>())
      if (DictionaryAttr properties = object.getProperties())
        if (auto allow = properties.getAs<StringAttr>(kAllowProperty))
          return allow.str();
  return "";
}

bool autotune::hasNoFiniteResult(const Observations &observations) {
  return !observations.results.empty() &&
         llvm::none_of(observations.results, [](const Array &result) {
           return ExpectedValues(result.type, result.bytes).isInformative();
         });
}

/// The arrays that are compared, each with its name.
template <typename Seen>
static auto listArrays(Seen &seen, ArrayRef<unsigned> writable) {
  SmallVector<std::pair<std::string, decltype(seen.results.data())>> arrays;
  for (auto [index, printed] : llvm::enumerate(seen.printed))
    arrays.emplace_back("printed memref " + std::to_string(index), &printed);
  for (auto [index, result] : llvm::enumerate(seen.results))
    arrays.emplace_back("result " + std::to_string(index), &result);
  for (unsigned index : writable)
    arrays.emplace_back("argument " + std::to_string(index),
                        &seen.arguments[index]);
  return arrays;
}

namespace {
/// What one run of the original has given, and how near another must come.
class Comparison {
public:
  /// Arrays without bounds of their own get `tolerance`.
  Comparison(Observations seen, ArrayRef<unsigned> writable, double tolerance);

  /// Makes room for twice the distance to a perturbed run, unless that would
  /// let anything pass.
  void widen(const Observations &perturbed);
  llvm::Error findDifference(const Observations &actual) const;
  Agreement summarize() const;
  /// Fails if agreeing shows nothing.
  llvm::Error checkIsInformative() const;
  /// Whether the run wrote something, and none of that can be checked.
  bool lacksNumbers(ArrayRef<Array> arguments) const;

private:
  struct Expected {
    std::string type;
    ExpectedValues values;
    double tolerance;
  };
  size_t results, printed;
  ArrayRef<unsigned> writable;
  std::vector<Expected> arrays;
};
} // namespace

Comparison::Comparison(Observations seen, ArrayRef<unsigned> writable,
                       double tolerance)
    : results(seen.results.size()), printed(seen.printed.size()),
      writable(writable) {
  constexpr double kMaxPessimism = 4;
  for (auto [index, entry] : llvm::enumerate(listArrays(seen, writable))) {
    Array &array = *entry.second;
    std::string type = array.describeType();
    ExpectedValues values(array.type, std::move(array.bytes));
    bool hasBounds = index < seen.bounds.size();
    if (hasBounds)
      values.setBounds(seen.bounds[index].bytes);
    // Through many layers, bounds can grow much faster than errors do. Then
    // perturbed runs must show that a larger difference is honest.
    if (isFloat(array.type) &&
        values.getTypicalBound() >
            kMaxPessimism * tolerance * values.getMagnitude().rms) {
      values.setBounds("");
      hasBounds = false;
    }
    hasBounds &= !values.dropUselessBounds();
    arrays.push_back({type, std::move(values), hasBounds ? 0 : tolerance});
  }
}

void Comparison::widen(const Observations &perturbed) {
  for (auto [expected, entry] :
       llvm::zip(arrays, listArrays(perturbed, writable))) {
    ExpectedValues widened = expected.values;
    widened.widenBounds(entry.second->bytes, 2);
    if (!widened.dropUselessBounds())
      expected.values = std::move(widened);
  }
}

llvm::Error Comparison::findDifference(const Observations &actual) const {
  if (actual.results.size() != results || actual.printed.size() != printed)
    return llvm::createStringError(llvm::formatv(
        "the program gave {0} results and printed {1} memrefs, but the "
        "original gave {2} and printed {3}",
        actual.results.size(), actual.printed.size(), results, printed));
  for (auto [expected, entry] :
       llvm::zip_equal(arrays, listArrays(actual, writable))) {
    auto &[name, got] = entry;
    if (got->describeType() != expected.type)
      return llvm::createStringError(name + " is " + got->describeType() +
                                     ", expected " + expected.type);
    if (std::optional<std::string> mismatch =
            expected.values.findMismatch(got->bytes, expected.tolerance))
      return llvm::createStringError("in " + name + ", " + *mismatch);
  }
  return llvm::Error::success();
}

Agreement Comparison::summarize() const {
  Agreement agreement{.arrays = arrays.size()};
  for (const auto &[type, values, tolerance] : arrays) {
    auto [finite, rms] = values.getMagnitude();
    agreement.tolerance =
        std::max({agreement.tolerance, tolerance,
                  rms > 0 ? values.getTypicalBound() / rms : 0});
    agreement.unbounded += finite - values.countCheckable();
  }
  return agreement;
}

llvm::Error Comparison::checkIsInformative() const {
  auto isEmpty = [](const Expected &each) { return each.values.isEmpty(); };
  auto hasNumbers = [](const Expected &each) {
    return each.values.countCheckable() > 0;
  };
  if (llvm::all_of(arrays, isEmpty) || llvm::any_of(arrays, hasNumbers))
    return llvm::Error::success();
  return llvm::createStringError(
      "there was no finite value to compare; give other "
      "values with --input");
}

bool Comparison::lacksNumbers(ArrayRef<Array> arguments) const {
  size_t shown = printed + results, written = 0, checkable = 0;
  for (auto [index, array] : llvm::enumerate(arrays)) {
    if (index >= shown &&
        array.values.getBytes() == arguments[writable[index - shown]].bytes)
      continue;
    written += array.values.getBytes().size();
    checkable += array.values.countCheckable();
  }
  return written > 0 && checkable == 0;
}

llvm::Expected<size_t> autotune::compare(const Observations &actual,
                                         Observations expected,
                                         ArrayRef<unsigned> writable,
                                         double tolerance) {
  Comparison comparison(std::move(expected), writable, tolerance);
  if (llvm::Error error = comparison.findDifference(actual))
    return error;
  if (llvm::Error error = comparison.checkIsInformative())
    return error;
  if (size_t count = comparison.summarize().arrays)
    return count;
  return llvm::createStringError(kNothingToCompare);
}

namespace {
class Checker {
public:
  Checker(func::FuncOp original, StringRef gpuArch, StringRef allow)
      : original(original, gpuArch, allow),
        tolerance(getTolerance(original->getParentOp(), allow)) {}

  /// Returns the comparison if the two agree.
  llvm::Expected<Comparison> check(const std::vector<Array> &arguments,
                                   const Observations &actual);

private:
  Original original;
  double tolerance;
};
} // namespace

/// Perturbed runs only ever widen the bounds, so they are made only for a
/// program that would fail without them.
llvm::Expected<Comparison> Checker::check(const std::vector<Array> &arguments,
                                          const Observations &actual) {
  constexpr int64_t kPerturbedRuns = 8;
  FailureOr<Observations> seen = original.run(arguments);
  if (failed(seen))
    return llvm::createStringError("the original cannot be run");
  Comparison comparison(std::move(*seen), original.getWritableArguments(),
                        tolerance);
  for (int64_t seed = 0;; ++seed) {
    llvm::Error difference = comparison.findDifference(actual);
    if (!difference)
      return comparison;
    if (seed == kPerturbedRuns)
      return difference;
    seen = original.runPerturbed(arguments, seed);
    if (failed(seen))
      return difference;
    consumeError(std::move(difference));
    comparison.widen(*seen);
  }
}

llvm::Expected<Agreement> autotune::checkAgainstOriginal(
    func::FuncOp original, ArgumentOptions options, StringRef gpuArch,
    StringRef allow, function_ref<Observations(ArrayRef<Array>)> runProgram) {
  Checker checker(original, gpuArch, allow);
  for (Draw draw : kDraws) {
    options.draw = draw;
    FailureOr<std::vector<Array>> arguments = makeArguments(original, options);
    if (failed(arguments))
      return llvm::createStringError("the arguments cannot be made");
    llvm::Expected<Comparison> comparison =
        checker.check(*arguments, runProgram(*arguments));
    if (!comparison)
      return comparison.takeError();
    if (comparison->lacksNumbers(*arguments) && draw != kDraws.back() &&
        !arguments->empty())
      continue;
    if (llvm::Error lack = comparison->checkIsInformative())
      return lack;
    return comparison->summarize();
  }
  llvm_unreachable("the last draw returns");
}

std::string Agreement::describe() const {
  std::string text;
  llvm::raw_string_ostream(text)
      << arrays << (arrays == 1 ? " array agrees" : " arrays agree")
      << " with the original, at tolerance " << llvm::format("%.2g", tolerance);
  if (unbounded > 0)
    text += llvm::formatv(
        "; {0} elements are too sensitive to rounding to be checked",
        unbounded);
  return text;
}
