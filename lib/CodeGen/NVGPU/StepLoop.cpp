//===- StepLoop.cpp - A loop that carries tiles ---------------------------===//

#include "lib/CodeGen/NVGPU/StepLoop.h"

using namespace mlir;
using namespace autotune;

static Values getValues(ArrayRef<Carried> carried) {
  Values values;
  for (const Carried &variable : carried)
    if (variable.integer)
      values.push_back(*variable.integer);
    else
      values.append(*variable.registers);
  return values;
}

static void assign(Emitter &emit, ArrayRef<Carried> carried,
                   ValueRange values) {
  auto next = values.begin();
  for (const Carried &variable : carried)
    if (variable.integer)
      *variable.integer = emit.wrap(*next++);
    else
      for (Value &value : *variable.registers)
        value = *next++;
}

void autotune::forEachStep(Emitter &emit, Int::Operand steps,
                           ArrayRef<Carried> carried,
                           function_ref<void(Int)> body) {
  auto runStep = [&](Int step, ValueRange before) {
    assign(emit, carried, before);
    body(step);
    return getValues(carried);
  };
  assign(emit, carried,
         emit.loop(emit.getI32(0), steps, 1, getValues(carried), runStep,
                   Emitter::Unroll::Never));
}

void autotune::repeatWhile(Emitter &emit, ArrayRef<Carried> carried,
                           function_ref<Int()> test,
                           function_ref<void()> body) {
  Values initial = getValues(carried);
  SmallVector<Type> types(ValueRange(initial).getTypes());
  auto loop = scf::WhileOp::create(emit, types, initial);
  auto enter = [&](Region &region) {
    assign(emit, carried,
           emit.createBlock(&region, {}, types,
                            SmallVector<Location>(types.size(), emit.getLoc()))
               ->getArguments());
  };
  enter(loop.getBefore());
  Int goesOn = test();
  scf::ConditionOp::create(emit, goesOn, getValues(carried));
  enter(loop.getAfter());
  body();
  scf::YieldOp::create(emit, getValues(carried));
  emit.setInsertionPointAfter(loop);
  assign(emit, carried, loop.getResults());
}
