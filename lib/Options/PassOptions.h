//===- PassOptions.h - Options of passes, from the one table ----*- C++ -*-===//

#ifndef LIB_OPTIONS_PASSOPTIONS_H
#define LIB_OPTIONS_PASSOPTIONS_H

#include "autotune/Options/Options.h"

#include "mlir/Pass/Pass.h"

namespace autotune {

/// Names a row of Options.def.
enum class Flag : uint8_t {
#define AUTOTUNE_FLAG(TYPE, FIELD, ...) FIELD,
#define AUTOTUNE_LIST_FLAG(FIELD, ...) FIELD,
#include "autotune/Options/Options.def"
};

/// Declares some rows of the table as options of `Owner`, which is `mlir::Pass`
/// or the options of a pipeline.
template <typename Owner>
class DeclaredOptions {
public:
  DeclaredOptions(Owner &owner, llvm::ArrayRef<Flag> flags) : flags(flags) {
#define AUTOTUNE_FLAG(TYPE, FIELD, DEFAULT, FLAG, HELP, ...)                   \
  if (llvm::is_contained(flags, Flag::FIELD))                                  \
    FIELD.emplace(owner, FLAG, llvm::cl::desc(HELP),                           \
                  llvm::cl::init(TYPE(DEFAULT)) __VA_OPT__(, ) __VA_ARGS__);
#define AUTOTUNE_LIST_FLAG(FIELD, FLAG, HELP)                                  \
  if (llvm::is_contained(flags, Flag::FIELD))                                  \
    FIELD.emplace(owner, FLAG, llvm::cl::desc(HELP));
#include "autotune/Options/Options.def"
  }

  llvm::ArrayRef<Flag> getFlags() const { return flags; }

  /// The rows that are not declared have their defaults.
  TuneOptions get() const {
    TuneOptions options;
#define AUTOTUNE_FLAG(TYPE, FIELD, ...)                                        \
  if (FIELD)                                                                   \
    options.FIELD = FIELD->getValue();
#define AUTOTUNE_LIST_FLAG(FIELD, ...)                                         \
  if (FIELD)                                                                   \
    options.FIELD.assign(FIELD->begin(), FIELD->end());
#include "autotune/Options/Options.def"
    return options;
  }

  void set(const TuneOptions &options) {
#define AUTOTUNE_FLAG(TYPE, FIELD, ...)                                        \
  if (FIELD)                                                                   \
    *FIELD = options.FIELD;
#define AUTOTUNE_LIST_FLAG(FIELD, ...)                                         \
  if (FIELD)                                                                   \
    *FIELD = llvm::ArrayRef(options.FIELD);
#include "autotune/Options/Options.def"
  }

private:
  llvm::SmallVector<Flag> flags;
#define AUTOTUNE_FLAG(TYPE, FIELD, ...)                                        \
  std::optional<typename Owner::template Option<TYPE>> FIELD;
#define AUTOTUNE_LIST_FLAG(FIELD, ...)                                         \
  std::optional<typename Owner::template ListOption<std::string>> FIELD;
#include "autotune/Options/Options.def"
};

extern template class DeclaredOptions<mlir::Pass>;

/// A pass that takes some rows of the table as its options.
class Configurable {
public:
  Configurable(mlir::Pass &pass, llvm::ArrayRef<Flag> flags)
      : declared(pass, flags) {}
  virtual ~Configurable() = default;

  DeclaredOptions<mlir::Pass> declared;
};

/// Gives `pass`, which is `Configurable`, the values that it takes of
/// `options`.
std::unique_ptr<mlir::Pass> configure(std::unique_ptr<mlir::Pass> pass,
                                      const TuneOptions &options);

} // namespace autotune

#endif // LIB_OPTIONS_PASSOPTIONS_H
