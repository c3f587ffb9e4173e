//===- Helpers.h - What the unit tests share --------------------*- C++ -*-===//

#ifndef AUTOTUNE_TEST_UNIT_HELPERS_H
#define AUTOTUNE_TEST_UNIT_HELPERS_H

#include "autotune/Target/Toolchain.h"

#include <gtest/gtest.h>

namespace autotune {

inline std::string getTestTool(const std::string &name) {
  return getInstalledPath("libexec/mlir-autotune-tests/" + name);
}

/// The error's message, or "no error".
template <typename T>
std::string getError(llvm::Expected<T> value) {
  return value ? "no error" : toString(value.takeError());
}

inline testing::AssertionResult contains(llvm::StringRef text,
                                         llvm::StringRef part) {
  if (text.contains(part))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << text.str() << " lacks " << part.str();
}

} // namespace autotune

#endif // AUTOTUNE_TEST_UNIT_HELPERS_H
