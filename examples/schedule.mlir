// A schedule for any matmul: tiles for blocks, then tiles for threads, with or
// without steps along k. Pass it as --schedule, or put it in the program.

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %block = transform.tune.knob<"block"> options = [32, 16, 64] -> !transform.param<i64>
    %thread = transform.tune.knob<"thread"> options = [2, 4] -> !transform.param<i64>

    %per_block, %blocks = transform.structured.tile_using_forall %matmul tile_sizes [%block, %block]
      : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    %per_thread, %threads = transform.structured.tile_using_forall %per_block tile_sizes [%thread, %thread]
      : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)

    transform.tune.alternatives<"steps"> {
      transform.yield
    }, {
      %step, %loop = transform.structured.tile_using_for %per_thread tile_sizes [0, 0, 4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield
    }
    transform.yield
  }
}
