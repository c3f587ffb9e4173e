// Equal code goes through ptxas once.

// REQUIRES: ptxas
// RUN: rm -rf %t && split-file %s %t && mkdir -p %t/cuda/bin
// RUN: sh -c 'real=$(mlir-autotune doctor | sed -n "s/^ok  *ptxas  *\([^,]*\),.*/\1/p") && ln -s $(dirname $real)/../nvvm %t/cuda && \
// RUN:   sed "s|REAL|$real|" %t/ptxas > %t/cuda/bin/ptxas && chmod +x %t/cuda/bin/ptxas'

// The order of the tiles is an argument of the launch.
// RUN: %{python} %t/orders.py %{support} %{plugin} %t/product.mlir > %t/orders.mlir
// RUN: mlir-autotune dump %t/orders.mlir --candidate=0 -o %t/one && mlir-autotune dump %t/orders.mlir --candidate=1 -o %t/eight
// RUN: cmp %t/one/candidate.mlir %t/eight/candidate.mlir && not cmp %t/one/launches.json %t/eight/launches.json

// Most variants of a kernel whose sizes vary have the same code for the same knobs.
// RUN: env CUDA_HOME=%t/cuda LOG=%t/log %tune %t/negate.mlir --target=sm_90a --effort=none --report=%t/report -o /dev/null
// RUN: %{report} %t/report '0 < open("%t/log").read().count("-O3") <= len(winners) / 2'

//--- ptxas
#!/bin/sh
echo "$@" >> "$LOG"
exec REAL "$@"

//--- orders.py
import re
import sys

support, plugin, source = sys.argv[1:]
sys.path.append(support)
from pinning import narrow_candidates


def choose(by_generator):
    first = by_generator["hopper-matmul"][0]
    return [re.sub(r"group = \d+", f"group = {each}", first) for each in (1, 8)]


print(narrow_candidates(plugin, open(source).read(), "target=sm_90a", choose))

//--- product.mlir
func.func @product(%a: tensor<4096x64xbf16>, %b: tensor<64x2048xbf16>) -> tensor<4096x2048xbf16> {
  %zeros = arith.constant dense<0.0> : tensor<4096x2048xbf16>
  %c = linalg.matmul ins(%a, %b : tensor<4096x64xbf16>, tensor<64x2048xbf16>)
                     outs(%zeros : tensor<4096x2048xbf16>) -> tensor<4096x2048xbf16>
  return %c : tensor<4096x2048xbf16>
}

//--- negate.mlir
func.func @negate(%x: tensor<?x1024xf32>) -> tensor<?x1024xf32> {
  %y = linalg.negf ins(%x : tensor<?x1024xf32>) outs(%x : tensor<?x1024xf32>) -> tensor<?x1024xf32>
  return %y : tensor<?x1024xf32>
}
