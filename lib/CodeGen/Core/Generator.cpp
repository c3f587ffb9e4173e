//===- Generator.cpp - The interface of a kernel generator ----------------===//

#include "autotune/CodeGen/Core/Generator.h"

using namespace mlir;
using namespace autotune;

double Generator::estimateCost(const Knobs &knobs) const {
  return double(llvm::count_if(getKnobs(), [&](const Knob &knob) {
    return knobs.at(knob.name) != knob.values.front();
  }));
}
