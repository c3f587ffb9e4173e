func.func @shift(%data: memref<512xf16>) {
  %c1 = arith.constant 1 : index
  %width = arith.constant 4 : index
  %threads = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
      threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %first = arith.muli %tx, %width : index
    %x = vector.load %data[%first] : memref<512xf16>, vector<4xf16>
    %ones = arith.constant dense<1.0> : vector<4xf16>
    %tanh = math.tanh %x : vector<4xf16>
    %y = arith.addf %tanh, %ones : vector<4xf16>
    vector.store %y, %data[%first] : memref<512xf16>, vector<4xf16>
    gpu.terminator
  }
  return
}
