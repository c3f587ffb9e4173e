// A convolution whose result is rounded to bf16 before a batch norm amplifies
// it, and a ReLU. Its comments plant faults; see plant_fault.py.

!image = tensor<BATCHxSIDExSIDEx64xbf16>
!padded = tensor<BATCHxPADDEDxPADDEDx64xbf16>
!sums = tensor<BATCHxSIDExSIDEx64xf32>
!filters = tensor<3x3x64x64xbf16>
!channels = tensor<64xbf16>
#pixel = affine_map<(n, y, x, f) -> (n, y, x, f)>
#channel = affine_map<(n, y, x, f) -> (f)>

func.func @main(%x: !image, %w: !filters, %mean: !channels, %variance: !channels, %shift: !channels) -> !image {
  %zero = arith.constant 0.0 : bf16
  %padded = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %zero : bf16
  } : !image to !padded

  // The last 16 of the 576 terms.
  //step %blank = tensor.empty() : tensor<1x1x16x64xbf16>
  //step %dropped = linalg.fill ins(%zero : bf16) outs(%blank : tensor<1x1x16x64xbf16>) -> tensor<1x1x16x64xbf16>
  //step %filters = tensor.insert_slice %dropped into %w[2, 2, 48, 0] [1, 1, 16, 64] [1, 1, 1, 1] : tensor<1x1x16x64xbf16> into !filters
  %filters = tensor.cast %w : !filters to !filters // unless step
  %zeros = arith.constant dense<0.0> : !sums
  %sums = linalg.conv_2d_nhwc_hwcf ins(%padded, %filters : !padded, !filters) outs(%zeros : !sums) -> !sums

  %empty = tensor.empty() : !image
  %y = linalg.generic {indexing_maps = [#pixel, #channel, #channel, #channel, #pixel], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%sums, %mean, %variance, %shift : !sums, !channels, !channels, !channels) outs(%empty : !image) {
  ^bb0(%sum: f32, %m: bf16, %v: bf16, %s: bf16, %out: bf16):
    %rounded = arith.truncf %sum : f32 to bf16
    %a = arith.extf %rounded : bf16 to f32
    %wide_m = arith.extf %m : bf16 to f32
    %wide_v = arith.extf %v : bf16 to f32
    %wide_s = arith.extf %s : bf16 to f32
    %centred = arith.subf %a, %wide_m : f32
    %gain = math.rsqrt %wide_v : f32
    %scaled = arith.mulf %centred, %gain : f32
    %shifted = arith.addf %scaled, %wide_s : f32
    %narrow = arith.truncf %shifted : f32 to bf16
    %active = arith.maximumf %narrow, %zero : bf16
    linalg.yield %active : bf16 // unless element
    //element %n = linalg.index 0 : index
    //element %i = linalg.index 1 : index
    //element %j = linalg.index 2 : index
    //element %f = linalg.index 3 : index
    //element %place = affine.apply affine_map<(n, i, j, f) -> (n + i + j + f)>(%n, %i, %j, %f)
    //element %c0 = arith.constant 0 : index
    //element %is_first = arith.cmpi eq, %place, %c0 : index
    //element %nudge = arith.constant 0.125 : bf16
    //element %off = arith.addf %active, %nudge : bf16
    //element %planted = arith.select %is_first, %off, %active : bf16
    //element linalg.yield %planted : bf16
  } -> !image
  return %y : !image
}
