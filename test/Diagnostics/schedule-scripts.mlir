// Transform scripts that are refused before they run.

// RUN: %opt %s --split-input-file --verify-diagnostics -p 'builtin.module(autotune-emit-candidates{device=host no-db})'

// RUN: %{python} -c "print('module attributes {transform.with_named_sequence} { transform.named_sequence @__transform_main(%%root: !transform.any_op) {', \
// RUN:   *(f'transform.tune.knob<\"k{i}\"> options = [1, 2] -> !transform.param<i64>' for i in range(65)), 'transform.yield } }', sep='\n')" \
// RUN:   | not %opt -p 'builtin.module(autotune-emit-candidates{device=host no-db})' 2>&1 | FileCheck %s
// CHECK: <stdin>:66:1: error: the schedule has more than 64 knobs with a choice

// expected-error @+1 {{a schedule needs a named sequence @__transform_main}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @other(%root: !transform.any_op) {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{a knob's options must be an array}}
    %tile = transform.tune.knob<"tile"> options = "any" -> !transform.any_param
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %rows = transform.tune.knob<"tile"> options = [8, 16] -> !transform.param<i64>
    // expected-error @+1 {{a choice needs options, and the same ones wherever its name is used}}
    %columns = transform.tune.knob<"tile"> options = [8, 32] -> !transform.param<i64>
    transform.yield
  }
}
