//===- Generator.h - The interface of a kernel generator --------*- C++ -*-===//

#ifndef AUTOTUNE_CODEGEN_CORE_GENERATOR_H
#define AUTOTUNE_CODEGEN_CORE_GENERATOR_H

#include "autotune/Analysis/KernelStructure.h"
#include "autotune/CodeGen/Backend/Compiler.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace autotune {

class CandidateBuilder;

/// If a user's knobs have more settings than this, they are sampled.
constexpr int64_t kMaxSettings = 1 << 16;
constexpr size_t kMaxKnobs = 64;

/// A named number that is not negative.
struct Trait {
  Trait(llvm::StringRef name, auto value) : name(name), value(double(value)) {}

  llvm::StringRef name;
  double value;
};
using Traits = llvm::SmallVector<Trait, 0>;

/// With more than two blocks in a `cluster`, some processors get none.
int64_t countUsableProcessors(TargetAttr target, int64_t cluster);
/// How a grid of `blocks` fills the target's processors.
Traits describeWaves(int64_t blocks, TargetAttr target, int64_t cluster = 1);

/// One family of implementations, applied to one kernel and target.
class Generator {
public:
  struct Knob {
    llvm::StringRef name;
    llvm::SmallVector<int64_t> values;
  };

  virtual ~Generator() = default;

  virtual llvm::SmallVector<Knob> getKnobs() const = 0;
  /// Returns why a setting cannot run, or an empty string. It must
  /// not depend on the number of processors, which `--target` does not know.
  virtual llvm::StringRef findViolation(const Knobs &knobs) const = 0;
  /// Returns why a setting that can run is not worth trying, or an empty
  /// string. Such a setting is not listed, but a user may pin it.
  virtual llvm::StringRef findDrawback(const Knobs &) const { return ""; }

  /// Orders legal settings; the lowest is the best guess. By default, this is
  /// the number of knobs that do not have their first value.
  virtual double estimateCost(const Knobs &knobs) const;
  /// Says how a setting would use the GPU. The cost model corrects the order of
  /// the generators that it has been fitted to, from this and their estimates.
  virtual Traits describe(const Knobs &) const { return {}; }
  virtual void build(const Knobs &knobs, CandidateBuilder &candidate) const = 0;
};

/// A generator, or null and the reason that its family does not apply.
struct Match : std::unique_ptr<Generator> {
  template <typename Derived>
  Match(std::unique_ptr<Derived> generator)
      : unique_ptr(std::move(generator)) {}
  static Match decline(const llvm::Twine &reason) {
    Match match = std::unique_ptr<Generator>();
    match.whyNot = reason.str();
    return match;
  }

  std::string whyNot;
};

/// A set of kinds of kernel, with a bit for each.
constexpr unsigned getKindSet(std::same_as<KernelKind> auto... kinds) {
  return ((1U << static_cast<unsigned>(kinds)) | ...);
}

struct GeneratorFamily {
  llvm::StringLiteral name;
  /// Part of the database's key. Raise it whenever the generated code changes.
  unsigned version;
  /// Keeps the reference. `apply` asks it only about kernels of its `kinds`.
  Match (*match)(const KernelStructure &, TargetAttr);
  /// Whether its candidates alternate with those of the families before it.
  bool takesTurns = false;
  /// Whether its threads wait for each other, which puts it last on the host.
  bool cooperates = false;
  /// Whether it multiplies tiles. The costs of all such families are in cycles.
  bool tilesProducts = false;
  bool hasUsersKnobs = false;
  /// Whether it keeps to the program as written, and so is trusted unchecked.
  bool isPlain = false;
  /// Whether its candidates are made of those of the other built-in families.
  bool usesOthers = false;
  /// Whether it needs a library that may be missing. It is never the first
  /// guess.
  bool isOptional = false;
  unsigned kinds = ~0U;
  /// Whether it takes symbols, any ties, and several results without an anchor.
  bool takesWholeContract = false;
  /// Whether it takes symbols, at least.
  bool takesSymbols = false;

  Match apply(const KernelStructure &structure, TargetAttr target) const;

  /// The name and the version, as the database's key has them.
  std::string describe() const {
    return (name + " " + llvm::Twine(version)).str();
  }
};

} // namespace autotune

#endif // AUTOTUNE_CODEGEN_CORE_GENERATOR_H
