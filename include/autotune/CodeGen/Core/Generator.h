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

/// One family of implementations, applied to one kernel and target.
class Generator {
public:
  struct Knob {
    llvm::StringRef name;
    llvm::SmallVector<int64_t> values;
  };

  virtual ~Generator() = default;

  virtual llvm::SmallVector<Knob> getKnobs() const = 0;
  /// Returns the constraint that a setting breaks, or an empty string. It must
  /// not depend on the number of processors, which `--target` does not know.
  virtual llvm::StringRef findViolation(const Knobs &knobs) const = 0;
  /// Orders legal settings; the lowest is the best guess. By default, this is
  /// the number of knobs that do not have their first value.
  virtual double estimateCost(const Knobs &knobs) const;
  virtual void build(const Knobs &knobs, CandidateBuilder &candidate) const = 0;
};

struct GeneratorFamily {
  llvm::StringLiteral name;
  /// Part of the database's key. Raise it whenever the generated code changes.
  unsigned version;
  /// Returns null if the family does not apply. Keeps the reference.
  std::unique_ptr<Generator> (*match)(const KernelStructure &, TargetAttr);
  /// Whether its candidates alternate with those of the families before it.
  bool takesTurns = false;
  /// Whether its threads wait for each other, which puts it last on the host.
  bool cooperates = false;
  bool hasUsersKnobs = false;
  /// Whether it keeps to the program as written, and so is trusted unchecked.
  bool isPlain = false;
  /// Whether its candidates are made of those of the other built-in families.
  bool usesOthers = false;

  /// The name and the version, as the database's key has them.
  std::string describe() const {
    return (name + " " + llvm::Twine(version)).str();
  }
};

} // namespace autotune

#endif // AUTOTUNE_CODEGEN_CORE_GENERATOR_H
