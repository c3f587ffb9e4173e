// Sorts and top-k.

// CALL:
func.func @rows(%x: tensor<5x300xf32>) -> (tensor<5x300xf32>, tensor<5x300xi64>) {
  %values, %positions = autotune.sort %x dimension(1) : tensor<5x300xf32> -> tensor<5x300xf32>, tensor<5x300xi64>
  return %values, %positions : tensor<5x300xf32>, tensor<5x300xi64>
}

// Many keys are equal, and the row takes several merges.
// CALL:
func.func @long_row(%x: tensor<5003xi8>) -> tensor<5003xi32> {
  %values, %positions = autotune.sort descending unsigned %x dimension(0)
      : tensor<5003xi8> -> tensor<5003xi8>, tensor<5003xi32>
  return %positions : tensor<5003xi32>
}

// CALL:
func.func @columns(%x: tensor<3x6x41xi64>) -> (tensor<3x6x41xi64>, tensor<3x6x41xindex>) {
  %values, %positions = autotune.sort %x dimension(1) : tensor<3x6x41xi64> -> tensor<3x6x41xi64>, tensor<3x6x41xindex>
  return %values, %positions : tensor<3x6x41xi64>, tensor<3x6x41xindex>
}

// The keys hold both zeros, both infinities and NaNs.
// CALL:
func.func @special(%a: tensor<2x70xi8>, %b: tensor<2x70xi8>) -> (tensor<2x70xf16>, tensor<2x70xi32>) {
  %three = arith.constant dense<3> : tensor<2x70xi8>
  %p = arith.remsi %a, %three : tensor<2x70xi8>
  %q = arith.remsi %b, %three : tensor<2x70xi8>
  %x = arith.sitofp %p : tensor<2x70xi8> to tensor<2x70xf16>
  %y = arith.sitofp %q : tensor<2x70xi8> to tensor<2x70xf16>
  %keys = arith.divf %x, %y : tensor<2x70xf16>
  %values, %positions = autotune.sort descending %keys dimension(1) : tensor<2x70xf16> -> tensor<2x70xf16>, tensor<2x70xi32>
  return %values, %positions : tensor<2x70xf16>, tensor<2x70xi32>
}

// CALL:
func.func @top(%x: tensor<2x3000xbf16>) -> (tensor<2x7xbf16>, tensor<2x7xi64>) {
  %values, %positions = autotune.sort descending %x dimension(1) : tensor<2x3000xbf16> -> tensor<2x7xbf16>, tensor<2x7xi64>
  return %values, %positions : tensor<2x7xbf16>, tensor<2x7xi64>
}

// CALL: 3x1
// CALL: 2x0
// CALL: 2x9001
func.func @any_size(%x: tensor<?x?xf32>) -> tensor<?x?xi32> {
  %values, %positions = autotune.sort %x dimension(1) : tensor<?x?xf32> -> tensor<?x?xf32>, tensor<?x?xi32>
  return %positions : tensor<?x?xi32>
}

// CALL: 2x5
// CALL: 2x4100
func.func @any_top(%x: tensor<2x?xi16>) -> tensor<2x5xi32> {
  %values, %positions = autotune.sort %x dimension(1) : tensor<2x?xi16> -> tensor<2x5xi16>, tensor<2x5xi32>
  return %positions : tensor<2x5xi32>
}
