#map = affine_map<(d0, d1, d2) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<(d0) -> (d0)>
#map3 = affine_map<(d0, d1) -> (d1)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
#map5 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map6 = affine_map<(d0, d1, d2) -> (d2)>
#map7 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map8 = affine_map<(d0, d1, d2, d3) -> (d1, d2)>
#map9 = affine_map<(d0, d1, d2, d3) -> ()>
#map10 = affine_map<(d0, d1, d2, d3) -> (d0, 0, d2, d3)>
#map11 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map12 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
#map13 = affine_map<(d0, d1, d2) -> (d1, d2)>
module {
  func.func @forward(%arg0: tensor<8x512xi64>) -> tensor<8x512x768xbf16> {
    %c2_i64 = arith.constant 2 : i64
    %c0_i64 = arith.constant 0 : i64
    %c50265 = arith.constant 50265 : index
    %c1026 = arith.constant 1026 : index
    %cst = arith.constant 0.000000e+00 : f64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant 0xFF800000 : f32
    %true = arith.constant true
    %cst_2 = arith.constant 1.000000e+00 : bf16
    %cst_3 = arith.constant 2.000000e+00 : bf16
    %cst_4 = arith.constant 5.000000e-01 : bf16
    %cst_5 = arith.constant dense<0.000000e+00> : tensor<8x12x512x512xf32>
    %cst_6 = arith.constant dense<0.000000e+00> : tensor<bf16>
    %cst_7 = arith.constant dense<0xFF80> : tensor<bf16>
    %cst_8 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_55> : tensor<768xbf16>
    %cst_9 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_54> : tensor<768xbf16>
    %cst_10 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_53> : tensor<768xbf16>
    %cst_11 = arith.constant dense_resource<torch_tensor_768_3072_torch.bfloat16_5> : tensor<768x3072xbf16>
    %cst_12 = arith.constant dense_resource<torch_tensor_3072_torch.bfloat16_5> : tensor<3072xbf16>
    %cst_13 = arith.constant dense_resource<torch_tensor_3072_768_torch.bfloat16_5> : tensor<3072x768xbf16>
    %cst_14 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_52> : tensor<768xbf16>
    %cst_15 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_51> : tensor<768xbf16>
    %cst_16 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_50> : tensor<768xbf16>
    %cst_17 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_23> : tensor<768x768xbf16>
    %cst_18 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_49> : tensor<768xbf16>
    %cst_19 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_22> : tensor<768x768xbf16>
    %cst_20 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_48> : tensor<768xbf16>
    %cst_21 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_21> : tensor<768x768xbf16>
    %cst_22 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_47> : tensor<768xbf16>
    %cst_23 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_20> : tensor<768x768xbf16>
    %cst_24 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_46> : tensor<768xbf16>
    %cst_25 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_45> : tensor<768xbf16>
    %cst_26 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_44> : tensor<768xbf16>
    %cst_27 = arith.constant dense_resource<torch_tensor_768_3072_torch.bfloat16_4> : tensor<768x3072xbf16>
    %cst_28 = arith.constant dense_resource<torch_tensor_3072_torch.bfloat16_4> : tensor<3072xbf16>
    %cst_29 = arith.constant dense_resource<torch_tensor_3072_768_torch.bfloat16_4> : tensor<3072x768xbf16>
    %cst_30 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_43> : tensor<768xbf16>
    %cst_31 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_42> : tensor<768xbf16>
    %cst_32 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_41> : tensor<768xbf16>
    %cst_33 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_19> : tensor<768x768xbf16>
    %cst_34 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_40> : tensor<768xbf16>
    %cst_35 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_18> : tensor<768x768xbf16>
    %cst_36 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_39> : tensor<768xbf16>
    %cst_37 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_17> : tensor<768x768xbf16>
    %cst_38 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_38> : tensor<768xbf16>
    %cst_39 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_16> : tensor<768x768xbf16>
    %cst_40 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_37> : tensor<768xbf16>
    %cst_41 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_36> : tensor<768xbf16>
    %cst_42 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_35> : tensor<768xbf16>
    %cst_43 = arith.constant dense_resource<torch_tensor_768_3072_torch.bfloat16_3> : tensor<768x3072xbf16>
    %cst_44 = arith.constant dense_resource<torch_tensor_3072_torch.bfloat16_3> : tensor<3072xbf16>
    %cst_45 = arith.constant dense_resource<torch_tensor_3072_768_torch.bfloat16_3> : tensor<3072x768xbf16>
    %cst_46 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_34> : tensor<768xbf16>
    %cst_47 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_33> : tensor<768xbf16>
    %cst_48 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_32> : tensor<768xbf16>
    %cst_49 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_15> : tensor<768x768xbf16>
    %cst_50 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_31> : tensor<768xbf16>
    %cst_51 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_14> : tensor<768x768xbf16>
    %cst_52 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_30> : tensor<768xbf16>
    %cst_53 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_13> : tensor<768x768xbf16>
    %cst_54 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_29> : tensor<768xbf16>
    %cst_55 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_12> : tensor<768x768xbf16>
    %cst_56 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_28> : tensor<768xbf16>
    %cst_57 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_27> : tensor<768xbf16>
    %cst_58 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_26> : tensor<768xbf16>
    %cst_59 = arith.constant dense_resource<torch_tensor_768_3072_torch.bfloat16_2> : tensor<768x3072xbf16>
    %cst_60 = arith.constant dense_resource<torch_tensor_3072_torch.bfloat16_2> : tensor<3072xbf16>
    %cst_61 = arith.constant dense_resource<torch_tensor_3072_768_torch.bfloat16_2> : tensor<3072x768xbf16>
    %cst_62 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_25> : tensor<768xbf16>
    %cst_63 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_24> : tensor<768xbf16>
    %cst_64 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_23> : tensor<768xbf16>
    %cst_65 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_11> : tensor<768x768xbf16>
    %cst_66 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_22> : tensor<768xbf16>
    %cst_67 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_10> : tensor<768x768xbf16>
    %cst_68 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_21> : tensor<768xbf16>
    %cst_69 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_9> : tensor<768x768xbf16>
    %cst_70 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_20> : tensor<768xbf16>
    %cst_71 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_8> : tensor<768x768xbf16>
    %cst_72 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_19> : tensor<768xbf16>
    %cst_73 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_18> : tensor<768xbf16>
    %cst_74 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_17> : tensor<768xbf16>
    %cst_75 = arith.constant dense_resource<torch_tensor_768_3072_torch.bfloat16_1> : tensor<768x3072xbf16>
    %cst_76 = arith.constant dense_resource<torch_tensor_3072_torch.bfloat16_1> : tensor<3072xbf16>
    %cst_77 = arith.constant dense_resource<torch_tensor_3072_768_torch.bfloat16_1> : tensor<3072x768xbf16>
    %cst_78 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_16> : tensor<768xbf16>
    %cst_79 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_15> : tensor<768xbf16>
    %cst_80 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_14> : tensor<768xbf16>
    %cst_81 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_7> : tensor<768x768xbf16>
    %cst_82 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_13> : tensor<768xbf16>
    %cst_83 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_6> : tensor<768x768xbf16>
    %cst_84 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_12> : tensor<768xbf16>
    %cst_85 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_5> : tensor<768x768xbf16>
    %cst_86 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_11> : tensor<768xbf16>
    %cst_87 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_4> : tensor<768x768xbf16>
    %cst_88 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_10> : tensor<768xbf16>
    %cst_89 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_9> : tensor<768xbf16>
    %cst_90 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_8> : tensor<768xbf16>
    %cst_91 = arith.constant dense_resource<torch_tensor_768_3072_torch.bfloat16> : tensor<768x3072xbf16>
    %cst_92 = arith.constant dense_resource<torch_tensor_3072_torch.bfloat16> : tensor<3072xbf16>
    %cst_93 = arith.constant dense_resource<torch_tensor_3072_768_torch.bfloat16> : tensor<3072x768xbf16>
    %cst_94 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_7> : tensor<768xbf16>
    %cst_95 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_6> : tensor<768xbf16>
    %cst_96 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_5> : tensor<768xbf16>
    %cst_97 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_3> : tensor<768x768xbf16>
    %cst_98 = arith.constant 0.35355339059327379 : f64
    %cst_99 = arith.constant 0xFFF0000000000000 : f64
    %cst_100 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_4> : tensor<768xbf16>
    %cst_101 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_2> : tensor<768x768xbf16>
    %cst_102 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_3> : tensor<768xbf16>
    %cst_103 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16_1> : tensor<768x768xbf16>
    %cst_104 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_2> : tensor<768xbf16>
    %cst_105 = arith.constant dense_resource<torch_tensor_768_768_torch.bfloat16> : tensor<768x768xbf16>
    %cst_106 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16_1> : tensor<768xbf16>
    %cst_107 = arith.constant dense_resource<torch_tensor_768_torch.bfloat16> : tensor<768xbf16>
    %cst_108 = arith.constant 1.000000e-05 : f64
    %cst_109 = arith.constant dense_resource<torch_tensor_1026_768_torch.bfloat16> : tensor<1026x768xbf16>
    %cst_110 = arith.constant dense_resource<torch_tensor_50265_768_torch.bfloat16> : tensor<50265x768xbf16>
    %cst_111 = arith.constant 7.680000e+02 : f64
    %cst_112 = arith.constant 7.680000e+02 : f32
    %0 = tensor.empty() : tensor<8x512x768xbf16>
    %1 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<8x512xi64>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: i64, %out: bf16):
      %602 = arith.index_cast %in : i64 to index
      %603 = linalg.index 2 : index
      %604 = arith.cmpi slt, %602, %c50265 : index
      cf.assert %604, "index must be smaller than dim size"
      %605 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %605, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_110[%602, %603] : tensor<50265x768xbf16>
      linalg.yield %extracted : bf16
    } -> tensor<8x512x768xbf16>
    %2 = tensor.empty() : tensor<512xi64>
    %3 = linalg.generic {indexing_maps = [#map2], iterator_types = ["parallel"]} outs(%2 : tensor<512xi64>) {
    ^bb0(%out: i64):
      %602 = linalg.index 0 : index
      %603 = arith.index_cast %602 : index to i64
      linalg.yield %603 : i64
    } -> tensor<512xi64>
    %4 = tensor.empty() : tensor<8x512xi64>
    %5 = linalg.generic {indexing_maps = [#map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%3 : tensor<512xi64>) outs(%4 : tensor<8x512xi64>) {
    ^bb0(%in: i64, %out: i64):
      linalg.yield %in : i64
    } -> tensor<8x512xi64>
    %6 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%5 : tensor<8x512xi64>) outs(%4 : tensor<8x512xi64>) {
    ^bb0(%in: i64, %out: i64):
      %602 = arith.addi %in, %c2_i64 : i64
      linalg.yield %602 : i64
    } -> tensor<8x512xi64>
    %7 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6 : tensor<8x512xi64>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: i64, %out: bf16):
      %602 = arith.index_cast %in : i64 to index
      %603 = linalg.index 2 : index
      %604 = arith.cmpi slt, %602, %c1026 : index
      cf.assert %604, "index must be smaller than dim size"
      %605 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %605, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_109[%602, %603] : tensor<1026x768xbf16>
      linalg.yield %extracted : bf16
    } -> tensor<8x512x768xbf16>
    %8 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%1, %7 : tensor<8x512x768xbf16>, tensor<8x512x768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %9 = tensor.empty() : tensor<8x512x768xf32>
    %10 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%8 : tensor<8x512x768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %11 = tensor.empty() : tensor<8x512x768xf64>
    %12 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10 : tensor<8x512x768xf32>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f32, %out: f64):
      %602 = arith.extf %in : f32 to f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %13 = tensor.empty() : tensor<8x512x1xf64>
    %14 = linalg.fill ins(%cst : f64) outs(%13 : tensor<8x512x1xf64>) -> tensor<8x512x1xf64>
    %15 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%12 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %16 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%15 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %17 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%12, %16 : tensor<8x512x768xf64>, tensor<8x512x1xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.subf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %18 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%17, %17 : tensor<8x512x768xf64>, tensor<8x512x768xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.mulf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %19 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%18 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %20 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%19 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %21 = tensor.empty() : tensor<8x512x1xf32>
    %22 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%20 : tensor<8x512x1xf64>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %602 = arith.truncf %in : f64 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %23 = linalg.fill ins(%cst_0 : f32) outs(%21 : tensor<8x512x1xf32>) -> tensor<8x512x1xf32>
    %24 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%10 : tensor<8x512x768xf32>) outs(%23 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %25 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%24 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.divf %in, %cst_112 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %26 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%22 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_108 : f64 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x1xf32>
    %27 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%26 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.rsqrt %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %28 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10, %25 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %29 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%28, %27 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.mulf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %30 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%29, %cst_107 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %31 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%30, %cst_106 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %32 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%31 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %expanded = tensor.expand_shape %3 [[0, 1, 2, 3]] output_shape [1, 1, 512, 1] : tensor<512xi64> into tensor<1x1x512x1xi64>
    %33 = tensor.empty() : tensor<1x1x512x1xi1>
    %34 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x1x512x1xi64>) outs(%33 : tensor<1x1x512x1xi1>) {
    ^bb0(%in: i64, %out: i1):
      %602 = arith.cmpi sge, %in, %c0_i64 : i64
      linalg.yield %602 : i1
    } -> tensor<1x1x512x1xi1>
    %35 = tensor.empty() : tensor<8x1x512x512xi1>
    %collapsed = tensor.collapse_shape %34 [[0, 1], [2, 3]] : tensor<1x1x512x1xi1> into tensor<1x512xi1>
    %36 = linalg.generic {indexing_maps = [#map8, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%collapsed : tensor<1x512xi1>) outs(%35 : tensor<8x1x512x512xi1>) {
    ^bb0(%in: i1, %out: i1):
      linalg.yield %in : i1
    } -> tensor<8x1x512x512xi1>
    %collapsed_113 = tensor.collapse_shape %32 [[0, 1], [2]] : tensor<8x512x768xbf16> into tensor<4096x768xbf16>
    %37 = tensor.empty() : tensor<768x768xbf16>
    %transposed = linalg.transpose ins(%cst_105 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %38 = tensor.empty() : tensor<768xf32>
    %39 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_104 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %40 = tensor.empty() : tensor<4096x768xf32>
    %41 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_113 : tensor<4096x768xbf16>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %42 = tensor.empty() : tensor<768x768xf32>
    %43 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %44 = linalg.fill ins(%cst_0 : f32) outs(%40 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %45 = linalg.matmul ins(%41, %43 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %46 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%45, %39 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %47 = tensor.empty() : tensor<4096x768xbf16>
    %48 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%46 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_114 = tensor.expand_shape %48 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %49 = tensor.empty() : tensor<8x12x512x64xbf16>
    %transposed_115 = linalg.transpose ins(%expanded_114 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %transposed_116 = linalg.transpose ins(%cst_103 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %50 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_102 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %51 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_116 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %52 = linalg.matmul ins(%41, %51 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %53 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%52, %50 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %54 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%53 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %transposed_117 = linalg.transpose ins(%cst_101 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %55 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_100 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %56 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_117 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %57 = linalg.matmul ins(%41, %56 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %58 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%57, %55 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %59 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%58 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_118 = tensor.expand_shape %54 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_119 = linalg.transpose ins(%expanded_118 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %expanded_120 = tensor.expand_shape %59 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_121 = linalg.transpose ins(%expanded_120 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %60 = tensor.empty() : tensor<8x1x512x512xbf16>
    %61 = linalg.generic {indexing_maps = [#map7, #map9, #map9, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%36, %cst_6, %cst_7 : tensor<8x1x512x512xi1>, tensor<bf16>, tensor<bf16>) outs(%60 : tensor<8x1x512x512xbf16>) {
    ^bb0(%in: i1, %in_274: bf16, %in_275: bf16, %out: bf16):
      %602 = arith.select %in, %in_274, %in_275 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x1x512x512xbf16>
    %62 = tensor.empty() : tensor<8x12x512x64xf32>
    %63 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_115 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %64 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_119 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %65 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_121 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %66 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%63 : tensor<8x12x512x64xf32>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_98 : f64 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x512x64xf32>
    %67 = tensor.empty() : tensor<8x12x64x512xf32>
    %transposed_122 = linalg.transpose ins(%64 : tensor<8x12x512x64xf32>) outs(%67 : tensor<8x12x64x512xf32>) permutation = [0, 1, 3, 2] 
    %68 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_122 : tensor<8x12x64x512xf32>) outs(%67 : tensor<8x12x64x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_98 : f64 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x64x512xf32>
    %collapsed_123 = tensor.collapse_shape %66 [[0, 1], [2], [3]] : tensor<8x12x512x64xf32> into tensor<96x512x64xf32>
    %collapsed_124 = tensor.collapse_shape %68 [[0, 1], [2], [3]] : tensor<8x12x64x512xf32> into tensor<96x64x512xf32>
    %69 = tensor.empty() : tensor<96x512x512xf32>
    %70 = linalg.fill ins(%cst_0 : f32) outs(%69 : tensor<96x512x512xf32>) -> tensor<96x512x512xf32>
    %71 = linalg.batch_matmul ins(%collapsed_123, %collapsed_124 : tensor<96x512x64xf32>, tensor<96x64x512xf32>) outs(%70 : tensor<96x512x512xf32>) -> tensor<96x512x512xf32>
    %expanded_125 = tensor.expand_shape %71 [[0, 1], [2], [3]] output_shape [8, 12, 512, 512] : tensor<96x512x512xf32> into tensor<8x12x512x512xf32>
    %72 = tensor.empty() : tensor<8x12x512x512xf32>
    %73 = linalg.generic {indexing_maps = [#map7, #map10, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_125, %61 : tensor<8x12x512x512xf32>, tensor<8x1x512x512xbf16>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x512x512xf32>
    %74 = tensor.empty() : tensor<8x12x512xi64>
    %75 = linalg.fill ins(%c0_i64 : i64) outs(%74 : tensor<8x12x512xi64>) -> tensor<8x12x512xi64>
    %76 = tensor.empty() : tensor<8x12x512xf32>
    %77 = linalg.fill ins(%cst_1 : f32) outs(%76 : tensor<8x12x512xf32>) -> tensor<8x12x512xf32>
    %78:2 = linalg.generic {indexing_maps = [#map7, #map11, #map11], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%73 : tensor<8x12x512x512xf32>) outs(%77, %75 : tensor<8x12x512xf32>, tensor<8x12x512xi64>) {
    ^bb0(%in: f32, %out: f32, %out_274: i64):
      %602 = linalg.index 3 : index
      %603 = arith.index_cast %602 : index to i64
      %604 = arith.maximumf %in, %out : f32
      %605 = arith.cmpf ogt, %in, %out : f32
      %606 = arith.select %605, %603, %out_274 : i64
      linalg.yield %604, %606 : f32, i64
    } -> (tensor<8x12x512xf32>, tensor<8x12x512xi64>)
    %expanded_126 = tensor.expand_shape %78#0 [[0], [1], [2, 3]] output_shape [8, 12, 512, 1] : tensor<8x12x512xf32> into tensor<8x12x512x1xf32>
    %79 = linalg.generic {indexing_maps = [#map7, #map12, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%73, %expanded_126 : tensor<8x12x512x512xf32>, tensor<8x12x512x1xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %80 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%79 : tensor<8x12x512x512xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.exp %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %81 = tensor.empty() : tensor<8x12x512x1xf32>
    %82 = linalg.fill ins(%cst_0 : f32) outs(%81 : tensor<8x12x512x1xf32>) -> tensor<8x12x512x1xf32>
    %83 = linalg.generic {indexing_maps = [#map7, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%80 : tensor<8x12x512x512xf32>) outs(%82 : tensor<8x12x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x1xf32>
    %84 = linalg.generic {indexing_maps = [#map7, #map12, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%80, %83 : tensor<8x12x512x512xf32>, tensor<8x12x512x1xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.divf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %85 = tensor.empty() : tensor<8x12x512x512xi1>
    %86 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%73 : tensor<8x12x512x512xf32>) outs(%85 : tensor<8x12x512x512xi1>) {
    ^bb0(%in: f32, %out: i1):
      %602 = arith.extf %in : f32 to f64
      %603 = arith.cmpf oeq, %602, %cst_99 : f64
      linalg.yield %603 : i1
    } -> tensor<8x12x512x512xi1>
    %87 = tensor.empty() : tensor<8x12x512x1xi1>
    %88 = linalg.fill ins(%true : i1) outs(%87 : tensor<8x12x512x1xi1>) -> tensor<8x12x512x1xi1>
    %89 = linalg.generic {indexing_maps = [#map7, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%86 : tensor<8x12x512x512xi1>) outs(%88 : tensor<8x12x512x1xi1>) {
    ^bb0(%in: i1, %out: i1):
      %602 = arith.andi %in, %out : i1
      linalg.yield %602 : i1
    } -> tensor<8x12x512x1xi1>
    %90 = linalg.generic {indexing_maps = [#map12, #map7, #map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%89, %cst_5, %84 : tensor<8x12x512x1xi1>, tensor<8x12x512x512xf32>, tensor<8x12x512x512xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: i1, %in_274: f32, %in_275: f32, %out: f32):
      %602 = arith.select %in, %in_274, %in_275 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %collapsed_127 = tensor.collapse_shape %90 [[0, 1], [2], [3]] : tensor<8x12x512x512xf32> into tensor<96x512x512xf32>
    %collapsed_128 = tensor.collapse_shape %65 [[0, 1], [2], [3]] : tensor<8x12x512x64xf32> into tensor<96x512x64xf32>
    %91 = tensor.empty() : tensor<96x512x64xf32>
    %92 = linalg.fill ins(%cst_0 : f32) outs(%91 : tensor<96x512x64xf32>) -> tensor<96x512x64xf32>
    %93 = linalg.batch_matmul ins(%collapsed_127, %collapsed_128 : tensor<96x512x512xf32>, tensor<96x512x64xf32>) outs(%92 : tensor<96x512x64xf32>) -> tensor<96x512x64xf32>
    %expanded_129 = tensor.expand_shape %93 [[0, 1], [2], [3]] output_shape [8, 12, 512, 64] : tensor<96x512x64xf32> into tensor<8x12x512x64xf32>
    %94 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_129 : tensor<8x12x512x64xf32>) outs(%49 : tensor<8x12x512x64xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x12x512x64xbf16>
    %95 = tensor.empty() : tensor<8x512x12x64xbf16>
    %transposed_130 = linalg.transpose ins(%94 : tensor<8x12x512x64xbf16>) outs(%95 : tensor<8x512x12x64xbf16>) permutation = [0, 2, 1, 3] 
    %collapsed_131 = tensor.collapse_shape %transposed_130 [[0], [1], [2, 3]] : tensor<8x512x12x64xbf16> into tensor<8x512x768xbf16>
    %transposed_132 = linalg.transpose ins(%cst_97 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %96 = tensor.empty() : tensor<8x768x768xbf16>
    %97 = linalg.generic {indexing_maps = [#map13, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%transposed_132 : tensor<768x768xbf16>) outs(%96 : tensor<8x768x768xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      linalg.yield %in : bf16
    } -> tensor<8x768x768xbf16>
    %98 = linalg.fill ins(%cst_0 : f32) outs(%9 : tensor<8x512x768xf32>) -> tensor<8x512x768xf32>
    %99 = linalg.batch_matmul ins(%collapsed_131, %97 : tensor<8x512x768xbf16>, tensor<8x768x768xbf16>) outs(%98 : tensor<8x512x768xf32>) -> tensor<8x512x768xf32>
    %100 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%99 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %101 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%100, %cst_96 : tensor<8x512x768xbf16>, tensor<768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %102 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%32, %101 : tensor<8x512x768xbf16>, tensor<8x512x768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %103 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%102 : tensor<8x512x768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %104 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%103 : tensor<8x512x768xf32>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f32, %out: f64):
      %602 = arith.extf %in : f32 to f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %105 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%104 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %106 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%105 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %107 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%104, %106 : tensor<8x512x768xf64>, tensor<8x512x1xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.subf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %108 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%107, %107 : tensor<8x512x768xf64>, tensor<8x512x768xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.mulf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %109 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%108 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %110 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%109 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %111 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%110 : tensor<8x512x1xf64>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %602 = arith.truncf %in : f64 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %112 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%103 : tensor<8x512x768xf32>) outs(%23 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %113 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%112 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.divf %in, %cst_112 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %114 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%111 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_108 : f64 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x1xf32>
    %115 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%114 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.rsqrt %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %116 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%103, %113 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %117 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%116, %115 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.mulf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %118 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%117, %cst_95 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %119 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%118, %cst_94 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %120 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%119 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %collapsed_133 = tensor.collapse_shape %120 [[0, 1], [2]] : tensor<8x512x768xbf16> into tensor<4096x768xbf16>
    %121 = tensor.empty() : tensor<768x3072xbf16>
    %transposed_134 = linalg.transpose ins(%cst_93 : tensor<3072x768xbf16>) outs(%121 : tensor<768x3072xbf16>) permutation = [1, 0] 
    %122 = tensor.empty() : tensor<3072xf32>
    %123 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_92 : tensor<3072xbf16>) outs(%122 : tensor<3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<3072xf32>
    %124 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_133 : tensor<4096x768xbf16>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %125 = tensor.empty() : tensor<768x3072xf32>
    %126 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_134 : tensor<768x3072xbf16>) outs(%125 : tensor<768x3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x3072xf32>
    %127 = tensor.empty() : tensor<4096x3072xf32>
    %128 = linalg.fill ins(%cst_0 : f32) outs(%127 : tensor<4096x3072xf32>) -> tensor<4096x3072xf32>
    %129 = linalg.matmul ins(%124, %126 : tensor<4096x768xf32>, tensor<768x3072xf32>) outs(%128 : tensor<4096x3072xf32>) -> tensor<4096x3072xf32>
    %130 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%129, %123 : tensor<4096x3072xf32>, tensor<3072xf32>) outs(%127 : tensor<4096x3072xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x3072xf32>
    %131 = tensor.empty() : tensor<4096x3072xbf16>
    %132 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%130 : tensor<4096x3072xf32>) outs(%131 : tensor<4096x3072xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x3072xbf16>
    %expanded_135 = tensor.expand_shape %132 [[0, 1], [2]] output_shape [8, 512, 3072] : tensor<4096x3072xbf16> into tensor<8x512x3072xbf16>
    %133 = tensor.empty() : tensor<8x512x3072xbf16>
    %134 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_135 : tensor<8x512x3072xbf16>) outs(%133 : tensor<8x512x3072xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %602 = math.sqrt %cst_3 : bf16
      %603 = arith.divf %in, %602 : bf16
      %604 = math.erf %603 : bf16
      %605 = arith.addf %604, %cst_2 : bf16
      %606 = arith.mulf %605, %cst_4 : bf16
      %607 = arith.mulf %in, %606 : bf16
      linalg.yield %607 : bf16
    } -> tensor<8x512x3072xbf16>
    %collapsed_136 = tensor.collapse_shape %134 [[0, 1], [2]] : tensor<8x512x3072xbf16> into tensor<4096x3072xbf16>
    %135 = tensor.empty() : tensor<3072x768xbf16>
    %transposed_137 = linalg.transpose ins(%cst_91 : tensor<768x3072xbf16>) outs(%135 : tensor<3072x768xbf16>) permutation = [1, 0] 
    %136 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_90 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %137 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_136 : tensor<4096x3072xbf16>) outs(%127 : tensor<4096x3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x3072xf32>
    %138 = tensor.empty() : tensor<3072x768xf32>
    %139 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_137 : tensor<3072x768xbf16>) outs(%138 : tensor<3072x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<3072x768xf32>
    %140 = linalg.matmul ins(%137, %139 : tensor<4096x3072xf32>, tensor<3072x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %141 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%140, %136 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %142 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%141 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_138 = tensor.expand_shape %142 [[0, 1], [2]] output_shape [8, 512, 768] : tensor<4096x768xbf16> into tensor<8x512x768xbf16>
    %143 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%120, %expanded_138 : tensor<8x512x768xbf16>, tensor<8x512x768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %144 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%143 : tensor<8x512x768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %145 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%144 : tensor<8x512x768xf32>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f32, %out: f64):
      %602 = arith.extf %in : f32 to f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %146 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%145 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %147 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%146 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %148 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%145, %147 : tensor<8x512x768xf64>, tensor<8x512x1xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.subf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %149 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%148, %148 : tensor<8x512x768xf64>, tensor<8x512x768xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.mulf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %150 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%149 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %151 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%150 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %152 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%151 : tensor<8x512x1xf64>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %602 = arith.truncf %in : f64 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %153 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%144 : tensor<8x512x768xf32>) outs(%23 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %154 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%153 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.divf %in, %cst_112 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %155 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%152 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_108 : f64 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x1xf32>
    %156 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%155 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.rsqrt %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %157 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%144, %154 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %158 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%157, %156 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.mulf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %159 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%158, %cst_89 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %160 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%159, %cst_88 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %161 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%160 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %collapsed_139 = tensor.collapse_shape %161 [[0, 1], [2]] : tensor<8x512x768xbf16> into tensor<4096x768xbf16>
    %transposed_140 = linalg.transpose ins(%cst_87 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %162 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_86 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %163 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_139 : tensor<4096x768xbf16>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %164 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_140 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %165 = linalg.matmul ins(%163, %164 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %166 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%165, %162 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %167 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%166 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_141 = tensor.expand_shape %167 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_142 = linalg.transpose ins(%expanded_141 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %transposed_143 = linalg.transpose ins(%cst_85 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %168 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_84 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %169 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_143 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %170 = linalg.matmul ins(%163, %169 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %171 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%170, %168 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %172 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%171 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %transposed_144 = linalg.transpose ins(%cst_83 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %173 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_82 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %174 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_144 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %175 = linalg.matmul ins(%163, %174 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %176 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%175, %173 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %177 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%176 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_145 = tensor.expand_shape %172 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_146 = linalg.transpose ins(%expanded_145 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %expanded_147 = tensor.expand_shape %177 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_148 = linalg.transpose ins(%expanded_147 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %178 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_142 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %179 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_146 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %180 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_148 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %181 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%178 : tensor<8x12x512x64xf32>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_98 : f64 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x512x64xf32>
    %transposed_149 = linalg.transpose ins(%179 : tensor<8x12x512x64xf32>) outs(%67 : tensor<8x12x64x512xf32>) permutation = [0, 1, 3, 2] 
    %182 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_149 : tensor<8x12x64x512xf32>) outs(%67 : tensor<8x12x64x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_98 : f64 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x64x512xf32>
    %collapsed_150 = tensor.collapse_shape %181 [[0, 1], [2], [3]] : tensor<8x12x512x64xf32> into tensor<96x512x64xf32>
    %collapsed_151 = tensor.collapse_shape %182 [[0, 1], [2], [3]] : tensor<8x12x64x512xf32> into tensor<96x64x512xf32>
    %183 = linalg.batch_matmul ins(%collapsed_150, %collapsed_151 : tensor<96x512x64xf32>, tensor<96x64x512xf32>) outs(%70 : tensor<96x512x512xf32>) -> tensor<96x512x512xf32>
    %expanded_152 = tensor.expand_shape %183 [[0, 1], [2], [3]] output_shape [8, 12, 512, 512] : tensor<96x512x512xf32> into tensor<8x12x512x512xf32>
    %184 = linalg.generic {indexing_maps = [#map7, #map10, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_152, %61 : tensor<8x12x512x512xf32>, tensor<8x1x512x512xbf16>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x512x512xf32>
    %185:2 = linalg.generic {indexing_maps = [#map7, #map11, #map11], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%184 : tensor<8x12x512x512xf32>) outs(%77, %75 : tensor<8x12x512xf32>, tensor<8x12x512xi64>) {
    ^bb0(%in: f32, %out: f32, %out_274: i64):
      %602 = linalg.index 3 : index
      %603 = arith.index_cast %602 : index to i64
      %604 = arith.maximumf %in, %out : f32
      %605 = arith.cmpf ogt, %in, %out : f32
      %606 = arith.select %605, %603, %out_274 : i64
      linalg.yield %604, %606 : f32, i64
    } -> (tensor<8x12x512xf32>, tensor<8x12x512xi64>)
    %expanded_153 = tensor.expand_shape %185#0 [[0], [1], [2, 3]] output_shape [8, 12, 512, 1] : tensor<8x12x512xf32> into tensor<8x12x512x1xf32>
    %186 = linalg.generic {indexing_maps = [#map7, #map12, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%184, %expanded_153 : tensor<8x12x512x512xf32>, tensor<8x12x512x1xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %187 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%186 : tensor<8x12x512x512xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.exp %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %188 = linalg.generic {indexing_maps = [#map7, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%187 : tensor<8x12x512x512xf32>) outs(%82 : tensor<8x12x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x1xf32>
    %189 = linalg.generic {indexing_maps = [#map7, #map12, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%187, %188 : tensor<8x12x512x512xf32>, tensor<8x12x512x1xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.divf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %190 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%184 : tensor<8x12x512x512xf32>) outs(%85 : tensor<8x12x512x512xi1>) {
    ^bb0(%in: f32, %out: i1):
      %602 = arith.extf %in : f32 to f64
      %603 = arith.cmpf oeq, %602, %cst_99 : f64
      linalg.yield %603 : i1
    } -> tensor<8x12x512x512xi1>
    %191 = linalg.generic {indexing_maps = [#map7, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%190 : tensor<8x12x512x512xi1>) outs(%88 : tensor<8x12x512x1xi1>) {
    ^bb0(%in: i1, %out: i1):
      %602 = arith.andi %in, %out : i1
      linalg.yield %602 : i1
    } -> tensor<8x12x512x1xi1>
    %192 = linalg.generic {indexing_maps = [#map12, #map7, #map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%191, %cst_5, %189 : tensor<8x12x512x1xi1>, tensor<8x12x512x512xf32>, tensor<8x12x512x512xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: i1, %in_274: f32, %in_275: f32, %out: f32):
      %602 = arith.select %in, %in_274, %in_275 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %collapsed_154 = tensor.collapse_shape %192 [[0, 1], [2], [3]] : tensor<8x12x512x512xf32> into tensor<96x512x512xf32>
    %collapsed_155 = tensor.collapse_shape %180 [[0, 1], [2], [3]] : tensor<8x12x512x64xf32> into tensor<96x512x64xf32>
    %193 = linalg.batch_matmul ins(%collapsed_154, %collapsed_155 : tensor<96x512x512xf32>, tensor<96x512x64xf32>) outs(%92 : tensor<96x512x64xf32>) -> tensor<96x512x64xf32>
    %expanded_156 = tensor.expand_shape %193 [[0, 1], [2], [3]] output_shape [8, 12, 512, 64] : tensor<96x512x64xf32> into tensor<8x12x512x64xf32>
    %194 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_156 : tensor<8x12x512x64xf32>) outs(%49 : tensor<8x12x512x64xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x12x512x64xbf16>
    %transposed_157 = linalg.transpose ins(%194 : tensor<8x12x512x64xbf16>) outs(%95 : tensor<8x512x12x64xbf16>) permutation = [0, 2, 1, 3] 
    %collapsed_158 = tensor.collapse_shape %transposed_157 [[0], [1], [2, 3]] : tensor<8x512x12x64xbf16> into tensor<8x512x768xbf16>
    %transposed_159 = linalg.transpose ins(%cst_81 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %195 = linalg.generic {indexing_maps = [#map13, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%transposed_159 : tensor<768x768xbf16>) outs(%96 : tensor<8x768x768xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      linalg.yield %in : bf16
    } -> tensor<8x768x768xbf16>
    %196 = linalg.batch_matmul ins(%collapsed_158, %195 : tensor<8x512x768xbf16>, tensor<8x768x768xbf16>) outs(%98 : tensor<8x512x768xf32>) -> tensor<8x512x768xf32>
    %197 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%196 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %198 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%197, %cst_80 : tensor<8x512x768xbf16>, tensor<768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %199 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%161, %198 : tensor<8x512x768xbf16>, tensor<8x512x768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %200 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%199 : tensor<8x512x768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %201 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%200 : tensor<8x512x768xf32>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f32, %out: f64):
      %602 = arith.extf %in : f32 to f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %202 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%201 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %203 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%202 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %204 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%201, %203 : tensor<8x512x768xf64>, tensor<8x512x1xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.subf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %205 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%204, %204 : tensor<8x512x768xf64>, tensor<8x512x768xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.mulf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %206 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%205 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %207 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%206 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %208 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%207 : tensor<8x512x1xf64>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %602 = arith.truncf %in : f64 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %209 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%200 : tensor<8x512x768xf32>) outs(%23 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %210 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%209 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.divf %in, %cst_112 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %211 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%208 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_108 : f64 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x1xf32>
    %212 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%211 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.rsqrt %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %213 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%200, %210 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %214 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%213, %212 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.mulf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %215 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%214, %cst_79 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %216 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%215, %cst_78 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %217 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%216 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %collapsed_160 = tensor.collapse_shape %217 [[0, 1], [2]] : tensor<8x512x768xbf16> into tensor<4096x768xbf16>
    %transposed_161 = linalg.transpose ins(%cst_77 : tensor<3072x768xbf16>) outs(%121 : tensor<768x3072xbf16>) permutation = [1, 0] 
    %218 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_76 : tensor<3072xbf16>) outs(%122 : tensor<3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<3072xf32>
    %219 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_160 : tensor<4096x768xbf16>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %220 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_161 : tensor<768x3072xbf16>) outs(%125 : tensor<768x3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x3072xf32>
    %221 = linalg.matmul ins(%219, %220 : tensor<4096x768xf32>, tensor<768x3072xf32>) outs(%128 : tensor<4096x3072xf32>) -> tensor<4096x3072xf32>
    %222 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%221, %218 : tensor<4096x3072xf32>, tensor<3072xf32>) outs(%127 : tensor<4096x3072xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x3072xf32>
    %223 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%222 : tensor<4096x3072xf32>) outs(%131 : tensor<4096x3072xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x3072xbf16>
    %expanded_162 = tensor.expand_shape %223 [[0, 1], [2]] output_shape [8, 512, 3072] : tensor<4096x3072xbf16> into tensor<8x512x3072xbf16>
    %224 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_162 : tensor<8x512x3072xbf16>) outs(%133 : tensor<8x512x3072xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %602 = math.sqrt %cst_3 : bf16
      %603 = arith.divf %in, %602 : bf16
      %604 = math.erf %603 : bf16
      %605 = arith.addf %604, %cst_2 : bf16
      %606 = arith.mulf %605, %cst_4 : bf16
      %607 = arith.mulf %in, %606 : bf16
      linalg.yield %607 : bf16
    } -> tensor<8x512x3072xbf16>
    %collapsed_163 = tensor.collapse_shape %224 [[0, 1], [2]] : tensor<8x512x3072xbf16> into tensor<4096x3072xbf16>
    %transposed_164 = linalg.transpose ins(%cst_75 : tensor<768x3072xbf16>) outs(%135 : tensor<3072x768xbf16>) permutation = [1, 0] 
    %225 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_74 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %226 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_163 : tensor<4096x3072xbf16>) outs(%127 : tensor<4096x3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x3072xf32>
    %227 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_164 : tensor<3072x768xbf16>) outs(%138 : tensor<3072x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<3072x768xf32>
    %228 = linalg.matmul ins(%226, %227 : tensor<4096x3072xf32>, tensor<3072x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %229 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%228, %225 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %230 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%229 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_165 = tensor.expand_shape %230 [[0, 1], [2]] output_shape [8, 512, 768] : tensor<4096x768xbf16> into tensor<8x512x768xbf16>
    %231 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%217, %expanded_165 : tensor<8x512x768xbf16>, tensor<8x512x768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %232 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%231 : tensor<8x512x768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %233 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%232 : tensor<8x512x768xf32>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f32, %out: f64):
      %602 = arith.extf %in : f32 to f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %234 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%233 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %235 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%234 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %236 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%233, %235 : tensor<8x512x768xf64>, tensor<8x512x1xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.subf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %237 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%236, %236 : tensor<8x512x768xf64>, tensor<8x512x768xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.mulf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %238 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%237 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %239 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%238 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %240 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%239 : tensor<8x512x1xf64>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %602 = arith.truncf %in : f64 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %241 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%232 : tensor<8x512x768xf32>) outs(%23 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %242 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%241 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.divf %in, %cst_112 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %243 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%240 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_108 : f64 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x1xf32>
    %244 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%243 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.rsqrt %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %245 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%232, %242 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %246 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%245, %244 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.mulf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %247 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%246, %cst_73 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %248 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%247, %cst_72 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %249 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%248 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %collapsed_166 = tensor.collapse_shape %249 [[0, 1], [2]] : tensor<8x512x768xbf16> into tensor<4096x768xbf16>
    %transposed_167 = linalg.transpose ins(%cst_71 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %250 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_70 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %251 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_166 : tensor<4096x768xbf16>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %252 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_167 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %253 = linalg.matmul ins(%251, %252 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %254 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%253, %250 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %255 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%254 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_168 = tensor.expand_shape %255 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_169 = linalg.transpose ins(%expanded_168 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %transposed_170 = linalg.transpose ins(%cst_69 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %256 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_68 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %257 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_170 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %258 = linalg.matmul ins(%251, %257 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %259 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%258, %256 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %260 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%259 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %transposed_171 = linalg.transpose ins(%cst_67 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %261 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_66 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %262 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_171 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %263 = linalg.matmul ins(%251, %262 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %264 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%263, %261 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %265 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%264 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_172 = tensor.expand_shape %260 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_173 = linalg.transpose ins(%expanded_172 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %expanded_174 = tensor.expand_shape %265 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_175 = linalg.transpose ins(%expanded_174 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %266 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_169 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %267 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_173 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %268 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_175 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %269 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%266 : tensor<8x12x512x64xf32>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_98 : f64 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x512x64xf32>
    %transposed_176 = linalg.transpose ins(%267 : tensor<8x12x512x64xf32>) outs(%67 : tensor<8x12x64x512xf32>) permutation = [0, 1, 3, 2] 
    %270 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_176 : tensor<8x12x64x512xf32>) outs(%67 : tensor<8x12x64x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_98 : f64 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x64x512xf32>
    %collapsed_177 = tensor.collapse_shape %269 [[0, 1], [2], [3]] : tensor<8x12x512x64xf32> into tensor<96x512x64xf32>
    %collapsed_178 = tensor.collapse_shape %270 [[0, 1], [2], [3]] : tensor<8x12x64x512xf32> into tensor<96x64x512xf32>
    %271 = linalg.batch_matmul ins(%collapsed_177, %collapsed_178 : tensor<96x512x64xf32>, tensor<96x64x512xf32>) outs(%70 : tensor<96x512x512xf32>) -> tensor<96x512x512xf32>
    %expanded_179 = tensor.expand_shape %271 [[0, 1], [2], [3]] output_shape [8, 12, 512, 512] : tensor<96x512x512xf32> into tensor<8x12x512x512xf32>
    %272 = linalg.generic {indexing_maps = [#map7, #map10, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_179, %61 : tensor<8x12x512x512xf32>, tensor<8x1x512x512xbf16>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x512x512xf32>
    %273:2 = linalg.generic {indexing_maps = [#map7, #map11, #map11], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%272 : tensor<8x12x512x512xf32>) outs(%77, %75 : tensor<8x12x512xf32>, tensor<8x12x512xi64>) {
    ^bb0(%in: f32, %out: f32, %out_274: i64):
      %602 = linalg.index 3 : index
      %603 = arith.index_cast %602 : index to i64
      %604 = arith.maximumf %in, %out : f32
      %605 = arith.cmpf ogt, %in, %out : f32
      %606 = arith.select %605, %603, %out_274 : i64
      linalg.yield %604, %606 : f32, i64
    } -> (tensor<8x12x512xf32>, tensor<8x12x512xi64>)
    %expanded_180 = tensor.expand_shape %273#0 [[0], [1], [2, 3]] output_shape [8, 12, 512, 1] : tensor<8x12x512xf32> into tensor<8x12x512x1xf32>
    %274 = linalg.generic {indexing_maps = [#map7, #map12, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%272, %expanded_180 : tensor<8x12x512x512xf32>, tensor<8x12x512x1xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %275 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%274 : tensor<8x12x512x512xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.exp %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %276 = linalg.generic {indexing_maps = [#map7, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%275 : tensor<8x12x512x512xf32>) outs(%82 : tensor<8x12x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x1xf32>
    %277 = linalg.generic {indexing_maps = [#map7, #map12, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%275, %276 : tensor<8x12x512x512xf32>, tensor<8x12x512x1xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.divf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %278 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%272 : tensor<8x12x512x512xf32>) outs(%85 : tensor<8x12x512x512xi1>) {
    ^bb0(%in: f32, %out: i1):
      %602 = arith.extf %in : f32 to f64
      %603 = arith.cmpf oeq, %602, %cst_99 : f64
      linalg.yield %603 : i1
    } -> tensor<8x12x512x512xi1>
    %279 = linalg.generic {indexing_maps = [#map7, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%278 : tensor<8x12x512x512xi1>) outs(%88 : tensor<8x12x512x1xi1>) {
    ^bb0(%in: i1, %out: i1):
      %602 = arith.andi %in, %out : i1
      linalg.yield %602 : i1
    } -> tensor<8x12x512x1xi1>
    %280 = linalg.generic {indexing_maps = [#map12, #map7, #map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%279, %cst_5, %277 : tensor<8x12x512x1xi1>, tensor<8x12x512x512xf32>, tensor<8x12x512x512xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: i1, %in_274: f32, %in_275: f32, %out: f32):
      %602 = arith.select %in, %in_274, %in_275 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %collapsed_181 = tensor.collapse_shape %280 [[0, 1], [2], [3]] : tensor<8x12x512x512xf32> into tensor<96x512x512xf32>
    %collapsed_182 = tensor.collapse_shape %268 [[0, 1], [2], [3]] : tensor<8x12x512x64xf32> into tensor<96x512x64xf32>
    %281 = linalg.batch_matmul ins(%collapsed_181, %collapsed_182 : tensor<96x512x512xf32>, tensor<96x512x64xf32>) outs(%92 : tensor<96x512x64xf32>) -> tensor<96x512x64xf32>
    %expanded_183 = tensor.expand_shape %281 [[0, 1], [2], [3]] output_shape [8, 12, 512, 64] : tensor<96x512x64xf32> into tensor<8x12x512x64xf32>
    %282 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_183 : tensor<8x12x512x64xf32>) outs(%49 : tensor<8x12x512x64xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x12x512x64xbf16>
    %transposed_184 = linalg.transpose ins(%282 : tensor<8x12x512x64xbf16>) outs(%95 : tensor<8x512x12x64xbf16>) permutation = [0, 2, 1, 3] 
    %collapsed_185 = tensor.collapse_shape %transposed_184 [[0], [1], [2, 3]] : tensor<8x512x12x64xbf16> into tensor<8x512x768xbf16>
    %transposed_186 = linalg.transpose ins(%cst_65 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %283 = linalg.generic {indexing_maps = [#map13, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%transposed_186 : tensor<768x768xbf16>) outs(%96 : tensor<8x768x768xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      linalg.yield %in : bf16
    } -> tensor<8x768x768xbf16>
    %284 = linalg.batch_matmul ins(%collapsed_185, %283 : tensor<8x512x768xbf16>, tensor<8x768x768xbf16>) outs(%98 : tensor<8x512x768xf32>) -> tensor<8x512x768xf32>
    %285 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%284 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %286 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%285, %cst_64 : tensor<8x512x768xbf16>, tensor<768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %287 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%249, %286 : tensor<8x512x768xbf16>, tensor<8x512x768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %288 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%287 : tensor<8x512x768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %289 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%288 : tensor<8x512x768xf32>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f32, %out: f64):
      %602 = arith.extf %in : f32 to f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %290 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%289 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %291 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%290 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %292 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%289, %291 : tensor<8x512x768xf64>, tensor<8x512x1xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.subf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %293 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%292, %292 : tensor<8x512x768xf64>, tensor<8x512x768xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.mulf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %294 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%293 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %295 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%294 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %296 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%295 : tensor<8x512x1xf64>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %602 = arith.truncf %in : f64 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %297 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%288 : tensor<8x512x768xf32>) outs(%23 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %298 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%297 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.divf %in, %cst_112 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %299 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%296 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_108 : f64 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x1xf32>
    %300 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%299 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.rsqrt %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %301 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%288, %298 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %302 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%301, %300 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.mulf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %303 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%302, %cst_63 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %304 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%303, %cst_62 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %305 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%304 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %collapsed_187 = tensor.collapse_shape %305 [[0, 1], [2]] : tensor<8x512x768xbf16> into tensor<4096x768xbf16>
    %transposed_188 = linalg.transpose ins(%cst_61 : tensor<3072x768xbf16>) outs(%121 : tensor<768x3072xbf16>) permutation = [1, 0] 
    %306 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_60 : tensor<3072xbf16>) outs(%122 : tensor<3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<3072xf32>
    %307 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_187 : tensor<4096x768xbf16>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %308 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_188 : tensor<768x3072xbf16>) outs(%125 : tensor<768x3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x3072xf32>
    %309 = linalg.matmul ins(%307, %308 : tensor<4096x768xf32>, tensor<768x3072xf32>) outs(%128 : tensor<4096x3072xf32>) -> tensor<4096x3072xf32>
    %310 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%309, %306 : tensor<4096x3072xf32>, tensor<3072xf32>) outs(%127 : tensor<4096x3072xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x3072xf32>
    %311 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%310 : tensor<4096x3072xf32>) outs(%131 : tensor<4096x3072xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x3072xbf16>
    %expanded_189 = tensor.expand_shape %311 [[0, 1], [2]] output_shape [8, 512, 3072] : tensor<4096x3072xbf16> into tensor<8x512x3072xbf16>
    %312 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_189 : tensor<8x512x3072xbf16>) outs(%133 : tensor<8x512x3072xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %602 = math.sqrt %cst_3 : bf16
      %603 = arith.divf %in, %602 : bf16
      %604 = math.erf %603 : bf16
      %605 = arith.addf %604, %cst_2 : bf16
      %606 = arith.mulf %605, %cst_4 : bf16
      %607 = arith.mulf %in, %606 : bf16
      linalg.yield %607 : bf16
    } -> tensor<8x512x3072xbf16>
    %collapsed_190 = tensor.collapse_shape %312 [[0, 1], [2]] : tensor<8x512x3072xbf16> into tensor<4096x3072xbf16>
    %transposed_191 = linalg.transpose ins(%cst_59 : tensor<768x3072xbf16>) outs(%135 : tensor<3072x768xbf16>) permutation = [1, 0] 
    %313 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_58 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %314 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_190 : tensor<4096x3072xbf16>) outs(%127 : tensor<4096x3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x3072xf32>
    %315 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_191 : tensor<3072x768xbf16>) outs(%138 : tensor<3072x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<3072x768xf32>
    %316 = linalg.matmul ins(%314, %315 : tensor<4096x3072xf32>, tensor<3072x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %317 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%316, %313 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %318 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%317 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_192 = tensor.expand_shape %318 [[0, 1], [2]] output_shape [8, 512, 768] : tensor<4096x768xbf16> into tensor<8x512x768xbf16>
    %319 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%305, %expanded_192 : tensor<8x512x768xbf16>, tensor<8x512x768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %320 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%319 : tensor<8x512x768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %321 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%320 : tensor<8x512x768xf32>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f32, %out: f64):
      %602 = arith.extf %in : f32 to f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %322 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%321 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %323 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%322 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %324 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%321, %323 : tensor<8x512x768xf64>, tensor<8x512x1xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.subf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %325 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%324, %324 : tensor<8x512x768xf64>, tensor<8x512x768xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.mulf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %326 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%325 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %327 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%326 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %328 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%327 : tensor<8x512x1xf64>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %602 = arith.truncf %in : f64 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %329 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%320 : tensor<8x512x768xf32>) outs(%23 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %330 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%329 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.divf %in, %cst_112 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %331 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%328 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_108 : f64 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x1xf32>
    %332 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%331 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.rsqrt %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %333 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%320, %330 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %334 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%333, %332 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.mulf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %335 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%334, %cst_57 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %336 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%335, %cst_56 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %337 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%336 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %collapsed_193 = tensor.collapse_shape %337 [[0, 1], [2]] : tensor<8x512x768xbf16> into tensor<4096x768xbf16>
    %transposed_194 = linalg.transpose ins(%cst_55 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %338 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_54 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %339 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_193 : tensor<4096x768xbf16>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %340 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_194 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %341 = linalg.matmul ins(%339, %340 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %342 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%341, %338 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %343 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%342 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_195 = tensor.expand_shape %343 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_196 = linalg.transpose ins(%expanded_195 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %transposed_197 = linalg.transpose ins(%cst_53 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %344 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_52 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %345 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_197 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %346 = linalg.matmul ins(%339, %345 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %347 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%346, %344 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %348 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%347 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %transposed_198 = linalg.transpose ins(%cst_51 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %349 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_50 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %350 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_198 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %351 = linalg.matmul ins(%339, %350 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %352 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%351, %349 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %353 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%352 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_199 = tensor.expand_shape %348 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_200 = linalg.transpose ins(%expanded_199 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %expanded_201 = tensor.expand_shape %353 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_202 = linalg.transpose ins(%expanded_201 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %354 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_196 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %355 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_200 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %356 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_202 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %357 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%354 : tensor<8x12x512x64xf32>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_98 : f64 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x512x64xf32>
    %transposed_203 = linalg.transpose ins(%355 : tensor<8x12x512x64xf32>) outs(%67 : tensor<8x12x64x512xf32>) permutation = [0, 1, 3, 2] 
    %358 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_203 : tensor<8x12x64x512xf32>) outs(%67 : tensor<8x12x64x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_98 : f64 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x64x512xf32>
    %collapsed_204 = tensor.collapse_shape %357 [[0, 1], [2], [3]] : tensor<8x12x512x64xf32> into tensor<96x512x64xf32>
    %collapsed_205 = tensor.collapse_shape %358 [[0, 1], [2], [3]] : tensor<8x12x64x512xf32> into tensor<96x64x512xf32>
    %359 = linalg.batch_matmul ins(%collapsed_204, %collapsed_205 : tensor<96x512x64xf32>, tensor<96x64x512xf32>) outs(%70 : tensor<96x512x512xf32>) -> tensor<96x512x512xf32>
    %expanded_206 = tensor.expand_shape %359 [[0, 1], [2], [3]] output_shape [8, 12, 512, 512] : tensor<96x512x512xf32> into tensor<8x12x512x512xf32>
    %360 = linalg.generic {indexing_maps = [#map7, #map10, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_206, %61 : tensor<8x12x512x512xf32>, tensor<8x1x512x512xbf16>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x512x512xf32>
    %361:2 = linalg.generic {indexing_maps = [#map7, #map11, #map11], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%360 : tensor<8x12x512x512xf32>) outs(%77, %75 : tensor<8x12x512xf32>, tensor<8x12x512xi64>) {
    ^bb0(%in: f32, %out: f32, %out_274: i64):
      %602 = linalg.index 3 : index
      %603 = arith.index_cast %602 : index to i64
      %604 = arith.maximumf %in, %out : f32
      %605 = arith.cmpf ogt, %in, %out : f32
      %606 = arith.select %605, %603, %out_274 : i64
      linalg.yield %604, %606 : f32, i64
    } -> (tensor<8x12x512xf32>, tensor<8x12x512xi64>)
    %expanded_207 = tensor.expand_shape %361#0 [[0], [1], [2, 3]] output_shape [8, 12, 512, 1] : tensor<8x12x512xf32> into tensor<8x12x512x1xf32>
    %362 = linalg.generic {indexing_maps = [#map7, #map12, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%360, %expanded_207 : tensor<8x12x512x512xf32>, tensor<8x12x512x1xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %363 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%362 : tensor<8x12x512x512xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.exp %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %364 = linalg.generic {indexing_maps = [#map7, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%363 : tensor<8x12x512x512xf32>) outs(%82 : tensor<8x12x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x1xf32>
    %365 = linalg.generic {indexing_maps = [#map7, #map12, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%363, %364 : tensor<8x12x512x512xf32>, tensor<8x12x512x1xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.divf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %366 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%360 : tensor<8x12x512x512xf32>) outs(%85 : tensor<8x12x512x512xi1>) {
    ^bb0(%in: f32, %out: i1):
      %602 = arith.extf %in : f32 to f64
      %603 = arith.cmpf oeq, %602, %cst_99 : f64
      linalg.yield %603 : i1
    } -> tensor<8x12x512x512xi1>
    %367 = linalg.generic {indexing_maps = [#map7, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%366 : tensor<8x12x512x512xi1>) outs(%88 : tensor<8x12x512x1xi1>) {
    ^bb0(%in: i1, %out: i1):
      %602 = arith.andi %in, %out : i1
      linalg.yield %602 : i1
    } -> tensor<8x12x512x1xi1>
    %368 = linalg.generic {indexing_maps = [#map12, #map7, #map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%367, %cst_5, %365 : tensor<8x12x512x1xi1>, tensor<8x12x512x512xf32>, tensor<8x12x512x512xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: i1, %in_274: f32, %in_275: f32, %out: f32):
      %602 = arith.select %in, %in_274, %in_275 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %collapsed_208 = tensor.collapse_shape %368 [[0, 1], [2], [3]] : tensor<8x12x512x512xf32> into tensor<96x512x512xf32>
    %collapsed_209 = tensor.collapse_shape %356 [[0, 1], [2], [3]] : tensor<8x12x512x64xf32> into tensor<96x512x64xf32>
    %369 = linalg.batch_matmul ins(%collapsed_208, %collapsed_209 : tensor<96x512x512xf32>, tensor<96x512x64xf32>) outs(%92 : tensor<96x512x64xf32>) -> tensor<96x512x64xf32>
    %expanded_210 = tensor.expand_shape %369 [[0, 1], [2], [3]] output_shape [8, 12, 512, 64] : tensor<96x512x64xf32> into tensor<8x12x512x64xf32>
    %370 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_210 : tensor<8x12x512x64xf32>) outs(%49 : tensor<8x12x512x64xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x12x512x64xbf16>
    %transposed_211 = linalg.transpose ins(%370 : tensor<8x12x512x64xbf16>) outs(%95 : tensor<8x512x12x64xbf16>) permutation = [0, 2, 1, 3] 
    %collapsed_212 = tensor.collapse_shape %transposed_211 [[0], [1], [2, 3]] : tensor<8x512x12x64xbf16> into tensor<8x512x768xbf16>
    %transposed_213 = linalg.transpose ins(%cst_49 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %371 = linalg.generic {indexing_maps = [#map13, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%transposed_213 : tensor<768x768xbf16>) outs(%96 : tensor<8x768x768xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      linalg.yield %in : bf16
    } -> tensor<8x768x768xbf16>
    %372 = linalg.batch_matmul ins(%collapsed_212, %371 : tensor<8x512x768xbf16>, tensor<8x768x768xbf16>) outs(%98 : tensor<8x512x768xf32>) -> tensor<8x512x768xf32>
    %373 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%372 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %374 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%373, %cst_48 : tensor<8x512x768xbf16>, tensor<768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %375 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%337, %374 : tensor<8x512x768xbf16>, tensor<8x512x768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %376 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%375 : tensor<8x512x768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %377 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%376 : tensor<8x512x768xf32>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f32, %out: f64):
      %602 = arith.extf %in : f32 to f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %378 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%377 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %379 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%378 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %380 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%377, %379 : tensor<8x512x768xf64>, tensor<8x512x1xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.subf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %381 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%380, %380 : tensor<8x512x768xf64>, tensor<8x512x768xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.mulf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %382 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%381 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %383 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%382 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %384 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%383 : tensor<8x512x1xf64>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %602 = arith.truncf %in : f64 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %385 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%376 : tensor<8x512x768xf32>) outs(%23 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %386 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%385 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.divf %in, %cst_112 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %387 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%384 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_108 : f64 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x1xf32>
    %388 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%387 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.rsqrt %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %389 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%376, %386 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %390 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%389, %388 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.mulf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %391 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%390, %cst_47 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %392 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%391, %cst_46 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %393 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%392 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %collapsed_214 = tensor.collapse_shape %393 [[0, 1], [2]] : tensor<8x512x768xbf16> into tensor<4096x768xbf16>
    %transposed_215 = linalg.transpose ins(%cst_45 : tensor<3072x768xbf16>) outs(%121 : tensor<768x3072xbf16>) permutation = [1, 0] 
    %394 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_44 : tensor<3072xbf16>) outs(%122 : tensor<3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<3072xf32>
    %395 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_214 : tensor<4096x768xbf16>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %396 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_215 : tensor<768x3072xbf16>) outs(%125 : tensor<768x3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x3072xf32>
    %397 = linalg.matmul ins(%395, %396 : tensor<4096x768xf32>, tensor<768x3072xf32>) outs(%128 : tensor<4096x3072xf32>) -> tensor<4096x3072xf32>
    %398 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%397, %394 : tensor<4096x3072xf32>, tensor<3072xf32>) outs(%127 : tensor<4096x3072xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x3072xf32>
    %399 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%398 : tensor<4096x3072xf32>) outs(%131 : tensor<4096x3072xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x3072xbf16>
    %expanded_216 = tensor.expand_shape %399 [[0, 1], [2]] output_shape [8, 512, 3072] : tensor<4096x3072xbf16> into tensor<8x512x3072xbf16>
    %400 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_216 : tensor<8x512x3072xbf16>) outs(%133 : tensor<8x512x3072xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %602 = math.sqrt %cst_3 : bf16
      %603 = arith.divf %in, %602 : bf16
      %604 = math.erf %603 : bf16
      %605 = arith.addf %604, %cst_2 : bf16
      %606 = arith.mulf %605, %cst_4 : bf16
      %607 = arith.mulf %in, %606 : bf16
      linalg.yield %607 : bf16
    } -> tensor<8x512x3072xbf16>
    %collapsed_217 = tensor.collapse_shape %400 [[0, 1], [2]] : tensor<8x512x3072xbf16> into tensor<4096x3072xbf16>
    %transposed_218 = linalg.transpose ins(%cst_43 : tensor<768x3072xbf16>) outs(%135 : tensor<3072x768xbf16>) permutation = [1, 0] 
    %401 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_42 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %402 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_217 : tensor<4096x3072xbf16>) outs(%127 : tensor<4096x3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x3072xf32>
    %403 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_218 : tensor<3072x768xbf16>) outs(%138 : tensor<3072x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<3072x768xf32>
    %404 = linalg.matmul ins(%402, %403 : tensor<4096x3072xf32>, tensor<3072x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %405 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%404, %401 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %406 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%405 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_219 = tensor.expand_shape %406 [[0, 1], [2]] output_shape [8, 512, 768] : tensor<4096x768xbf16> into tensor<8x512x768xbf16>
    %407 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%393, %expanded_219 : tensor<8x512x768xbf16>, tensor<8x512x768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %408 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%407 : tensor<8x512x768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %409 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%408 : tensor<8x512x768xf32>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f32, %out: f64):
      %602 = arith.extf %in : f32 to f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %410 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%409 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %411 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%410 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %412 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%409, %411 : tensor<8x512x768xf64>, tensor<8x512x1xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.subf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %413 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%412, %412 : tensor<8x512x768xf64>, tensor<8x512x768xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.mulf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %414 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%413 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %415 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%414 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %416 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%415 : tensor<8x512x1xf64>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %602 = arith.truncf %in : f64 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %417 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%408 : tensor<8x512x768xf32>) outs(%23 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %418 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%417 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.divf %in, %cst_112 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %419 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%416 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_108 : f64 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x1xf32>
    %420 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%419 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.rsqrt %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %421 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%408, %418 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %422 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%421, %420 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.mulf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %423 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%422, %cst_41 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %424 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%423, %cst_40 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %425 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%424 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %collapsed_220 = tensor.collapse_shape %425 [[0, 1], [2]] : tensor<8x512x768xbf16> into tensor<4096x768xbf16>
    %transposed_221 = linalg.transpose ins(%cst_39 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %426 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_38 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %427 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_220 : tensor<4096x768xbf16>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %428 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_221 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %429 = linalg.matmul ins(%427, %428 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %430 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%429, %426 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %431 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%430 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_222 = tensor.expand_shape %431 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_223 = linalg.transpose ins(%expanded_222 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %transposed_224 = linalg.transpose ins(%cst_37 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %432 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_36 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %433 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_224 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %434 = linalg.matmul ins(%427, %433 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %435 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%434, %432 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %436 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%435 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %transposed_225 = linalg.transpose ins(%cst_35 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %437 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_34 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %438 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_225 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %439 = linalg.matmul ins(%427, %438 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %440 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%439, %437 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %441 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%440 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_226 = tensor.expand_shape %436 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_227 = linalg.transpose ins(%expanded_226 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %expanded_228 = tensor.expand_shape %441 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_229 = linalg.transpose ins(%expanded_228 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %442 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_223 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %443 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_227 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %444 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_229 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %445 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%442 : tensor<8x12x512x64xf32>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_98 : f64 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x512x64xf32>
    %transposed_230 = linalg.transpose ins(%443 : tensor<8x12x512x64xf32>) outs(%67 : tensor<8x12x64x512xf32>) permutation = [0, 1, 3, 2] 
    %446 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_230 : tensor<8x12x64x512xf32>) outs(%67 : tensor<8x12x64x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_98 : f64 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x64x512xf32>
    %collapsed_231 = tensor.collapse_shape %445 [[0, 1], [2], [3]] : tensor<8x12x512x64xf32> into tensor<96x512x64xf32>
    %collapsed_232 = tensor.collapse_shape %446 [[0, 1], [2], [3]] : tensor<8x12x64x512xf32> into tensor<96x64x512xf32>
    %447 = linalg.batch_matmul ins(%collapsed_231, %collapsed_232 : tensor<96x512x64xf32>, tensor<96x64x512xf32>) outs(%70 : tensor<96x512x512xf32>) -> tensor<96x512x512xf32>
    %expanded_233 = tensor.expand_shape %447 [[0, 1], [2], [3]] output_shape [8, 12, 512, 512] : tensor<96x512x512xf32> into tensor<8x12x512x512xf32>
    %448 = linalg.generic {indexing_maps = [#map7, #map10, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_233, %61 : tensor<8x12x512x512xf32>, tensor<8x1x512x512xbf16>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x512x512xf32>
    %449:2 = linalg.generic {indexing_maps = [#map7, #map11, #map11], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%448 : tensor<8x12x512x512xf32>) outs(%77, %75 : tensor<8x12x512xf32>, tensor<8x12x512xi64>) {
    ^bb0(%in: f32, %out: f32, %out_274: i64):
      %602 = linalg.index 3 : index
      %603 = arith.index_cast %602 : index to i64
      %604 = arith.maximumf %in, %out : f32
      %605 = arith.cmpf ogt, %in, %out : f32
      %606 = arith.select %605, %603, %out_274 : i64
      linalg.yield %604, %606 : f32, i64
    } -> (tensor<8x12x512xf32>, tensor<8x12x512xi64>)
    %expanded_234 = tensor.expand_shape %449#0 [[0], [1], [2, 3]] output_shape [8, 12, 512, 1] : tensor<8x12x512xf32> into tensor<8x12x512x1xf32>
    %450 = linalg.generic {indexing_maps = [#map7, #map12, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%448, %expanded_234 : tensor<8x12x512x512xf32>, tensor<8x12x512x1xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %451 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%450 : tensor<8x12x512x512xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.exp %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %452 = linalg.generic {indexing_maps = [#map7, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%451 : tensor<8x12x512x512xf32>) outs(%82 : tensor<8x12x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x1xf32>
    %453 = linalg.generic {indexing_maps = [#map7, #map12, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%451, %452 : tensor<8x12x512x512xf32>, tensor<8x12x512x1xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.divf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %454 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%448 : tensor<8x12x512x512xf32>) outs(%85 : tensor<8x12x512x512xi1>) {
    ^bb0(%in: f32, %out: i1):
      %602 = arith.extf %in : f32 to f64
      %603 = arith.cmpf oeq, %602, %cst_99 : f64
      linalg.yield %603 : i1
    } -> tensor<8x12x512x512xi1>
    %455 = linalg.generic {indexing_maps = [#map7, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%454 : tensor<8x12x512x512xi1>) outs(%88 : tensor<8x12x512x1xi1>) {
    ^bb0(%in: i1, %out: i1):
      %602 = arith.andi %in, %out : i1
      linalg.yield %602 : i1
    } -> tensor<8x12x512x1xi1>
    %456 = linalg.generic {indexing_maps = [#map12, #map7, #map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%455, %cst_5, %453 : tensor<8x12x512x1xi1>, tensor<8x12x512x512xf32>, tensor<8x12x512x512xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: i1, %in_274: f32, %in_275: f32, %out: f32):
      %602 = arith.select %in, %in_274, %in_275 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %collapsed_235 = tensor.collapse_shape %456 [[0, 1], [2], [3]] : tensor<8x12x512x512xf32> into tensor<96x512x512xf32>
    %collapsed_236 = tensor.collapse_shape %444 [[0, 1], [2], [3]] : tensor<8x12x512x64xf32> into tensor<96x512x64xf32>
    %457 = linalg.batch_matmul ins(%collapsed_235, %collapsed_236 : tensor<96x512x512xf32>, tensor<96x512x64xf32>) outs(%92 : tensor<96x512x64xf32>) -> tensor<96x512x64xf32>
    %expanded_237 = tensor.expand_shape %457 [[0, 1], [2], [3]] output_shape [8, 12, 512, 64] : tensor<96x512x64xf32> into tensor<8x12x512x64xf32>
    %458 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_237 : tensor<8x12x512x64xf32>) outs(%49 : tensor<8x12x512x64xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x12x512x64xbf16>
    %transposed_238 = linalg.transpose ins(%458 : tensor<8x12x512x64xbf16>) outs(%95 : tensor<8x512x12x64xbf16>) permutation = [0, 2, 1, 3] 
    %collapsed_239 = tensor.collapse_shape %transposed_238 [[0], [1], [2, 3]] : tensor<8x512x12x64xbf16> into tensor<8x512x768xbf16>
    %transposed_240 = linalg.transpose ins(%cst_33 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %459 = linalg.generic {indexing_maps = [#map13, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%transposed_240 : tensor<768x768xbf16>) outs(%96 : tensor<8x768x768xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      linalg.yield %in : bf16
    } -> tensor<8x768x768xbf16>
    %460 = linalg.batch_matmul ins(%collapsed_239, %459 : tensor<8x512x768xbf16>, tensor<8x768x768xbf16>) outs(%98 : tensor<8x512x768xf32>) -> tensor<8x512x768xf32>
    %461 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%460 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %462 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%461, %cst_32 : tensor<8x512x768xbf16>, tensor<768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %463 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%425, %462 : tensor<8x512x768xbf16>, tensor<8x512x768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %464 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%463 : tensor<8x512x768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %465 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%464 : tensor<8x512x768xf32>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f32, %out: f64):
      %602 = arith.extf %in : f32 to f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %466 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%465 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %467 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%466 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %468 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%465, %467 : tensor<8x512x768xf64>, tensor<8x512x1xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.subf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %469 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%468, %468 : tensor<8x512x768xf64>, tensor<8x512x768xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.mulf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %470 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%469 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %471 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%470 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %472 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%471 : tensor<8x512x1xf64>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %602 = arith.truncf %in : f64 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %473 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%464 : tensor<8x512x768xf32>) outs(%23 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %474 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%473 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.divf %in, %cst_112 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %475 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%472 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_108 : f64 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x1xf32>
    %476 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%475 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.rsqrt %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %477 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%464, %474 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %478 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%477, %476 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.mulf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %479 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%478, %cst_31 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %480 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%479, %cst_30 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %481 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%480 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %collapsed_241 = tensor.collapse_shape %481 [[0, 1], [2]] : tensor<8x512x768xbf16> into tensor<4096x768xbf16>
    %transposed_242 = linalg.transpose ins(%cst_29 : tensor<3072x768xbf16>) outs(%121 : tensor<768x3072xbf16>) permutation = [1, 0] 
    %482 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_28 : tensor<3072xbf16>) outs(%122 : tensor<3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<3072xf32>
    %483 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_241 : tensor<4096x768xbf16>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %484 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_242 : tensor<768x3072xbf16>) outs(%125 : tensor<768x3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x3072xf32>
    %485 = linalg.matmul ins(%483, %484 : tensor<4096x768xf32>, tensor<768x3072xf32>) outs(%128 : tensor<4096x3072xf32>) -> tensor<4096x3072xf32>
    %486 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%485, %482 : tensor<4096x3072xf32>, tensor<3072xf32>) outs(%127 : tensor<4096x3072xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x3072xf32>
    %487 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%486 : tensor<4096x3072xf32>) outs(%131 : tensor<4096x3072xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x3072xbf16>
    %expanded_243 = tensor.expand_shape %487 [[0, 1], [2]] output_shape [8, 512, 3072] : tensor<4096x3072xbf16> into tensor<8x512x3072xbf16>
    %488 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_243 : tensor<8x512x3072xbf16>) outs(%133 : tensor<8x512x3072xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %602 = math.sqrt %cst_3 : bf16
      %603 = arith.divf %in, %602 : bf16
      %604 = math.erf %603 : bf16
      %605 = arith.addf %604, %cst_2 : bf16
      %606 = arith.mulf %605, %cst_4 : bf16
      %607 = arith.mulf %in, %606 : bf16
      linalg.yield %607 : bf16
    } -> tensor<8x512x3072xbf16>
    %collapsed_244 = tensor.collapse_shape %488 [[0, 1], [2]] : tensor<8x512x3072xbf16> into tensor<4096x3072xbf16>
    %transposed_245 = linalg.transpose ins(%cst_27 : tensor<768x3072xbf16>) outs(%135 : tensor<3072x768xbf16>) permutation = [1, 0] 
    %489 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_26 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %490 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_244 : tensor<4096x3072xbf16>) outs(%127 : tensor<4096x3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x3072xf32>
    %491 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_245 : tensor<3072x768xbf16>) outs(%138 : tensor<3072x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<3072x768xf32>
    %492 = linalg.matmul ins(%490, %491 : tensor<4096x3072xf32>, tensor<3072x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %493 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%492, %489 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %494 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%493 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_246 = tensor.expand_shape %494 [[0, 1], [2]] output_shape [8, 512, 768] : tensor<4096x768xbf16> into tensor<8x512x768xbf16>
    %495 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%481, %expanded_246 : tensor<8x512x768xbf16>, tensor<8x512x768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %496 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%495 : tensor<8x512x768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %497 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%496 : tensor<8x512x768xf32>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f32, %out: f64):
      %602 = arith.extf %in : f32 to f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %498 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%497 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %499 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%498 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %500 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%497, %499 : tensor<8x512x768xf64>, tensor<8x512x1xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.subf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %501 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%500, %500 : tensor<8x512x768xf64>, tensor<8x512x768xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.mulf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %502 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%501 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %503 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%502 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %504 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%503 : tensor<8x512x1xf64>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %602 = arith.truncf %in : f64 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %505 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%496 : tensor<8x512x768xf32>) outs(%23 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %506 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%505 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.divf %in, %cst_112 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %507 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%504 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_108 : f64 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x1xf32>
    %508 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%507 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.rsqrt %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %509 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%496, %506 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %510 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%509, %508 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.mulf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %511 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%510, %cst_25 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %512 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%511, %cst_24 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %513 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%512 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %collapsed_247 = tensor.collapse_shape %513 [[0, 1], [2]] : tensor<8x512x768xbf16> into tensor<4096x768xbf16>
    %transposed_248 = linalg.transpose ins(%cst_23 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %514 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_22 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %515 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_247 : tensor<4096x768xbf16>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %516 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_248 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %517 = linalg.matmul ins(%515, %516 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %518 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%517, %514 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %519 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%518 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_249 = tensor.expand_shape %519 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_250 = linalg.transpose ins(%expanded_249 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %transposed_251 = linalg.transpose ins(%cst_21 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %520 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_20 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %521 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_251 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %522 = linalg.matmul ins(%515, %521 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %523 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%522, %520 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %524 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%523 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %transposed_252 = linalg.transpose ins(%cst_19 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %525 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_18 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %526 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_252 : tensor<768x768xbf16>) outs(%42 : tensor<768x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x768xf32>
    %527 = linalg.matmul ins(%515, %526 : tensor<4096x768xf32>, tensor<768x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %528 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%527, %525 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %529 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%528 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_253 = tensor.expand_shape %524 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_254 = linalg.transpose ins(%expanded_253 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %expanded_255 = tensor.expand_shape %529 [[0, 1], [2, 3]] output_shape [8, 512, 12, 64] : tensor<4096x768xbf16> into tensor<8x512x12x64xbf16>
    %transposed_256 = linalg.transpose ins(%expanded_255 : tensor<8x512x12x64xbf16>) outs(%49 : tensor<8x12x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %530 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_250 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %531 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_254 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %532 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_256 : tensor<8x12x512x64xbf16>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x64xf32>
    %533 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%530 : tensor<8x12x512x64xf32>) outs(%62 : tensor<8x12x512x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_98 : f64 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x512x64xf32>
    %transposed_257 = linalg.transpose ins(%531 : tensor<8x12x512x64xf32>) outs(%67 : tensor<8x12x64x512xf32>) permutation = [0, 1, 3, 2] 
    %534 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_257 : tensor<8x12x64x512xf32>) outs(%67 : tensor<8x12x64x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_98 : f64 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x64x512xf32>
    %collapsed_258 = tensor.collapse_shape %533 [[0, 1], [2], [3]] : tensor<8x12x512x64xf32> into tensor<96x512x64xf32>
    %collapsed_259 = tensor.collapse_shape %534 [[0, 1], [2], [3]] : tensor<8x12x64x512xf32> into tensor<96x64x512xf32>
    %535 = linalg.batch_matmul ins(%collapsed_258, %collapsed_259 : tensor<96x512x64xf32>, tensor<96x64x512xf32>) outs(%70 : tensor<96x512x512xf32>) -> tensor<96x512x512xf32>
    %expanded_260 = tensor.expand_shape %535 [[0, 1], [2], [3]] output_shape [8, 12, 512, 512] : tensor<96x512x512xf32> into tensor<8x12x512x512xf32>
    %536 = linalg.generic {indexing_maps = [#map7, #map10, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_260, %61 : tensor<8x12x512x512xf32>, tensor<8x1x512x512xbf16>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x12x512x512xf32>
    %537:2 = linalg.generic {indexing_maps = [#map7, #map11, #map11], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%536 : tensor<8x12x512x512xf32>) outs(%77, %75 : tensor<8x12x512xf32>, tensor<8x12x512xi64>) {
    ^bb0(%in: f32, %out: f32, %out_274: i64):
      %602 = linalg.index 3 : index
      %603 = arith.index_cast %602 : index to i64
      %604 = arith.maximumf %in, %out : f32
      %605 = arith.cmpf ogt, %in, %out : f32
      %606 = arith.select %605, %603, %out_274 : i64
      linalg.yield %604, %606 : f32, i64
    } -> (tensor<8x12x512xf32>, tensor<8x12x512xi64>)
    %expanded_261 = tensor.expand_shape %537#0 [[0], [1], [2, 3]] output_shape [8, 12, 512, 1] : tensor<8x12x512xf32> into tensor<8x12x512x1xf32>
    %538 = linalg.generic {indexing_maps = [#map7, #map12, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%536, %expanded_261 : tensor<8x12x512x512xf32>, tensor<8x12x512x1xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %539 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%538 : tensor<8x12x512x512xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.exp %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %540 = linalg.generic {indexing_maps = [#map7, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%539 : tensor<8x12x512x512xf32>) outs(%82 : tensor<8x12x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x1xf32>
    %541 = linalg.generic {indexing_maps = [#map7, #map12, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%539, %540 : tensor<8x12x512x512xf32>, tensor<8x12x512x1xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.divf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %542 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%536 : tensor<8x12x512x512xf32>) outs(%85 : tensor<8x12x512x512xi1>) {
    ^bb0(%in: f32, %out: i1):
      %602 = arith.extf %in : f32 to f64
      %603 = arith.cmpf oeq, %602, %cst_99 : f64
      linalg.yield %603 : i1
    } -> tensor<8x12x512x512xi1>
    %543 = linalg.generic {indexing_maps = [#map7, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%542 : tensor<8x12x512x512xi1>) outs(%88 : tensor<8x12x512x1xi1>) {
    ^bb0(%in: i1, %out: i1):
      %602 = arith.andi %in, %out : i1
      linalg.yield %602 : i1
    } -> tensor<8x12x512x1xi1>
    %544 = linalg.generic {indexing_maps = [#map12, #map7, #map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%543, %cst_5, %541 : tensor<8x12x512x1xi1>, tensor<8x12x512x512xf32>, tensor<8x12x512x512xf32>) outs(%72 : tensor<8x12x512x512xf32>) {
    ^bb0(%in: i1, %in_274: f32, %in_275: f32, %out: f32):
      %602 = arith.select %in, %in_274, %in_275 : f32
      linalg.yield %602 : f32
    } -> tensor<8x12x512x512xf32>
    %collapsed_262 = tensor.collapse_shape %544 [[0, 1], [2], [3]] : tensor<8x12x512x512xf32> into tensor<96x512x512xf32>
    %collapsed_263 = tensor.collapse_shape %532 [[0, 1], [2], [3]] : tensor<8x12x512x64xf32> into tensor<96x512x64xf32>
    %545 = linalg.batch_matmul ins(%collapsed_262, %collapsed_263 : tensor<96x512x512xf32>, tensor<96x512x64xf32>) outs(%92 : tensor<96x512x64xf32>) -> tensor<96x512x64xf32>
    %expanded_264 = tensor.expand_shape %545 [[0, 1], [2], [3]] output_shape [8, 12, 512, 64] : tensor<96x512x64xf32> into tensor<8x12x512x64xf32>
    %546 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_264 : tensor<8x12x512x64xf32>) outs(%49 : tensor<8x12x512x64xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x12x512x64xbf16>
    %transposed_265 = linalg.transpose ins(%546 : tensor<8x12x512x64xbf16>) outs(%95 : tensor<8x512x12x64xbf16>) permutation = [0, 2, 1, 3] 
    %collapsed_266 = tensor.collapse_shape %transposed_265 [[0], [1], [2, 3]] : tensor<8x512x12x64xbf16> into tensor<8x512x768xbf16>
    %transposed_267 = linalg.transpose ins(%cst_17 : tensor<768x768xbf16>) outs(%37 : tensor<768x768xbf16>) permutation = [1, 0] 
    %547 = linalg.generic {indexing_maps = [#map13, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%transposed_267 : tensor<768x768xbf16>) outs(%96 : tensor<8x768x768xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      linalg.yield %in : bf16
    } -> tensor<8x768x768xbf16>
    %548 = linalg.batch_matmul ins(%collapsed_266, %547 : tensor<8x512x768xbf16>, tensor<8x768x768xbf16>) outs(%98 : tensor<8x512x768xf32>) -> tensor<8x512x768xf32>
    %549 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%548 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %550 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%549, %cst_16 : tensor<8x512x768xbf16>, tensor<768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %551 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%513, %550 : tensor<8x512x768xbf16>, tensor<8x512x768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %552 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%551 : tensor<8x512x768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %553 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%552 : tensor<8x512x768xf32>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f32, %out: f64):
      %602 = arith.extf %in : f32 to f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %554 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%553 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %555 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%554 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %556 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%553, %555 : tensor<8x512x768xf64>, tensor<8x512x1xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.subf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %557 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%556, %556 : tensor<8x512x768xf64>, tensor<8x512x768xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.mulf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %558 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%557 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %559 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%558 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %560 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%559 : tensor<8x512x1xf64>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %602 = arith.truncf %in : f64 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %561 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%552 : tensor<8x512x768xf32>) outs(%23 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %562 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%561 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.divf %in, %cst_112 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %563 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%560 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_108 : f64 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x1xf32>
    %564 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%563 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.rsqrt %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %565 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%552, %562 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %566 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%565, %564 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.mulf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %567 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%566, %cst_15 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %568 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%567, %cst_14 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %569 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%568 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %collapsed_268 = tensor.collapse_shape %569 [[0, 1], [2]] : tensor<8x512x768xbf16> into tensor<4096x768xbf16>
    %transposed_269 = linalg.transpose ins(%cst_13 : tensor<3072x768xbf16>) outs(%121 : tensor<768x3072xbf16>) permutation = [1, 0] 
    %570 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_12 : tensor<3072xbf16>) outs(%122 : tensor<3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<3072xf32>
    %571 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_268 : tensor<4096x768xbf16>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %572 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_269 : tensor<768x3072xbf16>) outs(%125 : tensor<768x3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768x3072xf32>
    %573 = linalg.matmul ins(%571, %572 : tensor<4096x768xf32>, tensor<768x3072xf32>) outs(%128 : tensor<4096x3072xf32>) -> tensor<4096x3072xf32>
    %574 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%573, %570 : tensor<4096x3072xf32>, tensor<3072xf32>) outs(%127 : tensor<4096x3072xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x3072xf32>
    %575 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%574 : tensor<4096x3072xf32>) outs(%131 : tensor<4096x3072xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x3072xbf16>
    %expanded_270 = tensor.expand_shape %575 [[0, 1], [2]] output_shape [8, 512, 3072] : tensor<4096x3072xbf16> into tensor<8x512x3072xbf16>
    %576 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_270 : tensor<8x512x3072xbf16>) outs(%133 : tensor<8x512x3072xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %602 = math.sqrt %cst_3 : bf16
      %603 = arith.divf %in, %602 : bf16
      %604 = math.erf %603 : bf16
      %605 = arith.addf %604, %cst_2 : bf16
      %606 = arith.mulf %605, %cst_4 : bf16
      %607 = arith.mulf %in, %606 : bf16
      linalg.yield %607 : bf16
    } -> tensor<8x512x3072xbf16>
    %collapsed_271 = tensor.collapse_shape %576 [[0, 1], [2]] : tensor<8x512x3072xbf16> into tensor<4096x3072xbf16>
    %transposed_272 = linalg.transpose ins(%cst_11 : tensor<768x3072xbf16>) outs(%135 : tensor<3072x768xbf16>) permutation = [1, 0] 
    %577 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%cst_10 : tensor<768xbf16>) outs(%38 : tensor<768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<768xf32>
    %578 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_271 : tensor<4096x3072xbf16>) outs(%127 : tensor<4096x3072xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<4096x3072xf32>
    %579 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed_272 : tensor<3072x768xbf16>) outs(%138 : tensor<3072x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<3072x768xf32>
    %580 = linalg.matmul ins(%578, %579 : tensor<4096x3072xf32>, tensor<3072x768xf32>) outs(%44 : tensor<4096x768xf32>) -> tensor<4096x768xf32>
    %581 = linalg.generic {indexing_maps = [#map4, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%580, %577 : tensor<4096x768xf32>, tensor<768xf32>) outs(%40 : tensor<4096x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.addf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<4096x768xf32>
    %582 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%581 : tensor<4096x768xf32>) outs(%47 : tensor<4096x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<4096x768xbf16>
    %expanded_273 = tensor.expand_shape %582 [[0, 1], [2]] output_shape [8, 512, 768] : tensor<4096x768xbf16> into tensor<8x512x768xbf16>
    %583 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%569, %expanded_273 : tensor<8x512x768xbf16>, tensor<8x512x768xbf16>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: bf16, %in_274: bf16, %out: bf16):
      %602 = arith.addf %in, %in_274 : bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    %584 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%583 : tensor<8x512x768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %602 = arith.extf %in : bf16 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %585 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%584 : tensor<8x512x768xf32>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f32, %out: f64):
      %602 = arith.extf %in : f32 to f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %586 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%585 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %587 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%586 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %588 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%585, %587 : tensor<8x512x768xf64>, tensor<8x512x1xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.subf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %589 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%588, %588 : tensor<8x512x768xf64>, tensor<8x512x768xf64>) outs(%11 : tensor<8x512x768xf64>) {
    ^bb0(%in: f64, %in_274: f64, %out: f64):
      %602 = arith.mulf %in, %in_274 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x768xf64>
    %590 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%589 : tensor<8x512x768xf64>) outs(%14 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.addf %in, %out : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %591 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%590 : tensor<8x512x1xf64>) outs(%13 : tensor<8x512x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %602 = arith.divf %in, %cst_111 : f64
      linalg.yield %602 : f64
    } -> tensor<8x512x1xf64>
    %592 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%591 : tensor<8x512x1xf64>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %602 = arith.truncf %in : f64 to f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %593 = linalg.generic {indexing_maps = [#map1, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%584 : tensor<8x512x768xf32>) outs(%23 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.addf %in, %out : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %594 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%593 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.divf %in, %cst_112 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %595 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%592 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = arith.truncf %cst_108 : f64 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x1xf32>
    %596 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%595 : tensor<8x512x1xf32>) outs(%21 : tensor<8x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %602 = math.rsqrt %in : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x1xf32>
    %597 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%584, %594 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.subf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %598 = linalg.generic {indexing_maps = [#map1, #map5, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%597, %596 : tensor<8x512x768xf32>, tensor<8x512x1xf32>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: f32, %out: f32):
      %602 = arith.mulf %in, %in_274 : f32
      linalg.yield %602 : f32
    } -> tensor<8x512x768xf32>
    %599 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%598, %cst_9 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.mulf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %600 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%599, %cst_8 : tensor<8x512x768xf32>, tensor<768xbf16>) outs(%9 : tensor<8x512x768xf32>) {
    ^bb0(%in: f32, %in_274: bf16, %out: f32):
      %602 = arith.extf %in_274 : bf16 to f32
      %603 = arith.addf %in, %602 : f32
      linalg.yield %603 : f32
    } -> tensor<8x512x768xf32>
    %601 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%600 : tensor<8x512x768xf32>) outs(%0 : tensor<8x512x768xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %602 = arith.truncf %in : f32 to bf16
      linalg.yield %602 : bf16
    } -> tensor<8x512x768xbf16>
    return %601 : tensor<8x512x768xbf16>
  }
}
