// Equal code goes through ptxas once.

// REQUIRES: test-tools, ptxas
// RUN: rm -rf %t && split-file %s %t && mkdir -p %t/cuda/bin
// RUN: sh -c 'real=$(mlir-autotune doctor | sed -n "s/^ok  *ptxas  *\([^,]*\),.*/\1/p") && ln -s $(dirname $real)/../nvvm %t/cuda && \
// RUN:   sed "s|REAL|$real|" %t/ptxas > %t/cuda/bin/ptxas && chmod +x %t/cuda/bin/ptxas'
// DEFINE: %{tune} = %{stand-in} STAND_IN_ARCH=90 STAND_IN_GPUS=plain STAND_IN_TRACE=/dev/null CUDA_HOME=%t/cuda LOG=%t/log \
// DEFINE:   mlir-autotune tune --no-db --report=%t/report -o /dev/null

// The order of the tiles is an argument of the launch, so four orders take one run.
// RUN: %{python} %t/orders.py %{support} %{plugin} %t/product.mlir > %t/orders.mlir
// RUN: %{tune} %t/orders.mlir --effort=exhaustive && %{report} %t/report 'statuses == ["ok"] * 4'
// RUN: grep -c -e -O3 %t/log | grep -x 1

// The variants of a kernel whose sizes vary have the same code for the same knobs.
// RUN: rm %t/log && %{tune} %t/negate.mlir --effort=none
// RUN: %{report} %t/report 'len({str(each) for each in winners}) < len(winners)' \
// RUN:   'open("%t/log").read().count("-O3") == len({str(each) for each in winners})'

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
    return [re.sub(r"group = \d+", f"group = {each}", first) for each in (1, 4, 8, 16)]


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
