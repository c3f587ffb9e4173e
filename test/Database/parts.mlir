// Where `unfused` wins, its parts take the kernel's place, and are tuned and stored as kernels.

// DEFINE: %{tune} = mlir-autotune tune %t.pinned.mlir --device=host --db=%t.db --report=%t.json
// RUN: rm -f %t.db && %{python} -c "import sys; sys.path.append('%{support}'); import pinning; \
// RUN:   print(pinning.narrow_candidates('%{plugin}', open('%s').read(), 'device=host', lambda by: by.get('unfused') or by['loops']))" > %t.pinned.mlir

// A check tunes no parts.
// RUN: %{tune} --effort=check -o /dev/null && %{report} %t.json 'len(kernels) == 2'

// The row maxima are a kernel of the program already, which now has two more uses.
// RUN: %{tune} --effort=quick -o %t.cold.mlir
// RUN: %{report} %t.json 'len(kernels) == 5' '[each["uses"] for each in kernels] == [0, 3, 2, 2, 2]' \
// RUN:   'kernels[0]["parts"] == [each["name"] for each in kernels[1:]]' \
// RUN:   'all(each["status"] == "ok" for each in winners)' 'statuses.count("ok") > 10' 'len(devices) == 1'
// RUN: not grep 'gpu.binary @rows_' %t.cold.mlir
// RUN: %run %t.cold.mlir --check=%s

// RUN: %{tune} --effort=quick --require-db -o %t.warm.mlir && cmp %t.cold.mlir %t.warm.mlir
// RUN: %{report} %t.json 'all(each["from_db"] for each in kernels)' 'workers == []'

// Without the parts, the whole kernel's result still answers.
// RUN: %{python} -c "import sqlite3; sqlite3.connect('%t.db').executescript('DELETE FROM results WHERE name LIKE char(101, 37)')"
// RUN: %{tune} --effort=quick -o %t.whole.mlir && %{report} %t.json 'len(kernels) == 2' 'workers == []'
// RUN: %run %t.whole.mlir --check=%s

!rows = tensor<64x128xf32>

func.func @softmaxes(%x: !rows, %y: !rows, %z: !rows) -> (!rows, !rows, tensor<64xf32>) {
  %empty = tensor.empty() : !rows
  %a = linalg.softmax dimension(1) ins(%x : !rows) outs(%empty : !rows) -> !rows
  %b = linalg.softmax dimension(1) ins(%y : !rows) outs(%empty : !rows) -> !rows
  %lowest = arith.constant 0xFFC00000 : f32
  %column = tensor.empty() : tensor<64xf32>
  %start = linalg.fill ins(%lowest : f32) outs(%column : tensor<64xf32>) -> tensor<64xf32>
  %maxima = linalg.reduce ins(%z : !rows) outs(%start : tensor<64xf32>) dimensions = [1]
    (%in: f32, %most: f32) {
      %larger = arith.maxnumf %in, %most : f32
      linalg.yield %larger : f32
    }
  return %a, %b, %maxima : !rows, !rows, tensor<64xf32>
}
