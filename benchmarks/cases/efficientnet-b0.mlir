#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0) -> (d0)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d1, 0, 0)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, 0)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
#map5 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @forward(%arg0: tensor<32x3x224x224xbf16>) -> tensor<32x1000xbf16> {
    %cst = arith.constant 0.000000e+00 : bf16
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant 1.000000e+00 : f32
    %cst_2 = arith.constant 1.000000e+00 : bf16
    %cst_3 = arith.constant dense_resource<torch_tensor_1000_torch.bfloat16> : tensor<1000xbf16>
    %cst_4 = arith.constant dense_resource<torch_tensor_1000_1280_torch.bfloat16> : tensor<1000x1280xbf16>
    %cst_5 = arith.constant dense_resource<torch_tensor_1280_torch.bfloat16_3> : tensor<1280xbf16>
    %cst_6 = arith.constant dense_resource<torch_tensor_1280_torch.bfloat16_2> : tensor<1280xbf16>
    %cst_7 = arith.constant dense_resource<torch_tensor_1280_torch.bfloat16_1> : tensor<1280xbf16>
    %cst_8 = arith.constant dense_resource<torch_tensor_1280_torch.bfloat16> : tensor<1280xbf16>
    %cst_9 = arith.constant dense_resource<torch_tensor_1280_320_1_1_torch.bfloat16> : tensor<1280x320x1x1xbf16>
    %cst_10 = arith.constant dense_resource<torch_tensor_320_torch.bfloat16_3> : tensor<320xbf16>
    %cst_11 = arith.constant dense_resource<torch_tensor_320_torch.bfloat16_2> : tensor<320xbf16>
    %cst_12 = arith.constant dense_resource<torch_tensor_320_torch.bfloat16_1> : tensor<320xbf16>
    %cst_13 = arith.constant dense_resource<torch_tensor_320_torch.bfloat16> : tensor<320xbf16>
    %cst_14 = arith.constant dense_resource<torch_tensor_320_1152_1_1_torch.bfloat16> : tensor<320x1152x1x1xbf16>
    %cst_15 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_35> : tensor<1152xbf16>
    %cst_16 = arith.constant dense_resource<torch_tensor_1152_48_1_1_torch.bfloat16_3> : tensor<1152x48x1x1xbf16>
    %cst_17 = arith.constant dense_resource<torch_tensor_48_torch.bfloat16_3> : tensor<48xbf16>
    %cst_18 = arith.constant dense_resource<torch_tensor_48_1152_1_1_torch.bfloat16_3> : tensor<48x1152x1x1xbf16>
    %cst_19 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_34> : tensor<1152xbf16>
    %cst_20 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_33> : tensor<1152xbf16>
    %cst_21 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_32> : tensor<1152xbf16>
    %cst_22 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_31> : tensor<1152xbf16>
    %cst_23 = arith.constant dense_resource<torch_tensor_1152_1_3_3_torch.bfloat16> : tensor<1152x1x3x3xbf16>
    %cst_24 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_30> : tensor<1152xbf16>
    %cst_25 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_29> : tensor<1152xbf16>
    %cst_26 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_28> : tensor<1152xbf16>
    %cst_27 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_27> : tensor<1152xbf16>
    %cst_28 = arith.constant dense_resource<torch_tensor_1152_192_1_1_torch.bfloat16_3> : tensor<1152x192x1x1xbf16>
    %cst_29 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_15> : tensor<192xbf16>
    %cst_30 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_14> : tensor<192xbf16>
    %cst_31 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_13> : tensor<192xbf16>
    %cst_32 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_12> : tensor<192xbf16>
    %cst_33 = arith.constant dense_resource<torch_tensor_192_1152_1_1_torch.bfloat16_2> : tensor<192x1152x1x1xbf16>
    %cst_34 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_26> : tensor<1152xbf16>
    %cst_35 = arith.constant dense_resource<torch_tensor_1152_48_1_1_torch.bfloat16_2> : tensor<1152x48x1x1xbf16>
    %cst_36 = arith.constant dense_resource<torch_tensor_48_torch.bfloat16_2> : tensor<48xbf16>
    %cst_37 = arith.constant dense_resource<torch_tensor_48_1152_1_1_torch.bfloat16_2> : tensor<48x1152x1x1xbf16>
    %cst_38 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_25> : tensor<1152xbf16>
    %cst_39 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_24> : tensor<1152xbf16>
    %cst_40 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_23> : tensor<1152xbf16>
    %cst_41 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_22> : tensor<1152xbf16>
    %cst_42 = arith.constant dense_resource<torch_tensor_1152_1_5_5_torch.bfloat16_2> : tensor<1152x1x5x5xbf16>
    %cst_43 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_21> : tensor<1152xbf16>
    %cst_44 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_20> : tensor<1152xbf16>
    %cst_45 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_19> : tensor<1152xbf16>
    %cst_46 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_18> : tensor<1152xbf16>
    %cst_47 = arith.constant dense_resource<torch_tensor_1152_192_1_1_torch.bfloat16_2> : tensor<1152x192x1x1xbf16>
    %cst_48 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_11> : tensor<192xbf16>
    %cst_49 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_10> : tensor<192xbf16>
    %cst_50 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_9> : tensor<192xbf16>
    %cst_51 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_8> : tensor<192xbf16>
    %cst_52 = arith.constant dense_resource<torch_tensor_192_1152_1_1_torch.bfloat16_1> : tensor<192x1152x1x1xbf16>
    %cst_53 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_17> : tensor<1152xbf16>
    %cst_54 = arith.constant dense_resource<torch_tensor_1152_48_1_1_torch.bfloat16_1> : tensor<1152x48x1x1xbf16>
    %cst_55 = arith.constant dense_resource<torch_tensor_48_torch.bfloat16_1> : tensor<48xbf16>
    %cst_56 = arith.constant dense_resource<torch_tensor_48_1152_1_1_torch.bfloat16_1> : tensor<48x1152x1x1xbf16>
    %cst_57 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_16> : tensor<1152xbf16>
    %cst_58 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_15> : tensor<1152xbf16>
    %cst_59 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_14> : tensor<1152xbf16>
    %cst_60 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_13> : tensor<1152xbf16>
    %cst_61 = arith.constant dense_resource<torch_tensor_1152_1_5_5_torch.bfloat16_1> : tensor<1152x1x5x5xbf16>
    %cst_62 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_12> : tensor<1152xbf16>
    %cst_63 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_11> : tensor<1152xbf16>
    %cst_64 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_10> : tensor<1152xbf16>
    %cst_65 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_9> : tensor<1152xbf16>
    %cst_66 = arith.constant dense_resource<torch_tensor_1152_192_1_1_torch.bfloat16_1> : tensor<1152x192x1x1xbf16>
    %cst_67 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_7> : tensor<192xbf16>
    %cst_68 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_6> : tensor<192xbf16>
    %cst_69 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_5> : tensor<192xbf16>
    %cst_70 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_4> : tensor<192xbf16>
    %cst_71 = arith.constant dense_resource<torch_tensor_192_1152_1_1_torch.bfloat16> : tensor<192x1152x1x1xbf16>
    %cst_72 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_8> : tensor<1152xbf16>
    %cst_73 = arith.constant dense_resource<torch_tensor_1152_48_1_1_torch.bfloat16> : tensor<1152x48x1x1xbf16>
    %cst_74 = arith.constant dense_resource<torch_tensor_48_torch.bfloat16> : tensor<48xbf16>
    %cst_75 = arith.constant dense_resource<torch_tensor_48_1152_1_1_torch.bfloat16> : tensor<48x1152x1x1xbf16>
    %cst_76 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_7> : tensor<1152xbf16>
    %cst_77 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_6> : tensor<1152xbf16>
    %cst_78 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_5> : tensor<1152xbf16>
    %cst_79 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_4> : tensor<1152xbf16>
    %cst_80 = arith.constant dense_resource<torch_tensor_1152_1_5_5_torch.bfloat16> : tensor<1152x1x5x5xbf16>
    %cst_81 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_3> : tensor<1152xbf16>
    %cst_82 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_2> : tensor<1152xbf16>
    %cst_83 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16_1> : tensor<1152xbf16>
    %cst_84 = arith.constant dense_resource<torch_tensor_1152_torch.bfloat16> : tensor<1152xbf16>
    %cst_85 = arith.constant dense_resource<torch_tensor_1152_192_1_1_torch.bfloat16> : tensor<1152x192x1x1xbf16>
    %cst_86 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_3> : tensor<192xbf16>
    %cst_87 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_2> : tensor<192xbf16>
    %cst_88 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16_1> : tensor<192xbf16>
    %cst_89 = arith.constant dense_resource<torch_tensor_192_torch.bfloat16> : tensor<192xbf16>
    %cst_90 = arith.constant dense_resource<torch_tensor_192_672_1_1_torch.bfloat16> : tensor<192x672x1x1xbf16>
    %cst_91 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_26> : tensor<672xbf16>
    %cst_92 = arith.constant dense_resource<torch_tensor_672_28_1_1_torch.bfloat16_2> : tensor<672x28x1x1xbf16>
    %cst_93 = arith.constant dense_resource<torch_tensor_28_torch.bfloat16_2> : tensor<28xbf16>
    %cst_94 = arith.constant dense_resource<torch_tensor_28_672_1_1_torch.bfloat16_2> : tensor<28x672x1x1xbf16>
    %cst_95 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_25> : tensor<672xbf16>
    %cst_96 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_24> : tensor<672xbf16>
    %cst_97 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_23> : tensor<672xbf16>
    %cst_98 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_22> : tensor<672xbf16>
    %cst_99 = arith.constant dense_resource<torch_tensor_672_1_5_5_torch.bfloat16_2> : tensor<672x1x5x5xbf16>
    %cst_100 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_21> : tensor<672xbf16>
    %cst_101 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_20> : tensor<672xbf16>
    %cst_102 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_19> : tensor<672xbf16>
    %cst_103 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_18> : tensor<672xbf16>
    %cst_104 = arith.constant dense_resource<torch_tensor_672_112_1_1_torch.bfloat16_2> : tensor<672x112x1x1xbf16>
    %cst_105 = arith.constant dense_resource<torch_tensor_112_torch.bfloat16_11> : tensor<112xbf16>
    %cst_106 = arith.constant dense_resource<torch_tensor_112_torch.bfloat16_10> : tensor<112xbf16>
    %cst_107 = arith.constant dense_resource<torch_tensor_112_torch.bfloat16_9> : tensor<112xbf16>
    %cst_108 = arith.constant dense_resource<torch_tensor_112_torch.bfloat16_8> : tensor<112xbf16>
    %cst_109 = arith.constant dense_resource<torch_tensor_112_672_1_1_torch.bfloat16_1> : tensor<112x672x1x1xbf16>
    %cst_110 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_17> : tensor<672xbf16>
    %cst_111 = arith.constant dense_resource<torch_tensor_672_28_1_1_torch.bfloat16_1> : tensor<672x28x1x1xbf16>
    %cst_112 = arith.constant dense_resource<torch_tensor_28_torch.bfloat16_1> : tensor<28xbf16>
    %cst_113 = arith.constant dense_resource<torch_tensor_28_672_1_1_torch.bfloat16_1> : tensor<28x672x1x1xbf16>
    %cst_114 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_16> : tensor<672xbf16>
    %cst_115 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_15> : tensor<672xbf16>
    %cst_116 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_14> : tensor<672xbf16>
    %cst_117 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_13> : tensor<672xbf16>
    %cst_118 = arith.constant dense_resource<torch_tensor_672_1_5_5_torch.bfloat16_1> : tensor<672x1x5x5xbf16>
    %cst_119 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_12> : tensor<672xbf16>
    %cst_120 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_11> : tensor<672xbf16>
    %cst_121 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_10> : tensor<672xbf16>
    %cst_122 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_9> : tensor<672xbf16>
    %cst_123 = arith.constant dense_resource<torch_tensor_672_112_1_1_torch.bfloat16_1> : tensor<672x112x1x1xbf16>
    %cst_124 = arith.constant dense_resource<torch_tensor_112_torch.bfloat16_7> : tensor<112xbf16>
    %cst_125 = arith.constant dense_resource<torch_tensor_112_torch.bfloat16_6> : tensor<112xbf16>
    %cst_126 = arith.constant dense_resource<torch_tensor_112_torch.bfloat16_5> : tensor<112xbf16>
    %cst_127 = arith.constant dense_resource<torch_tensor_112_torch.bfloat16_4> : tensor<112xbf16>
    %cst_128 = arith.constant dense_resource<torch_tensor_112_672_1_1_torch.bfloat16> : tensor<112x672x1x1xbf16>
    %cst_129 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_8> : tensor<672xbf16>
    %cst_130 = arith.constant dense_resource<torch_tensor_672_28_1_1_torch.bfloat16> : tensor<672x28x1x1xbf16>
    %cst_131 = arith.constant dense_resource<torch_tensor_28_torch.bfloat16> : tensor<28xbf16>
    %cst_132 = arith.constant dense_resource<torch_tensor_28_672_1_1_torch.bfloat16> : tensor<28x672x1x1xbf16>
    %cst_133 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_7> : tensor<672xbf16>
    %cst_134 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_6> : tensor<672xbf16>
    %cst_135 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_5> : tensor<672xbf16>
    %cst_136 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_4> : tensor<672xbf16>
    %cst_137 = arith.constant dense_resource<torch_tensor_672_1_5_5_torch.bfloat16> : tensor<672x1x5x5xbf16>
    %cst_138 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_3> : tensor<672xbf16>
    %cst_139 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_2> : tensor<672xbf16>
    %cst_140 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16_1> : tensor<672xbf16>
    %cst_141 = arith.constant dense_resource<torch_tensor_672_torch.bfloat16> : tensor<672xbf16>
    %cst_142 = arith.constant dense_resource<torch_tensor_672_112_1_1_torch.bfloat16> : tensor<672x112x1x1xbf16>
    %cst_143 = arith.constant dense_resource<torch_tensor_112_torch.bfloat16_3> : tensor<112xbf16>
    %cst_144 = arith.constant dense_resource<torch_tensor_112_torch.bfloat16_2> : tensor<112xbf16>
    %cst_145 = arith.constant dense_resource<torch_tensor_112_torch.bfloat16_1> : tensor<112xbf16>
    %cst_146 = arith.constant dense_resource<torch_tensor_112_torch.bfloat16> : tensor<112xbf16>
    %cst_147 = arith.constant dense_resource<torch_tensor_112_480_1_1_torch.bfloat16> : tensor<112x480x1x1xbf16>
    %cst_148 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_26> : tensor<480xbf16>
    %cst_149 = arith.constant dense_resource<torch_tensor_480_20_1_1_torch.bfloat16_2> : tensor<480x20x1x1xbf16>
    %cst_150 = arith.constant dense_resource<torch_tensor_20_torch.bfloat16_2> : tensor<20xbf16>
    %cst_151 = arith.constant dense_resource<torch_tensor_20_480_1_1_torch.bfloat16_2> : tensor<20x480x1x1xbf16>
    %cst_152 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_25> : tensor<480xbf16>
    %cst_153 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_24> : tensor<480xbf16>
    %cst_154 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_23> : tensor<480xbf16>
    %cst_155 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_22> : tensor<480xbf16>
    %cst_156 = arith.constant dense_resource<torch_tensor_480_1_5_5_torch.bfloat16> : tensor<480x1x5x5xbf16>
    %cst_157 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_21> : tensor<480xbf16>
    %cst_158 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_20> : tensor<480xbf16>
    %cst_159 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_19> : tensor<480xbf16>
    %cst_160 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_18> : tensor<480xbf16>
    %cst_161 = arith.constant dense_resource<torch_tensor_480_80_1_1_torch.bfloat16_2> : tensor<480x80x1x1xbf16>
    %cst_162 = arith.constant dense_resource<torch_tensor_80_torch.bfloat16_11> : tensor<80xbf16>
    %cst_163 = arith.constant dense_resource<torch_tensor_80_torch.bfloat16_10> : tensor<80xbf16>
    %cst_164 = arith.constant dense_resource<torch_tensor_80_torch.bfloat16_9> : tensor<80xbf16>
    %cst_165 = arith.constant dense_resource<torch_tensor_80_torch.bfloat16_8> : tensor<80xbf16>
    %cst_166 = arith.constant dense_resource<torch_tensor_80_480_1_1_torch.bfloat16_1> : tensor<80x480x1x1xbf16>
    %cst_167 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_17> : tensor<480xbf16>
    %cst_168 = arith.constant dense_resource<torch_tensor_480_20_1_1_torch.bfloat16_1> : tensor<480x20x1x1xbf16>
    %cst_169 = arith.constant dense_resource<torch_tensor_20_torch.bfloat16_1> : tensor<20xbf16>
    %cst_170 = arith.constant dense_resource<torch_tensor_20_480_1_1_torch.bfloat16_1> : tensor<20x480x1x1xbf16>
    %cst_171 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_16> : tensor<480xbf16>
    %cst_172 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_15> : tensor<480xbf16>
    %cst_173 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_14> : tensor<480xbf16>
    %cst_174 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_13> : tensor<480xbf16>
    %cst_175 = arith.constant dense_resource<torch_tensor_480_1_3_3_torch.bfloat16_1> : tensor<480x1x3x3xbf16>
    %cst_176 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_12> : tensor<480xbf16>
    %cst_177 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_11> : tensor<480xbf16>
    %cst_178 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_10> : tensor<480xbf16>
    %cst_179 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_9> : tensor<480xbf16>
    %cst_180 = arith.constant dense_resource<torch_tensor_480_80_1_1_torch.bfloat16_1> : tensor<480x80x1x1xbf16>
    %cst_181 = arith.constant dense_resource<torch_tensor_80_torch.bfloat16_7> : tensor<80xbf16>
    %cst_182 = arith.constant dense_resource<torch_tensor_80_torch.bfloat16_6> : tensor<80xbf16>
    %cst_183 = arith.constant dense_resource<torch_tensor_80_torch.bfloat16_5> : tensor<80xbf16>
    %cst_184 = arith.constant dense_resource<torch_tensor_80_torch.bfloat16_4> : tensor<80xbf16>
    %cst_185 = arith.constant dense_resource<torch_tensor_80_480_1_1_torch.bfloat16> : tensor<80x480x1x1xbf16>
    %cst_186 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_8> : tensor<480xbf16>
    %cst_187 = arith.constant dense_resource<torch_tensor_480_20_1_1_torch.bfloat16> : tensor<480x20x1x1xbf16>
    %cst_188 = arith.constant dense_resource<torch_tensor_20_torch.bfloat16> : tensor<20xbf16>
    %cst_189 = arith.constant dense_resource<torch_tensor_20_480_1_1_torch.bfloat16> : tensor<20x480x1x1xbf16>
    %cst_190 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_7> : tensor<480xbf16>
    %cst_191 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_6> : tensor<480xbf16>
    %cst_192 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_5> : tensor<480xbf16>
    %cst_193 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_4> : tensor<480xbf16>
    %cst_194 = arith.constant dense_resource<torch_tensor_480_1_3_3_torch.bfloat16> : tensor<480x1x3x3xbf16>
    %cst_195 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_3> : tensor<480xbf16>
    %cst_196 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_2> : tensor<480xbf16>
    %cst_197 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16_1> : tensor<480xbf16>
    %cst_198 = arith.constant dense_resource<torch_tensor_480_torch.bfloat16> : tensor<480xbf16>
    %cst_199 = arith.constant dense_resource<torch_tensor_480_80_1_1_torch.bfloat16> : tensor<480x80x1x1xbf16>
    %cst_200 = arith.constant dense_resource<torch_tensor_80_torch.bfloat16_3> : tensor<80xbf16>
    %cst_201 = arith.constant dense_resource<torch_tensor_80_torch.bfloat16_2> : tensor<80xbf16>
    %cst_202 = arith.constant dense_resource<torch_tensor_80_torch.bfloat16_1> : tensor<80xbf16>
    %cst_203 = arith.constant dense_resource<torch_tensor_80_torch.bfloat16> : tensor<80xbf16>
    %cst_204 = arith.constant dense_resource<torch_tensor_80_240_1_1_torch.bfloat16> : tensor<80x240x1x1xbf16>
    %cst_205 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_17> : tensor<240xbf16>
    %cst_206 = arith.constant dense_resource<torch_tensor_240_10_1_1_torch.bfloat16_1> : tensor<240x10x1x1xbf16>
    %cst_207 = arith.constant dense_resource<torch_tensor_10_torch.bfloat16_1> : tensor<10xbf16>
    %cst_208 = arith.constant dense_resource<torch_tensor_10_240_1_1_torch.bfloat16_1> : tensor<10x240x1x1xbf16>
    %cst_209 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_16> : tensor<240xbf16>
    %cst_210 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_15> : tensor<240xbf16>
    %cst_211 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_14> : tensor<240xbf16>
    %cst_212 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_13> : tensor<240xbf16>
    %cst_213 = arith.constant dense_resource<torch_tensor_240_1_3_3_torch.bfloat16> : tensor<240x1x3x3xbf16>
    %cst_214 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_12> : tensor<240xbf16>
    %cst_215 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_11> : tensor<240xbf16>
    %cst_216 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_10> : tensor<240xbf16>
    %cst_217 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_9> : tensor<240xbf16>
    %cst_218 = arith.constant dense_resource<torch_tensor_240_40_1_1_torch.bfloat16_1> : tensor<240x40x1x1xbf16>
    %cst_219 = arith.constant dense_resource<torch_tensor_40_torch.bfloat16_7> : tensor<40xbf16>
    %cst_220 = arith.constant dense_resource<torch_tensor_40_torch.bfloat16_6> : tensor<40xbf16>
    %cst_221 = arith.constant dense_resource<torch_tensor_40_torch.bfloat16_5> : tensor<40xbf16>
    %cst_222 = arith.constant dense_resource<torch_tensor_40_torch.bfloat16_4> : tensor<40xbf16>
    %cst_223 = arith.constant dense_resource<torch_tensor_40_240_1_1_torch.bfloat16> : tensor<40x240x1x1xbf16>
    %cst_224 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_8> : tensor<240xbf16>
    %cst_225 = arith.constant dense_resource<torch_tensor_240_10_1_1_torch.bfloat16> : tensor<240x10x1x1xbf16>
    %cst_226 = arith.constant dense_resource<torch_tensor_10_torch.bfloat16> : tensor<10xbf16>
    %cst_227 = arith.constant dense_resource<torch_tensor_10_240_1_1_torch.bfloat16> : tensor<10x240x1x1xbf16>
    %cst_228 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_7> : tensor<240xbf16>
    %cst_229 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_6> : tensor<240xbf16>
    %cst_230 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_5> : tensor<240xbf16>
    %cst_231 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_4> : tensor<240xbf16>
    %cst_232 = arith.constant dense_resource<torch_tensor_240_1_5_5_torch.bfloat16> : tensor<240x1x5x5xbf16>
    %cst_233 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_3> : tensor<240xbf16>
    %cst_234 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_2> : tensor<240xbf16>
    %cst_235 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16_1> : tensor<240xbf16>
    %cst_236 = arith.constant dense_resource<torch_tensor_240_torch.bfloat16> : tensor<240xbf16>
    %cst_237 = arith.constant dense_resource<torch_tensor_240_40_1_1_torch.bfloat16> : tensor<240x40x1x1xbf16>
    %cst_238 = arith.constant dense_resource<torch_tensor_40_torch.bfloat16_3> : tensor<40xbf16>
    %cst_239 = arith.constant dense_resource<torch_tensor_40_torch.bfloat16_2> : tensor<40xbf16>
    %cst_240 = arith.constant dense_resource<torch_tensor_40_torch.bfloat16_1> : tensor<40xbf16>
    %cst_241 = arith.constant dense_resource<torch_tensor_40_torch.bfloat16> : tensor<40xbf16>
    %cst_242 = arith.constant dense_resource<torch_tensor_40_144_1_1_torch.bfloat16> : tensor<40x144x1x1xbf16>
    %cst_243 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_17> : tensor<144xbf16>
    %cst_244 = arith.constant dense_resource<torch_tensor_144_6_1_1_torch.bfloat16_1> : tensor<144x6x1x1xbf16>
    %cst_245 = arith.constant dense_resource<torch_tensor_6_torch.bfloat16_1> : tensor<6xbf16>
    %cst_246 = arith.constant dense_resource<torch_tensor_6_144_1_1_torch.bfloat16_1> : tensor<6x144x1x1xbf16>
    %cst_247 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_16> : tensor<144xbf16>
    %cst_248 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_15> : tensor<144xbf16>
    %cst_249 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_14> : tensor<144xbf16>
    %cst_250 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_13> : tensor<144xbf16>
    %cst_251 = arith.constant dense_resource<torch_tensor_144_1_5_5_torch.bfloat16> : tensor<144x1x5x5xbf16>
    %cst_252 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_12> : tensor<144xbf16>
    %cst_253 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_11> : tensor<144xbf16>
    %cst_254 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_10> : tensor<144xbf16>
    %cst_255 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_9> : tensor<144xbf16>
    %cst_256 = arith.constant dense_resource<torch_tensor_144_24_1_1_torch.bfloat16_1> : tensor<144x24x1x1xbf16>
    %cst_257 = arith.constant dense_resource<torch_tensor_24_torch.bfloat16_7> : tensor<24xbf16>
    %cst_258 = arith.constant dense_resource<torch_tensor_24_torch.bfloat16_6> : tensor<24xbf16>
    %cst_259 = arith.constant dense_resource<torch_tensor_24_torch.bfloat16_5> : tensor<24xbf16>
    %cst_260 = arith.constant dense_resource<torch_tensor_24_torch.bfloat16_4> : tensor<24xbf16>
    %cst_261 = arith.constant dense_resource<torch_tensor_24_144_1_1_torch.bfloat16> : tensor<24x144x1x1xbf16>
    %cst_262 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_8> : tensor<144xbf16>
    %cst_263 = arith.constant dense_resource<torch_tensor_144_6_1_1_torch.bfloat16> : tensor<144x6x1x1xbf16>
    %cst_264 = arith.constant dense_resource<torch_tensor_6_torch.bfloat16> : tensor<6xbf16>
    %cst_265 = arith.constant dense_resource<torch_tensor_6_144_1_1_torch.bfloat16> : tensor<6x144x1x1xbf16>
    %cst_266 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_7> : tensor<144xbf16>
    %cst_267 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_6> : tensor<144xbf16>
    %cst_268 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_5> : tensor<144xbf16>
    %cst_269 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_4> : tensor<144xbf16>
    %cst_270 = arith.constant dense_resource<torch_tensor_144_1_3_3_torch.bfloat16> : tensor<144x1x3x3xbf16>
    %cst_271 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_3> : tensor<144xbf16>
    %cst_272 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_2> : tensor<144xbf16>
    %cst_273 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16_1> : tensor<144xbf16>
    %cst_274 = arith.constant dense_resource<torch_tensor_144_torch.bfloat16> : tensor<144xbf16>
    %cst_275 = arith.constant dense_resource<torch_tensor_144_24_1_1_torch.bfloat16> : tensor<144x24x1x1xbf16>
    %cst_276 = arith.constant dense_resource<torch_tensor_24_torch.bfloat16_3> : tensor<24xbf16>
    %cst_277 = arith.constant dense_resource<torch_tensor_24_torch.bfloat16_2> : tensor<24xbf16>
    %cst_278 = arith.constant dense_resource<torch_tensor_24_torch.bfloat16_1> : tensor<24xbf16>
    %cst_279 = arith.constant dense_resource<torch_tensor_24_torch.bfloat16> : tensor<24xbf16>
    %cst_280 = arith.constant dense_resource<torch_tensor_24_96_1_1_torch.bfloat16> : tensor<24x96x1x1xbf16>
    %cst_281 = arith.constant dense_resource<torch_tensor_96_torch.bfloat16_8> : tensor<96xbf16>
    %cst_282 = arith.constant dense_resource<torch_tensor_96_4_1_1_torch.bfloat16> : tensor<96x4x1x1xbf16>
    %cst_283 = arith.constant dense_resource<torch_tensor_4_torch.bfloat16> : tensor<4xbf16>
    %cst_284 = arith.constant dense_resource<torch_tensor_4_96_1_1_torch.bfloat16> : tensor<4x96x1x1xbf16>
    %cst_285 = arith.constant dense_resource<torch_tensor_96_torch.bfloat16_7> : tensor<96xbf16>
    %cst_286 = arith.constant dense_resource<torch_tensor_96_torch.bfloat16_6> : tensor<96xbf16>
    %cst_287 = arith.constant dense_resource<torch_tensor_96_torch.bfloat16_5> : tensor<96xbf16>
    %cst_288 = arith.constant dense_resource<torch_tensor_96_torch.bfloat16_4> : tensor<96xbf16>
    %cst_289 = arith.constant dense_resource<torch_tensor_96_1_3_3_torch.bfloat16> : tensor<96x1x3x3xbf16>
    %cst_290 = arith.constant dense_resource<torch_tensor_96_torch.bfloat16_3> : tensor<96xbf16>
    %cst_291 = arith.constant dense_resource<torch_tensor_96_torch.bfloat16_2> : tensor<96xbf16>
    %cst_292 = arith.constant dense_resource<torch_tensor_96_torch.bfloat16_1> : tensor<96xbf16>
    %cst_293 = arith.constant dense_resource<torch_tensor_96_torch.bfloat16> : tensor<96xbf16>
    %cst_294 = arith.constant dense_resource<torch_tensor_96_16_1_1_torch.bfloat16> : tensor<96x16x1x1xbf16>
    %cst_295 = arith.constant dense_resource<torch_tensor_16_torch.bfloat16_3> : tensor<16xbf16>
    %cst_296 = arith.constant dense_resource<torch_tensor_16_torch.bfloat16_2> : tensor<16xbf16>
    %cst_297 = arith.constant dense_resource<torch_tensor_16_torch.bfloat16_1> : tensor<16xbf16>
    %cst_298 = arith.constant dense_resource<torch_tensor_16_torch.bfloat16> : tensor<16xbf16>
    %cst_299 = arith.constant dense_resource<torch_tensor_16_32_1_1_torch.bfloat16> : tensor<16x32x1x1xbf16>
    %cst_300 = arith.constant dense_resource<torch_tensor_32_torch.bfloat16_8> : tensor<32xbf16>
    %cst_301 = arith.constant dense_resource<torch_tensor_32_8_1_1_torch.bfloat16> : tensor<32x8x1x1xbf16>
    %cst_302 = arith.constant dense_resource<torch_tensor_8_torch.bfloat16> : tensor<8xbf16>
    %cst_303 = arith.constant dense_resource<torch_tensor_8_32_1_1_torch.bfloat16> : tensor<8x32x1x1xbf16>
    %cst_304 = arith.constant dense_resource<torch_tensor_32_torch.bfloat16_7> : tensor<32xbf16>
    %cst_305 = arith.constant dense_resource<torch_tensor_32_torch.bfloat16_6> : tensor<32xbf16>
    %cst_306 = arith.constant dense_resource<torch_tensor_32_torch.bfloat16_5> : tensor<32xbf16>
    %cst_307 = arith.constant dense_resource<torch_tensor_32_torch.bfloat16_4> : tensor<32xbf16>
    %cst_308 = arith.constant dense_resource<torch_tensor_32_1_3_3_torch.bfloat16> : tensor<32x1x3x3xbf16>
    %cst_309 = arith.constant dense_resource<torch_tensor_32_torch.bfloat16_3> : tensor<32xbf16>
    %cst_310 = arith.constant dense_resource<torch_tensor_32_torch.bfloat16_2> : tensor<32xbf16>
    %cst_311 = arith.constant 1.000000e-03 : f64
    %cst_312 = arith.constant dense_resource<torch_tensor_32_torch.bfloat16_1> : tensor<32xbf16>
    %cst_313 = arith.constant dense_resource<torch_tensor_32_torch.bfloat16> : tensor<32xbf16>
    %cst_314 = arith.constant dense_resource<torch_tensor_32_3_3_3_torch.bfloat16> : tensor<32x3x3x3xbf16>
    %cst_315 = arith.constant 1.254400e+04 : bf16
    %cst_316 = arith.constant 3.136000e+03 : bf16
    %cst_317 = arith.constant 7.840000e+02 : bf16
    %cst_318 = arith.constant 1.960000e+02 : bf16
    %cst_319 = arith.constant 4.900000e+01 : bf16
    %padded = tensor.pad %arg0 low[0, 0, 0, 0] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x3x224x224xbf16> to tensor<32x3x225x225xbf16>
    %0 = tensor.empty() : tensor<32x32x112x112xf32>
    %1 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<32x32x112x112xf32>) -> tensor<32x32x112x112xf32>
    %2 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded, %cst_314 : tensor<32x3x225x225xbf16>, tensor<32x3x3x3xbf16>) outs(%1 : tensor<32x32x112x112xf32>) -> tensor<32x32x112x112xf32>
    %3 = tensor.empty() : tensor<32x32x112x112xbf16>
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%2 : tensor<32x32x112x112xf32>) outs(%3 : tensor<32x32x112x112xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x32x112x112xbf16>
    %5 = tensor.empty() : tensor<32xf32>
    %6 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_313 : tensor<32xbf16>) outs(%5 : tensor<32xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32xf32>
    %7 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_312 : tensor<32xbf16>) outs(%5 : tensor<32xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32xf32>
    %8 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%7 : tensor<32xf32>) outs(%5 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32xf32>
    %9 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%8 : tensor<32xf32>) outs(%5 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<32xf32>
    %10 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%9 : tensor<32xf32>) outs(%5 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<32xf32>
    %expanded = tensor.expand_shape %6 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %expanded_320 = tensor.expand_shape %10 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%4, %expanded : tensor<32x32x112x112xbf16>, tensor<32x1x1xf32>) outs(%0 : tensor<32x32x112x112xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x32x112x112xf32>
    %12 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%11, %expanded_320 : tensor<32x32x112x112xf32>, tensor<32x1x1xf32>) outs(%0 : tensor<32x32x112x112xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x32x112x112xf32>
    %expanded_321 = tensor.expand_shape %cst_310 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xbf16> into tensor<32x1x1xbf16>
    %13 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%12, %expanded_321 : tensor<32x32x112x112xf32>, tensor<32x1x1xbf16>) outs(%0 : tensor<32x32x112x112xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x32x112x112xf32>
    %expanded_322 = tensor.expand_shape %cst_309 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xbf16> into tensor<32x1x1xbf16>
    %14 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%13, %expanded_322 : tensor<32x32x112x112xf32>, tensor<32x1x1xbf16>) outs(%0 : tensor<32x32x112x112xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x32x112x112xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%14 : tensor<32x32x112x112xf32>) outs(%3 : tensor<32x32x112x112xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x32x112x112xbf16>
    %16 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%15 : tensor<32x32x112x112xbf16>) outs(%0 : tensor<32x32x112x112xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x32x112x112xf32>
    %17 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%16 : tensor<32x32x112x112xf32>) outs(%0 : tensor<32x32x112x112xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x32x112x112xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%16, %17 : tensor<32x32x112x112xf32>, tensor<32x32x112x112xf32>) outs(%0 : tensor<32x32x112x112xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x32x112x112xf32>
    %19 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%18 : tensor<32x32x112x112xf32>) outs(%3 : tensor<32x32x112x112xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x32x112x112xbf16>
    %padded_323 = tensor.pad %19 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x32x112x112xbf16> to tensor<32x32x114x114xbf16>
    %collapsed = tensor.collapse_shape %cst_308 [[0, 1], [2], [3]] : tensor<32x1x3x3xbf16> into tensor<32x3x3xbf16>
    %20 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_323, %collapsed : tensor<32x32x114x114xbf16>, tensor<32x3x3xbf16>) outs(%1 : tensor<32x32x112x112xf32>) -> tensor<32x32x112x112xf32>
    %21 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%20 : tensor<32x32x112x112xf32>) outs(%3 : tensor<32x32x112x112xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x32x112x112xbf16>
    %22 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_307 : tensor<32xbf16>) outs(%5 : tensor<32xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32xf32>
    %23 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_306 : tensor<32xbf16>) outs(%5 : tensor<32xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32xf32>
    %24 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%23 : tensor<32xf32>) outs(%5 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32xf32>
    %25 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%24 : tensor<32xf32>) outs(%5 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<32xf32>
    %26 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%25 : tensor<32xf32>) outs(%5 : tensor<32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<32xf32>
    %expanded_324 = tensor.expand_shape %22 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %expanded_325 = tensor.expand_shape %26 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xf32> into tensor<32x1x1xf32>
    %27 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%21, %expanded_324 : tensor<32x32x112x112xbf16>, tensor<32x1x1xf32>) outs(%0 : tensor<32x32x112x112xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x32x112x112xf32>
    %28 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%27, %expanded_325 : tensor<32x32x112x112xf32>, tensor<32x1x1xf32>) outs(%0 : tensor<32x32x112x112xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x32x112x112xf32>
    %expanded_326 = tensor.expand_shape %cst_305 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xbf16> into tensor<32x1x1xbf16>
    %29 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%28, %expanded_326 : tensor<32x32x112x112xf32>, tensor<32x1x1xbf16>) outs(%0 : tensor<32x32x112x112xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x32x112x112xf32>
    %expanded_327 = tensor.expand_shape %cst_304 [[0, 1, 2]] output_shape [32, 1, 1] : tensor<32xbf16> into tensor<32x1x1xbf16>
    %30 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%29, %expanded_327 : tensor<32x32x112x112xf32>, tensor<32x1x1xbf16>) outs(%0 : tensor<32x32x112x112xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x32x112x112xf32>
    %31 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%30 : tensor<32x32x112x112xf32>) outs(%3 : tensor<32x32x112x112xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x32x112x112xbf16>
    %32 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%31 : tensor<32x32x112x112xbf16>) outs(%0 : tensor<32x32x112x112xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x32x112x112xf32>
    %33 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%32 : tensor<32x32x112x112xf32>) outs(%0 : tensor<32x32x112x112xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x32x112x112xf32>
    %34 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%32, %33 : tensor<32x32x112x112xf32>, tensor<32x32x112x112xf32>) outs(%0 : tensor<32x32x112x112xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x32x112x112xf32>
    %35 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%34 : tensor<32x32x112x112xf32>) outs(%3 : tensor<32x32x112x112xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x32x112x112xbf16>
    %36 = tensor.empty() : tensor<32x32x1x1xbf16>
    %37 = linalg.fill ins(%cst : bf16) outs(%36 : tensor<32x32x1x1xbf16>) -> tensor<32x32x1x1xbf16>
    %38 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%35 : tensor<32x32x112x112xbf16>) outs(%37 : tensor<32x32x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x32x1x1xbf16>
    %39 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%38 : tensor<32x32x1x1xbf16>) outs(%36 : tensor<32x32x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_315 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x32x1x1xbf16>
    %40 = tensor.empty() : tensor<32x8x1x1xf32>
    %41 = tensor.empty() : tensor<8xf32>
    %42 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_302 : tensor<8xbf16>) outs(%41 : tensor<8xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<8xf32>
    %broadcasted = linalg.broadcast ins(%42 : tensor<8xf32>) outs(%40 : tensor<32x8x1x1xf32>) dimensions = [0, 2, 3] 
    %43 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%39, %cst_303 : tensor<32x32x1x1xbf16>, tensor<8x32x1x1xbf16>) outs(%broadcasted : tensor<32x8x1x1xf32>) -> tensor<32x8x1x1xf32>
    %44 = tensor.empty() : tensor<32x8x1x1xbf16>
    %45 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%43 : tensor<32x8x1x1xf32>) outs(%44 : tensor<32x8x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x8x1x1xbf16>
    %46 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%45 : tensor<32x8x1x1xbf16>) outs(%40 : tensor<32x8x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x8x1x1xf32>
    %47 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%46 : tensor<32x8x1x1xf32>) outs(%40 : tensor<32x8x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x8x1x1xf32>
    %48 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%46, %47 : tensor<32x8x1x1xf32>, tensor<32x8x1x1xf32>) outs(%40 : tensor<32x8x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x8x1x1xf32>
    %49 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%48 : tensor<32x8x1x1xf32>) outs(%44 : tensor<32x8x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x8x1x1xbf16>
    %50 = tensor.empty() : tensor<32x32x1x1xf32>
    %51 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_300 : tensor<32xbf16>) outs(%5 : tensor<32xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32xf32>
    %broadcasted_328 = linalg.broadcast ins(%51 : tensor<32xf32>) outs(%50 : tensor<32x32x1x1xf32>) dimensions = [0, 2, 3] 
    %52 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%49, %cst_301 : tensor<32x8x1x1xbf16>, tensor<32x8x1x1xbf16>) outs(%broadcasted_328 : tensor<32x32x1x1xf32>) -> tensor<32x32x1x1xf32>
    %53 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%52 : tensor<32x32x1x1xf32>) outs(%36 : tensor<32x32x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x32x1x1xbf16>
    %54 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%53 : tensor<32x32x1x1xbf16>) outs(%36 : tensor<32x32x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x32x1x1xbf16>
    %55 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%35, %54 : tensor<32x32x112x112xbf16>, tensor<32x32x1x1xbf16>) outs(%3 : tensor<32x32x112x112xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x32x112x112xbf16>
    %56 = tensor.empty() : tensor<32x16x112x112xf32>
    %57 = linalg.fill ins(%cst_0 : f32) outs(%56 : tensor<32x16x112x112xf32>) -> tensor<32x16x112x112xf32>
    %58 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%55, %cst_299 : tensor<32x32x112x112xbf16>, tensor<16x32x1x1xbf16>) outs(%57 : tensor<32x16x112x112xf32>) -> tensor<32x16x112x112xf32>
    %59 = tensor.empty() : tensor<32x16x112x112xbf16>
    %60 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%58 : tensor<32x16x112x112xf32>) outs(%59 : tensor<32x16x112x112xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x16x112x112xbf16>
    %61 = tensor.empty() : tensor<16xf32>
    %62 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_298 : tensor<16xbf16>) outs(%61 : tensor<16xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<16xf32>
    %63 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_297 : tensor<16xbf16>) outs(%61 : tensor<16xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<16xf32>
    %64 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%63 : tensor<16xf32>) outs(%61 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<16xf32>
    %65 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%64 : tensor<16xf32>) outs(%61 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<16xf32>
    %66 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%65 : tensor<16xf32>) outs(%61 : tensor<16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<16xf32>
    %expanded_329 = tensor.expand_shape %62 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %expanded_330 = tensor.expand_shape %66 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xf32> into tensor<16x1x1xf32>
    %67 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%60, %expanded_329 : tensor<32x16x112x112xbf16>, tensor<16x1x1xf32>) outs(%56 : tensor<32x16x112x112xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x16x112x112xf32>
    %68 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%67, %expanded_330 : tensor<32x16x112x112xf32>, tensor<16x1x1xf32>) outs(%56 : tensor<32x16x112x112xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x16x112x112xf32>
    %expanded_331 = tensor.expand_shape %cst_296 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xbf16> into tensor<16x1x1xbf16>
    %69 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%68, %expanded_331 : tensor<32x16x112x112xf32>, tensor<16x1x1xbf16>) outs(%56 : tensor<32x16x112x112xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x16x112x112xf32>
    %expanded_332 = tensor.expand_shape %cst_295 [[0, 1, 2]] output_shape [16, 1, 1] : tensor<16xbf16> into tensor<16x1x1xbf16>
    %70 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%69, %expanded_332 : tensor<32x16x112x112xf32>, tensor<16x1x1xbf16>) outs(%56 : tensor<32x16x112x112xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x16x112x112xf32>
    %71 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%70 : tensor<32x16x112x112xf32>) outs(%59 : tensor<32x16x112x112xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x16x112x112xbf16>
    %72 = tensor.empty() : tensor<32x96x112x112xf32>
    %73 = linalg.fill ins(%cst_0 : f32) outs(%72 : tensor<32x96x112x112xf32>) -> tensor<32x96x112x112xf32>
    %74 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%71, %cst_294 : tensor<32x16x112x112xbf16>, tensor<96x16x1x1xbf16>) outs(%73 : tensor<32x96x112x112xf32>) -> tensor<32x96x112x112xf32>
    %75 = tensor.empty() : tensor<32x96x112x112xbf16>
    %76 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%74 : tensor<32x96x112x112xf32>) outs(%75 : tensor<32x96x112x112xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x96x112x112xbf16>
    %77 = tensor.empty() : tensor<96xf32>
    %78 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_293 : tensor<96xbf16>) outs(%77 : tensor<96xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<96xf32>
    %79 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_292 : tensor<96xbf16>) outs(%77 : tensor<96xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<96xf32>
    %80 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%79 : tensor<96xf32>) outs(%77 : tensor<96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<96xf32>
    %81 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%80 : tensor<96xf32>) outs(%77 : tensor<96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<96xf32>
    %82 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%81 : tensor<96xf32>) outs(%77 : tensor<96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<96xf32>
    %expanded_333 = tensor.expand_shape %78 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xf32> into tensor<96x1x1xf32>
    %expanded_334 = tensor.expand_shape %82 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xf32> into tensor<96x1x1xf32>
    %83 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%76, %expanded_333 : tensor<32x96x112x112xbf16>, tensor<96x1x1xf32>) outs(%72 : tensor<32x96x112x112xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x96x112x112xf32>
    %84 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%83, %expanded_334 : tensor<32x96x112x112xf32>, tensor<96x1x1xf32>) outs(%72 : tensor<32x96x112x112xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x96x112x112xf32>
    %expanded_335 = tensor.expand_shape %cst_291 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xbf16> into tensor<96x1x1xbf16>
    %85 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%84, %expanded_335 : tensor<32x96x112x112xf32>, tensor<96x1x1xbf16>) outs(%72 : tensor<32x96x112x112xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x96x112x112xf32>
    %expanded_336 = tensor.expand_shape %cst_290 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xbf16> into tensor<96x1x1xbf16>
    %86 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%85, %expanded_336 : tensor<32x96x112x112xf32>, tensor<96x1x1xbf16>) outs(%72 : tensor<32x96x112x112xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x96x112x112xf32>
    %87 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%86 : tensor<32x96x112x112xf32>) outs(%75 : tensor<32x96x112x112xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x96x112x112xbf16>
    %88 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%87 : tensor<32x96x112x112xbf16>) outs(%72 : tensor<32x96x112x112xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x96x112x112xf32>
    %89 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%88 : tensor<32x96x112x112xf32>) outs(%72 : tensor<32x96x112x112xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x96x112x112xf32>
    %90 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%88, %89 : tensor<32x96x112x112xf32>, tensor<32x96x112x112xf32>) outs(%72 : tensor<32x96x112x112xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x96x112x112xf32>
    %91 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%90 : tensor<32x96x112x112xf32>) outs(%75 : tensor<32x96x112x112xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x96x112x112xbf16>
    %padded_337 = tensor.pad %91 low[0, 0, 0, 0] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x96x112x112xbf16> to tensor<32x96x113x113xbf16>
    %92 = tensor.empty() : tensor<32x96x56x56xf32>
    %93 = linalg.fill ins(%cst_0 : f32) outs(%92 : tensor<32x96x56x56xf32>) -> tensor<32x96x56x56xf32>
    %collapsed_338 = tensor.collapse_shape %cst_289 [[0, 1], [2], [3]] : tensor<96x1x3x3xbf16> into tensor<96x3x3xbf16>
    %94 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_337, %collapsed_338 : tensor<32x96x113x113xbf16>, tensor<96x3x3xbf16>) outs(%93 : tensor<32x96x56x56xf32>) -> tensor<32x96x56x56xf32>
    %95 = tensor.empty() : tensor<32x96x56x56xbf16>
    %96 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%94 : tensor<32x96x56x56xf32>) outs(%95 : tensor<32x96x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x96x56x56xbf16>
    %97 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_288 : tensor<96xbf16>) outs(%77 : tensor<96xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<96xf32>
    %98 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_287 : tensor<96xbf16>) outs(%77 : tensor<96xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<96xf32>
    %99 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%98 : tensor<96xf32>) outs(%77 : tensor<96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<96xf32>
    %100 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%99 : tensor<96xf32>) outs(%77 : tensor<96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<96xf32>
    %101 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%100 : tensor<96xf32>) outs(%77 : tensor<96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<96xf32>
    %expanded_339 = tensor.expand_shape %97 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xf32> into tensor<96x1x1xf32>
    %expanded_340 = tensor.expand_shape %101 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xf32> into tensor<96x1x1xf32>
    %102 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%96, %expanded_339 : tensor<32x96x56x56xbf16>, tensor<96x1x1xf32>) outs(%92 : tensor<32x96x56x56xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x96x56x56xf32>
    %103 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%102, %expanded_340 : tensor<32x96x56x56xf32>, tensor<96x1x1xf32>) outs(%92 : tensor<32x96x56x56xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x96x56x56xf32>
    %expanded_341 = tensor.expand_shape %cst_286 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xbf16> into tensor<96x1x1xbf16>
    %104 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%103, %expanded_341 : tensor<32x96x56x56xf32>, tensor<96x1x1xbf16>) outs(%92 : tensor<32x96x56x56xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x96x56x56xf32>
    %expanded_342 = tensor.expand_shape %cst_285 [[0, 1, 2]] output_shape [96, 1, 1] : tensor<96xbf16> into tensor<96x1x1xbf16>
    %105 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%104, %expanded_342 : tensor<32x96x56x56xf32>, tensor<96x1x1xbf16>) outs(%92 : tensor<32x96x56x56xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x96x56x56xf32>
    %106 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%105 : tensor<32x96x56x56xf32>) outs(%95 : tensor<32x96x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x96x56x56xbf16>
    %107 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%106 : tensor<32x96x56x56xbf16>) outs(%92 : tensor<32x96x56x56xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x96x56x56xf32>
    %108 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%107 : tensor<32x96x56x56xf32>) outs(%92 : tensor<32x96x56x56xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x96x56x56xf32>
    %109 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%107, %108 : tensor<32x96x56x56xf32>, tensor<32x96x56x56xf32>) outs(%92 : tensor<32x96x56x56xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x96x56x56xf32>
    %110 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%109 : tensor<32x96x56x56xf32>) outs(%95 : tensor<32x96x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x96x56x56xbf16>
    %111 = tensor.empty() : tensor<32x96x1x1xbf16>
    %112 = linalg.fill ins(%cst : bf16) outs(%111 : tensor<32x96x1x1xbf16>) -> tensor<32x96x1x1xbf16>
    %113 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%110 : tensor<32x96x56x56xbf16>) outs(%112 : tensor<32x96x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x96x1x1xbf16>
    %114 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%113 : tensor<32x96x1x1xbf16>) outs(%111 : tensor<32x96x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_316 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x96x1x1xbf16>
    %115 = tensor.empty() : tensor<32x4x1x1xf32>
    %116 = tensor.empty() : tensor<4xf32>
    %117 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_283 : tensor<4xbf16>) outs(%116 : tensor<4xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<4xf32>
    %broadcasted_343 = linalg.broadcast ins(%117 : tensor<4xf32>) outs(%115 : tensor<32x4x1x1xf32>) dimensions = [0, 2, 3] 
    %118 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%114, %cst_284 : tensor<32x96x1x1xbf16>, tensor<4x96x1x1xbf16>) outs(%broadcasted_343 : tensor<32x4x1x1xf32>) -> tensor<32x4x1x1xf32>
    %119 = tensor.empty() : tensor<32x4x1x1xbf16>
    %120 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%118 : tensor<32x4x1x1xf32>) outs(%119 : tensor<32x4x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x4x1x1xbf16>
    %121 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%120 : tensor<32x4x1x1xbf16>) outs(%115 : tensor<32x4x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x4x1x1xf32>
    %122 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%121 : tensor<32x4x1x1xf32>) outs(%115 : tensor<32x4x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x4x1x1xf32>
    %123 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%121, %122 : tensor<32x4x1x1xf32>, tensor<32x4x1x1xf32>) outs(%115 : tensor<32x4x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x4x1x1xf32>
    %124 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%123 : tensor<32x4x1x1xf32>) outs(%119 : tensor<32x4x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x4x1x1xbf16>
    %125 = tensor.empty() : tensor<32x96x1x1xf32>
    %126 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_281 : tensor<96xbf16>) outs(%77 : tensor<96xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<96xf32>
    %broadcasted_344 = linalg.broadcast ins(%126 : tensor<96xf32>) outs(%125 : tensor<32x96x1x1xf32>) dimensions = [0, 2, 3] 
    %127 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%124, %cst_282 : tensor<32x4x1x1xbf16>, tensor<96x4x1x1xbf16>) outs(%broadcasted_344 : tensor<32x96x1x1xf32>) -> tensor<32x96x1x1xf32>
    %128 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%127 : tensor<32x96x1x1xf32>) outs(%111 : tensor<32x96x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x96x1x1xbf16>
    %129 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%128 : tensor<32x96x1x1xbf16>) outs(%111 : tensor<32x96x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x96x1x1xbf16>
    %130 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%110, %129 : tensor<32x96x56x56xbf16>, tensor<32x96x1x1xbf16>) outs(%95 : tensor<32x96x56x56xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x96x56x56xbf16>
    %131 = tensor.empty() : tensor<32x24x56x56xf32>
    %132 = linalg.fill ins(%cst_0 : f32) outs(%131 : tensor<32x24x56x56xf32>) -> tensor<32x24x56x56xf32>
    %133 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%130, %cst_280 : tensor<32x96x56x56xbf16>, tensor<24x96x1x1xbf16>) outs(%132 : tensor<32x24x56x56xf32>) -> tensor<32x24x56x56xf32>
    %134 = tensor.empty() : tensor<32x24x56x56xbf16>
    %135 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%133 : tensor<32x24x56x56xf32>) outs(%134 : tensor<32x24x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x24x56x56xbf16>
    %136 = tensor.empty() : tensor<24xf32>
    %137 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_279 : tensor<24xbf16>) outs(%136 : tensor<24xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<24xf32>
    %138 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_278 : tensor<24xbf16>) outs(%136 : tensor<24xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<24xf32>
    %139 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%138 : tensor<24xf32>) outs(%136 : tensor<24xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<24xf32>
    %140 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%139 : tensor<24xf32>) outs(%136 : tensor<24xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<24xf32>
    %141 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%140 : tensor<24xf32>) outs(%136 : tensor<24xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<24xf32>
    %expanded_345 = tensor.expand_shape %137 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xf32> into tensor<24x1x1xf32>
    %expanded_346 = tensor.expand_shape %141 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xf32> into tensor<24x1x1xf32>
    %142 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%135, %expanded_345 : tensor<32x24x56x56xbf16>, tensor<24x1x1xf32>) outs(%131 : tensor<32x24x56x56xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x24x56x56xf32>
    %143 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%142, %expanded_346 : tensor<32x24x56x56xf32>, tensor<24x1x1xf32>) outs(%131 : tensor<32x24x56x56xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x24x56x56xf32>
    %expanded_347 = tensor.expand_shape %cst_277 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xbf16> into tensor<24x1x1xbf16>
    %144 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%143, %expanded_347 : tensor<32x24x56x56xf32>, tensor<24x1x1xbf16>) outs(%131 : tensor<32x24x56x56xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x24x56x56xf32>
    %expanded_348 = tensor.expand_shape %cst_276 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xbf16> into tensor<24x1x1xbf16>
    %145 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%144, %expanded_348 : tensor<32x24x56x56xf32>, tensor<24x1x1xbf16>) outs(%131 : tensor<32x24x56x56xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x24x56x56xf32>
    %146 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%145 : tensor<32x24x56x56xf32>) outs(%134 : tensor<32x24x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x24x56x56xbf16>
    %147 = tensor.empty() : tensor<32x144x56x56xf32>
    %148 = linalg.fill ins(%cst_0 : f32) outs(%147 : tensor<32x144x56x56xf32>) -> tensor<32x144x56x56xf32>
    %149 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%146, %cst_275 : tensor<32x24x56x56xbf16>, tensor<144x24x1x1xbf16>) outs(%148 : tensor<32x144x56x56xf32>) -> tensor<32x144x56x56xf32>
    %150 = tensor.empty() : tensor<32x144x56x56xbf16>
    %151 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%149 : tensor<32x144x56x56xf32>) outs(%150 : tensor<32x144x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x56x56xbf16>
    %152 = tensor.empty() : tensor<144xf32>
    %153 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_274 : tensor<144xbf16>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<144xf32>
    %154 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_273 : tensor<144xbf16>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<144xf32>
    %155 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%154 : tensor<144xf32>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<144xf32>
    %156 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%155 : tensor<144xf32>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<144xf32>
    %157 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%156 : tensor<144xf32>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<144xf32>
    %expanded_349 = tensor.expand_shape %153 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %expanded_350 = tensor.expand_shape %157 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %158 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%151, %expanded_349 : tensor<32x144x56x56xbf16>, tensor<144x1x1xf32>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x144x56x56xf32>
    %159 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%158, %expanded_350 : tensor<32x144x56x56xf32>, tensor<144x1x1xf32>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x144x56x56xf32>
    %expanded_351 = tensor.expand_shape %cst_272 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xbf16> into tensor<144x1x1xbf16>
    %160 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%159, %expanded_351 : tensor<32x144x56x56xf32>, tensor<144x1x1xbf16>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x144x56x56xf32>
    %expanded_352 = tensor.expand_shape %cst_271 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xbf16> into tensor<144x1x1xbf16>
    %161 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%160, %expanded_352 : tensor<32x144x56x56xf32>, tensor<144x1x1xbf16>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x144x56x56xf32>
    %162 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%161 : tensor<32x144x56x56xf32>) outs(%150 : tensor<32x144x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x56x56xbf16>
    %163 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%162 : tensor<32x144x56x56xbf16>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x144x56x56xf32>
    %164 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%163 : tensor<32x144x56x56xf32>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x144x56x56xf32>
    %165 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%163, %164 : tensor<32x144x56x56xf32>, tensor<32x144x56x56xf32>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x144x56x56xf32>
    %166 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%165 : tensor<32x144x56x56xf32>) outs(%150 : tensor<32x144x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x56x56xbf16>
    %padded_353 = tensor.pad %166 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x144x56x56xbf16> to tensor<32x144x58x58xbf16>
    %collapsed_354 = tensor.collapse_shape %cst_270 [[0, 1], [2], [3]] : tensor<144x1x3x3xbf16> into tensor<144x3x3xbf16>
    %167 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_353, %collapsed_354 : tensor<32x144x58x58xbf16>, tensor<144x3x3xbf16>) outs(%148 : tensor<32x144x56x56xf32>) -> tensor<32x144x56x56xf32>
    %168 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%167 : tensor<32x144x56x56xf32>) outs(%150 : tensor<32x144x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x56x56xbf16>
    %169 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_269 : tensor<144xbf16>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<144xf32>
    %170 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_268 : tensor<144xbf16>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<144xf32>
    %171 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%170 : tensor<144xf32>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<144xf32>
    %172 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%171 : tensor<144xf32>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<144xf32>
    %173 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%172 : tensor<144xf32>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<144xf32>
    %expanded_355 = tensor.expand_shape %169 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %expanded_356 = tensor.expand_shape %173 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %174 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%168, %expanded_355 : tensor<32x144x56x56xbf16>, tensor<144x1x1xf32>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x144x56x56xf32>
    %175 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%174, %expanded_356 : tensor<32x144x56x56xf32>, tensor<144x1x1xf32>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x144x56x56xf32>
    %expanded_357 = tensor.expand_shape %cst_267 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xbf16> into tensor<144x1x1xbf16>
    %176 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%175, %expanded_357 : tensor<32x144x56x56xf32>, tensor<144x1x1xbf16>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x144x56x56xf32>
    %expanded_358 = tensor.expand_shape %cst_266 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xbf16> into tensor<144x1x1xbf16>
    %177 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%176, %expanded_358 : tensor<32x144x56x56xf32>, tensor<144x1x1xbf16>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x144x56x56xf32>
    %178 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%177 : tensor<32x144x56x56xf32>) outs(%150 : tensor<32x144x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x56x56xbf16>
    %179 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%178 : tensor<32x144x56x56xbf16>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x144x56x56xf32>
    %180 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%179 : tensor<32x144x56x56xf32>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x144x56x56xf32>
    %181 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%179, %180 : tensor<32x144x56x56xf32>, tensor<32x144x56x56xf32>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x144x56x56xf32>
    %182 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%181 : tensor<32x144x56x56xf32>) outs(%150 : tensor<32x144x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x56x56xbf16>
    %183 = tensor.empty() : tensor<32x144x1x1xbf16>
    %184 = linalg.fill ins(%cst : bf16) outs(%183 : tensor<32x144x1x1xbf16>) -> tensor<32x144x1x1xbf16>
    %185 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%182 : tensor<32x144x56x56xbf16>) outs(%184 : tensor<32x144x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x1x1xbf16>
    %186 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%185 : tensor<32x144x1x1xbf16>) outs(%183 : tensor<32x144x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_316 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x1x1xbf16>
    %187 = tensor.empty() : tensor<32x6x1x1xf32>
    %188 = tensor.empty() : tensor<6xf32>
    %189 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_264 : tensor<6xbf16>) outs(%188 : tensor<6xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<6xf32>
    %broadcasted_359 = linalg.broadcast ins(%189 : tensor<6xf32>) outs(%187 : tensor<32x6x1x1xf32>) dimensions = [0, 2, 3] 
    %190 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%186, %cst_265 : tensor<32x144x1x1xbf16>, tensor<6x144x1x1xbf16>) outs(%broadcasted_359 : tensor<32x6x1x1xf32>) -> tensor<32x6x1x1xf32>
    %191 = tensor.empty() : tensor<32x6x1x1xbf16>
    %192 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%190 : tensor<32x6x1x1xf32>) outs(%191 : tensor<32x6x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x6x1x1xbf16>
    %193 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%192 : tensor<32x6x1x1xbf16>) outs(%187 : tensor<32x6x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x6x1x1xf32>
    %194 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%193 : tensor<32x6x1x1xf32>) outs(%187 : tensor<32x6x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x6x1x1xf32>
    %195 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%193, %194 : tensor<32x6x1x1xf32>, tensor<32x6x1x1xf32>) outs(%187 : tensor<32x6x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x6x1x1xf32>
    %196 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%195 : tensor<32x6x1x1xf32>) outs(%191 : tensor<32x6x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x6x1x1xbf16>
    %197 = tensor.empty() : tensor<32x144x1x1xf32>
    %198 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_262 : tensor<144xbf16>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<144xf32>
    %broadcasted_360 = linalg.broadcast ins(%198 : tensor<144xf32>) outs(%197 : tensor<32x144x1x1xf32>) dimensions = [0, 2, 3] 
    %199 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%196, %cst_263 : tensor<32x6x1x1xbf16>, tensor<144x6x1x1xbf16>) outs(%broadcasted_360 : tensor<32x144x1x1xf32>) -> tensor<32x144x1x1xf32>
    %200 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%199 : tensor<32x144x1x1xf32>) outs(%183 : tensor<32x144x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x1x1xbf16>
    %201 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%200 : tensor<32x144x1x1xbf16>) outs(%183 : tensor<32x144x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x144x1x1xbf16>
    %202 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%182, %201 : tensor<32x144x56x56xbf16>, tensor<32x144x1x1xbf16>) outs(%150 : tensor<32x144x56x56xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x56x56xbf16>
    %203 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%202, %cst_261 : tensor<32x144x56x56xbf16>, tensor<24x144x1x1xbf16>) outs(%132 : tensor<32x24x56x56xf32>) -> tensor<32x24x56x56xf32>
    %204 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%203 : tensor<32x24x56x56xf32>) outs(%134 : tensor<32x24x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x24x56x56xbf16>
    %205 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_260 : tensor<24xbf16>) outs(%136 : tensor<24xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<24xf32>
    %206 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_259 : tensor<24xbf16>) outs(%136 : tensor<24xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<24xf32>
    %207 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%206 : tensor<24xf32>) outs(%136 : tensor<24xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<24xf32>
    %208 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%207 : tensor<24xf32>) outs(%136 : tensor<24xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<24xf32>
    %209 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%208 : tensor<24xf32>) outs(%136 : tensor<24xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<24xf32>
    %expanded_361 = tensor.expand_shape %205 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xf32> into tensor<24x1x1xf32>
    %expanded_362 = tensor.expand_shape %209 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xf32> into tensor<24x1x1xf32>
    %210 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%204, %expanded_361 : tensor<32x24x56x56xbf16>, tensor<24x1x1xf32>) outs(%131 : tensor<32x24x56x56xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x24x56x56xf32>
    %211 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%210, %expanded_362 : tensor<32x24x56x56xf32>, tensor<24x1x1xf32>) outs(%131 : tensor<32x24x56x56xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x24x56x56xf32>
    %expanded_363 = tensor.expand_shape %cst_258 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xbf16> into tensor<24x1x1xbf16>
    %212 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%211, %expanded_363 : tensor<32x24x56x56xf32>, tensor<24x1x1xbf16>) outs(%131 : tensor<32x24x56x56xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x24x56x56xf32>
    %expanded_364 = tensor.expand_shape %cst_257 [[0, 1, 2]] output_shape [24, 1, 1] : tensor<24xbf16> into tensor<24x1x1xbf16>
    %213 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%212, %expanded_364 : tensor<32x24x56x56xf32>, tensor<24x1x1xbf16>) outs(%131 : tensor<32x24x56x56xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x24x56x56xf32>
    %214 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%213 : tensor<32x24x56x56xf32>) outs(%134 : tensor<32x24x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x24x56x56xbf16>
    %215 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%214, %146 : tensor<32x24x56x56xbf16>, tensor<32x24x56x56xbf16>) outs(%134 : tensor<32x24x56x56xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.addf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x24x56x56xbf16>
    %216 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%215, %cst_256 : tensor<32x24x56x56xbf16>, tensor<144x24x1x1xbf16>) outs(%148 : tensor<32x144x56x56xf32>) -> tensor<32x144x56x56xf32>
    %217 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%216 : tensor<32x144x56x56xf32>) outs(%150 : tensor<32x144x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x56x56xbf16>
    %218 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_255 : tensor<144xbf16>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<144xf32>
    %219 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_254 : tensor<144xbf16>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<144xf32>
    %220 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%219 : tensor<144xf32>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<144xf32>
    %221 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%220 : tensor<144xf32>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<144xf32>
    %222 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%221 : tensor<144xf32>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<144xf32>
    %expanded_365 = tensor.expand_shape %218 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %expanded_366 = tensor.expand_shape %222 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %223 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%217, %expanded_365 : tensor<32x144x56x56xbf16>, tensor<144x1x1xf32>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x144x56x56xf32>
    %224 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%223, %expanded_366 : tensor<32x144x56x56xf32>, tensor<144x1x1xf32>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x144x56x56xf32>
    %expanded_367 = tensor.expand_shape %cst_253 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xbf16> into tensor<144x1x1xbf16>
    %225 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%224, %expanded_367 : tensor<32x144x56x56xf32>, tensor<144x1x1xbf16>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x144x56x56xf32>
    %expanded_368 = tensor.expand_shape %cst_252 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xbf16> into tensor<144x1x1xbf16>
    %226 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%225, %expanded_368 : tensor<32x144x56x56xf32>, tensor<144x1x1xbf16>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x144x56x56xf32>
    %227 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%226 : tensor<32x144x56x56xf32>) outs(%150 : tensor<32x144x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x56x56xbf16>
    %228 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%227 : tensor<32x144x56x56xbf16>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x144x56x56xf32>
    %229 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%228 : tensor<32x144x56x56xf32>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x144x56x56xf32>
    %230 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%228, %229 : tensor<32x144x56x56xf32>, tensor<32x144x56x56xf32>) outs(%147 : tensor<32x144x56x56xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x144x56x56xf32>
    %231 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%230 : tensor<32x144x56x56xf32>) outs(%150 : tensor<32x144x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x56x56xbf16>
    %padded_369 = tensor.pad %231 low[0, 0, 1, 1] high[0, 0, 2, 2] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x144x56x56xbf16> to tensor<32x144x59x59xbf16>
    %232 = tensor.empty() : tensor<32x144x28x28xf32>
    %233 = linalg.fill ins(%cst_0 : f32) outs(%232 : tensor<32x144x28x28xf32>) -> tensor<32x144x28x28xf32>
    %collapsed_370 = tensor.collapse_shape %cst_251 [[0, 1], [2], [3]] : tensor<144x1x5x5xbf16> into tensor<144x5x5xbf16>
    %234 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_369, %collapsed_370 : tensor<32x144x59x59xbf16>, tensor<144x5x5xbf16>) outs(%233 : tensor<32x144x28x28xf32>) -> tensor<32x144x28x28xf32>
    %235 = tensor.empty() : tensor<32x144x28x28xbf16>
    %236 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%234 : tensor<32x144x28x28xf32>) outs(%235 : tensor<32x144x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x28x28xbf16>
    %237 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_250 : tensor<144xbf16>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<144xf32>
    %238 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_249 : tensor<144xbf16>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<144xf32>
    %239 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%238 : tensor<144xf32>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<144xf32>
    %240 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%239 : tensor<144xf32>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<144xf32>
    %241 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%240 : tensor<144xf32>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<144xf32>
    %expanded_371 = tensor.expand_shape %237 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %expanded_372 = tensor.expand_shape %241 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xf32> into tensor<144x1x1xf32>
    %242 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%236, %expanded_371 : tensor<32x144x28x28xbf16>, tensor<144x1x1xf32>) outs(%232 : tensor<32x144x28x28xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x144x28x28xf32>
    %243 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%242, %expanded_372 : tensor<32x144x28x28xf32>, tensor<144x1x1xf32>) outs(%232 : tensor<32x144x28x28xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x144x28x28xf32>
    %expanded_373 = tensor.expand_shape %cst_248 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xbf16> into tensor<144x1x1xbf16>
    %244 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%243, %expanded_373 : tensor<32x144x28x28xf32>, tensor<144x1x1xbf16>) outs(%232 : tensor<32x144x28x28xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x144x28x28xf32>
    %expanded_374 = tensor.expand_shape %cst_247 [[0, 1, 2]] output_shape [144, 1, 1] : tensor<144xbf16> into tensor<144x1x1xbf16>
    %245 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%244, %expanded_374 : tensor<32x144x28x28xf32>, tensor<144x1x1xbf16>) outs(%232 : tensor<32x144x28x28xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x144x28x28xf32>
    %246 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%245 : tensor<32x144x28x28xf32>) outs(%235 : tensor<32x144x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x28x28xbf16>
    %247 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%246 : tensor<32x144x28x28xbf16>) outs(%232 : tensor<32x144x28x28xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x144x28x28xf32>
    %248 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%247 : tensor<32x144x28x28xf32>) outs(%232 : tensor<32x144x28x28xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x144x28x28xf32>
    %249 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%247, %248 : tensor<32x144x28x28xf32>, tensor<32x144x28x28xf32>) outs(%232 : tensor<32x144x28x28xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x144x28x28xf32>
    %250 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%249 : tensor<32x144x28x28xf32>) outs(%235 : tensor<32x144x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x28x28xbf16>
    %251 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%250 : tensor<32x144x28x28xbf16>) outs(%184 : tensor<32x144x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x1x1xbf16>
    %252 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%251 : tensor<32x144x1x1xbf16>) outs(%183 : tensor<32x144x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_317 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x1x1xbf16>
    %253 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_245 : tensor<6xbf16>) outs(%188 : tensor<6xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<6xf32>
    %broadcasted_375 = linalg.broadcast ins(%253 : tensor<6xf32>) outs(%187 : tensor<32x6x1x1xf32>) dimensions = [0, 2, 3] 
    %254 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%252, %cst_246 : tensor<32x144x1x1xbf16>, tensor<6x144x1x1xbf16>) outs(%broadcasted_375 : tensor<32x6x1x1xf32>) -> tensor<32x6x1x1xf32>
    %255 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%254 : tensor<32x6x1x1xf32>) outs(%191 : tensor<32x6x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x6x1x1xbf16>
    %256 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%255 : tensor<32x6x1x1xbf16>) outs(%187 : tensor<32x6x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x6x1x1xf32>
    %257 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%256 : tensor<32x6x1x1xf32>) outs(%187 : tensor<32x6x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x6x1x1xf32>
    %258 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%256, %257 : tensor<32x6x1x1xf32>, tensor<32x6x1x1xf32>) outs(%187 : tensor<32x6x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x6x1x1xf32>
    %259 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%258 : tensor<32x6x1x1xf32>) outs(%191 : tensor<32x6x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x6x1x1xbf16>
    %260 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_243 : tensor<144xbf16>) outs(%152 : tensor<144xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<144xf32>
    %broadcasted_376 = linalg.broadcast ins(%260 : tensor<144xf32>) outs(%197 : tensor<32x144x1x1xf32>) dimensions = [0, 2, 3] 
    %261 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%259, %cst_244 : tensor<32x6x1x1xbf16>, tensor<144x6x1x1xbf16>) outs(%broadcasted_376 : tensor<32x144x1x1xf32>) -> tensor<32x144x1x1xf32>
    %262 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%261 : tensor<32x144x1x1xf32>) outs(%183 : tensor<32x144x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x1x1xbf16>
    %263 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%262 : tensor<32x144x1x1xbf16>) outs(%183 : tensor<32x144x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x144x1x1xbf16>
    %264 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%250, %263 : tensor<32x144x28x28xbf16>, tensor<32x144x1x1xbf16>) outs(%235 : tensor<32x144x28x28xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x144x28x28xbf16>
    %265 = tensor.empty() : tensor<32x40x28x28xf32>
    %266 = linalg.fill ins(%cst_0 : f32) outs(%265 : tensor<32x40x28x28xf32>) -> tensor<32x40x28x28xf32>
    %267 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%264, %cst_242 : tensor<32x144x28x28xbf16>, tensor<40x144x1x1xbf16>) outs(%266 : tensor<32x40x28x28xf32>) -> tensor<32x40x28x28xf32>
    %268 = tensor.empty() : tensor<32x40x28x28xbf16>
    %269 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%267 : tensor<32x40x28x28xf32>) outs(%268 : tensor<32x40x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x40x28x28xbf16>
    %270 = tensor.empty() : tensor<40xf32>
    %271 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_241 : tensor<40xbf16>) outs(%270 : tensor<40xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<40xf32>
    %272 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_240 : tensor<40xbf16>) outs(%270 : tensor<40xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<40xf32>
    %273 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%272 : tensor<40xf32>) outs(%270 : tensor<40xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<40xf32>
    %274 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%273 : tensor<40xf32>) outs(%270 : tensor<40xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<40xf32>
    %275 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%274 : tensor<40xf32>) outs(%270 : tensor<40xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<40xf32>
    %expanded_377 = tensor.expand_shape %271 [[0, 1, 2]] output_shape [40, 1, 1] : tensor<40xf32> into tensor<40x1x1xf32>
    %expanded_378 = tensor.expand_shape %275 [[0, 1, 2]] output_shape [40, 1, 1] : tensor<40xf32> into tensor<40x1x1xf32>
    %276 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%269, %expanded_377 : tensor<32x40x28x28xbf16>, tensor<40x1x1xf32>) outs(%265 : tensor<32x40x28x28xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x40x28x28xf32>
    %277 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%276, %expanded_378 : tensor<32x40x28x28xf32>, tensor<40x1x1xf32>) outs(%265 : tensor<32x40x28x28xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x40x28x28xf32>
    %expanded_379 = tensor.expand_shape %cst_239 [[0, 1, 2]] output_shape [40, 1, 1] : tensor<40xbf16> into tensor<40x1x1xbf16>
    %278 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%277, %expanded_379 : tensor<32x40x28x28xf32>, tensor<40x1x1xbf16>) outs(%265 : tensor<32x40x28x28xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x40x28x28xf32>
    %expanded_380 = tensor.expand_shape %cst_238 [[0, 1, 2]] output_shape [40, 1, 1] : tensor<40xbf16> into tensor<40x1x1xbf16>
    %279 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%278, %expanded_380 : tensor<32x40x28x28xf32>, tensor<40x1x1xbf16>) outs(%265 : tensor<32x40x28x28xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x40x28x28xf32>
    %280 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%279 : tensor<32x40x28x28xf32>) outs(%268 : tensor<32x40x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x40x28x28xbf16>
    %281 = tensor.empty() : tensor<32x240x28x28xf32>
    %282 = linalg.fill ins(%cst_0 : f32) outs(%281 : tensor<32x240x28x28xf32>) -> tensor<32x240x28x28xf32>
    %283 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%280, %cst_237 : tensor<32x40x28x28xbf16>, tensor<240x40x1x1xbf16>) outs(%282 : tensor<32x240x28x28xf32>) -> tensor<32x240x28x28xf32>
    %284 = tensor.empty() : tensor<32x240x28x28xbf16>
    %285 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%283 : tensor<32x240x28x28xf32>) outs(%284 : tensor<32x240x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x28x28xbf16>
    %286 = tensor.empty() : tensor<240xf32>
    %287 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_236 : tensor<240xbf16>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<240xf32>
    %288 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_235 : tensor<240xbf16>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<240xf32>
    %289 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%288 : tensor<240xf32>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<240xf32>
    %290 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%289 : tensor<240xf32>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<240xf32>
    %291 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%290 : tensor<240xf32>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<240xf32>
    %expanded_381 = tensor.expand_shape %287 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xf32> into tensor<240x1x1xf32>
    %expanded_382 = tensor.expand_shape %291 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xf32> into tensor<240x1x1xf32>
    %292 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%285, %expanded_381 : tensor<32x240x28x28xbf16>, tensor<240x1x1xf32>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x240x28x28xf32>
    %293 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%292, %expanded_382 : tensor<32x240x28x28xf32>, tensor<240x1x1xf32>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x240x28x28xf32>
    %expanded_383 = tensor.expand_shape %cst_234 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xbf16> into tensor<240x1x1xbf16>
    %294 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%293, %expanded_383 : tensor<32x240x28x28xf32>, tensor<240x1x1xbf16>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x240x28x28xf32>
    %expanded_384 = tensor.expand_shape %cst_233 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xbf16> into tensor<240x1x1xbf16>
    %295 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%294, %expanded_384 : tensor<32x240x28x28xf32>, tensor<240x1x1xbf16>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x240x28x28xf32>
    %296 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%295 : tensor<32x240x28x28xf32>) outs(%284 : tensor<32x240x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x28x28xbf16>
    %297 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%296 : tensor<32x240x28x28xbf16>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x240x28x28xf32>
    %298 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%297 : tensor<32x240x28x28xf32>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x240x28x28xf32>
    %299 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%297, %298 : tensor<32x240x28x28xf32>, tensor<32x240x28x28xf32>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x240x28x28xf32>
    %300 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%299 : tensor<32x240x28x28xf32>) outs(%284 : tensor<32x240x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x28x28xbf16>
    %padded_385 = tensor.pad %300 low[0, 0, 2, 2] high[0, 0, 2, 2] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x240x28x28xbf16> to tensor<32x240x32x32xbf16>
    %collapsed_386 = tensor.collapse_shape %cst_232 [[0, 1], [2], [3]] : tensor<240x1x5x5xbf16> into tensor<240x5x5xbf16>
    %301 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_385, %collapsed_386 : tensor<32x240x32x32xbf16>, tensor<240x5x5xbf16>) outs(%282 : tensor<32x240x28x28xf32>) -> tensor<32x240x28x28xf32>
    %302 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%301 : tensor<32x240x28x28xf32>) outs(%284 : tensor<32x240x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x28x28xbf16>
    %303 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_231 : tensor<240xbf16>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<240xf32>
    %304 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_230 : tensor<240xbf16>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<240xf32>
    %305 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%304 : tensor<240xf32>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<240xf32>
    %306 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%305 : tensor<240xf32>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<240xf32>
    %307 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%306 : tensor<240xf32>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<240xf32>
    %expanded_387 = tensor.expand_shape %303 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xf32> into tensor<240x1x1xf32>
    %expanded_388 = tensor.expand_shape %307 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xf32> into tensor<240x1x1xf32>
    %308 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%302, %expanded_387 : tensor<32x240x28x28xbf16>, tensor<240x1x1xf32>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x240x28x28xf32>
    %309 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%308, %expanded_388 : tensor<32x240x28x28xf32>, tensor<240x1x1xf32>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x240x28x28xf32>
    %expanded_389 = tensor.expand_shape %cst_229 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xbf16> into tensor<240x1x1xbf16>
    %310 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%309, %expanded_389 : tensor<32x240x28x28xf32>, tensor<240x1x1xbf16>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x240x28x28xf32>
    %expanded_390 = tensor.expand_shape %cst_228 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xbf16> into tensor<240x1x1xbf16>
    %311 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%310, %expanded_390 : tensor<32x240x28x28xf32>, tensor<240x1x1xbf16>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x240x28x28xf32>
    %312 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%311 : tensor<32x240x28x28xf32>) outs(%284 : tensor<32x240x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x28x28xbf16>
    %313 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%312 : tensor<32x240x28x28xbf16>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x240x28x28xf32>
    %314 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%313 : tensor<32x240x28x28xf32>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x240x28x28xf32>
    %315 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%313, %314 : tensor<32x240x28x28xf32>, tensor<32x240x28x28xf32>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x240x28x28xf32>
    %316 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%315 : tensor<32x240x28x28xf32>) outs(%284 : tensor<32x240x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x28x28xbf16>
    %317 = tensor.empty() : tensor<32x240x1x1xbf16>
    %318 = linalg.fill ins(%cst : bf16) outs(%317 : tensor<32x240x1x1xbf16>) -> tensor<32x240x1x1xbf16>
    %319 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%316 : tensor<32x240x28x28xbf16>) outs(%318 : tensor<32x240x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x1x1xbf16>
    %320 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%319 : tensor<32x240x1x1xbf16>) outs(%317 : tensor<32x240x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_317 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x1x1xbf16>
    %321 = tensor.empty() : tensor<32x10x1x1xf32>
    %322 = tensor.empty() : tensor<10xf32>
    %323 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_226 : tensor<10xbf16>) outs(%322 : tensor<10xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<10xf32>
    %broadcasted_391 = linalg.broadcast ins(%323 : tensor<10xf32>) outs(%321 : tensor<32x10x1x1xf32>) dimensions = [0, 2, 3] 
    %324 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%320, %cst_227 : tensor<32x240x1x1xbf16>, tensor<10x240x1x1xbf16>) outs(%broadcasted_391 : tensor<32x10x1x1xf32>) -> tensor<32x10x1x1xf32>
    %325 = tensor.empty() : tensor<32x10x1x1xbf16>
    %326 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%324 : tensor<32x10x1x1xf32>) outs(%325 : tensor<32x10x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x10x1x1xbf16>
    %327 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%326 : tensor<32x10x1x1xbf16>) outs(%321 : tensor<32x10x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x10x1x1xf32>
    %328 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%327 : tensor<32x10x1x1xf32>) outs(%321 : tensor<32x10x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x10x1x1xf32>
    %329 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%327, %328 : tensor<32x10x1x1xf32>, tensor<32x10x1x1xf32>) outs(%321 : tensor<32x10x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x10x1x1xf32>
    %330 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%329 : tensor<32x10x1x1xf32>) outs(%325 : tensor<32x10x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x10x1x1xbf16>
    %331 = tensor.empty() : tensor<32x240x1x1xf32>
    %332 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_224 : tensor<240xbf16>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<240xf32>
    %broadcasted_392 = linalg.broadcast ins(%332 : tensor<240xf32>) outs(%331 : tensor<32x240x1x1xf32>) dimensions = [0, 2, 3] 
    %333 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%330, %cst_225 : tensor<32x10x1x1xbf16>, tensor<240x10x1x1xbf16>) outs(%broadcasted_392 : tensor<32x240x1x1xf32>) -> tensor<32x240x1x1xf32>
    %334 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%333 : tensor<32x240x1x1xf32>) outs(%317 : tensor<32x240x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x1x1xbf16>
    %335 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%334 : tensor<32x240x1x1xbf16>) outs(%317 : tensor<32x240x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x240x1x1xbf16>
    %336 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%316, %335 : tensor<32x240x28x28xbf16>, tensor<32x240x1x1xbf16>) outs(%284 : tensor<32x240x28x28xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x28x28xbf16>
    %337 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%336, %cst_223 : tensor<32x240x28x28xbf16>, tensor<40x240x1x1xbf16>) outs(%266 : tensor<32x40x28x28xf32>) -> tensor<32x40x28x28xf32>
    %338 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%337 : tensor<32x40x28x28xf32>) outs(%268 : tensor<32x40x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x40x28x28xbf16>
    %339 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_222 : tensor<40xbf16>) outs(%270 : tensor<40xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<40xf32>
    %340 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_221 : tensor<40xbf16>) outs(%270 : tensor<40xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<40xf32>
    %341 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%340 : tensor<40xf32>) outs(%270 : tensor<40xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<40xf32>
    %342 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%341 : tensor<40xf32>) outs(%270 : tensor<40xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<40xf32>
    %343 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%342 : tensor<40xf32>) outs(%270 : tensor<40xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<40xf32>
    %expanded_393 = tensor.expand_shape %339 [[0, 1, 2]] output_shape [40, 1, 1] : tensor<40xf32> into tensor<40x1x1xf32>
    %expanded_394 = tensor.expand_shape %343 [[0, 1, 2]] output_shape [40, 1, 1] : tensor<40xf32> into tensor<40x1x1xf32>
    %344 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%338, %expanded_393 : tensor<32x40x28x28xbf16>, tensor<40x1x1xf32>) outs(%265 : tensor<32x40x28x28xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x40x28x28xf32>
    %345 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%344, %expanded_394 : tensor<32x40x28x28xf32>, tensor<40x1x1xf32>) outs(%265 : tensor<32x40x28x28xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x40x28x28xf32>
    %expanded_395 = tensor.expand_shape %cst_220 [[0, 1, 2]] output_shape [40, 1, 1] : tensor<40xbf16> into tensor<40x1x1xbf16>
    %346 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%345, %expanded_395 : tensor<32x40x28x28xf32>, tensor<40x1x1xbf16>) outs(%265 : tensor<32x40x28x28xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x40x28x28xf32>
    %expanded_396 = tensor.expand_shape %cst_219 [[0, 1, 2]] output_shape [40, 1, 1] : tensor<40xbf16> into tensor<40x1x1xbf16>
    %347 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%346, %expanded_396 : tensor<32x40x28x28xf32>, tensor<40x1x1xbf16>) outs(%265 : tensor<32x40x28x28xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x40x28x28xf32>
    %348 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%347 : tensor<32x40x28x28xf32>) outs(%268 : tensor<32x40x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x40x28x28xbf16>
    %349 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%348, %280 : tensor<32x40x28x28xbf16>, tensor<32x40x28x28xbf16>) outs(%268 : tensor<32x40x28x28xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.addf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x40x28x28xbf16>
    %350 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%349, %cst_218 : tensor<32x40x28x28xbf16>, tensor<240x40x1x1xbf16>) outs(%282 : tensor<32x240x28x28xf32>) -> tensor<32x240x28x28xf32>
    %351 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%350 : tensor<32x240x28x28xf32>) outs(%284 : tensor<32x240x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x28x28xbf16>
    %352 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_217 : tensor<240xbf16>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<240xf32>
    %353 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_216 : tensor<240xbf16>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<240xf32>
    %354 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%353 : tensor<240xf32>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<240xf32>
    %355 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%354 : tensor<240xf32>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<240xf32>
    %356 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%355 : tensor<240xf32>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<240xf32>
    %expanded_397 = tensor.expand_shape %352 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xf32> into tensor<240x1x1xf32>
    %expanded_398 = tensor.expand_shape %356 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xf32> into tensor<240x1x1xf32>
    %357 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%351, %expanded_397 : tensor<32x240x28x28xbf16>, tensor<240x1x1xf32>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x240x28x28xf32>
    %358 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%357, %expanded_398 : tensor<32x240x28x28xf32>, tensor<240x1x1xf32>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x240x28x28xf32>
    %expanded_399 = tensor.expand_shape %cst_215 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xbf16> into tensor<240x1x1xbf16>
    %359 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%358, %expanded_399 : tensor<32x240x28x28xf32>, tensor<240x1x1xbf16>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x240x28x28xf32>
    %expanded_400 = tensor.expand_shape %cst_214 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xbf16> into tensor<240x1x1xbf16>
    %360 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%359, %expanded_400 : tensor<32x240x28x28xf32>, tensor<240x1x1xbf16>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x240x28x28xf32>
    %361 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%360 : tensor<32x240x28x28xf32>) outs(%284 : tensor<32x240x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x28x28xbf16>
    %362 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%361 : tensor<32x240x28x28xbf16>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x240x28x28xf32>
    %363 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%362 : tensor<32x240x28x28xf32>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x240x28x28xf32>
    %364 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%362, %363 : tensor<32x240x28x28xf32>, tensor<32x240x28x28xf32>) outs(%281 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x240x28x28xf32>
    %365 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%364 : tensor<32x240x28x28xf32>) outs(%284 : tensor<32x240x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x28x28xbf16>
    %padded_401 = tensor.pad %365 low[0, 0, 0, 0] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x240x28x28xbf16> to tensor<32x240x29x29xbf16>
    %366 = tensor.empty() : tensor<32x240x14x14xf32>
    %367 = linalg.fill ins(%cst_0 : f32) outs(%366 : tensor<32x240x14x14xf32>) -> tensor<32x240x14x14xf32>
    %collapsed_402 = tensor.collapse_shape %cst_213 [[0, 1], [2], [3]] : tensor<240x1x3x3xbf16> into tensor<240x3x3xbf16>
    %368 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_401, %collapsed_402 : tensor<32x240x29x29xbf16>, tensor<240x3x3xbf16>) outs(%367 : tensor<32x240x14x14xf32>) -> tensor<32x240x14x14xf32>
    %369 = tensor.empty() : tensor<32x240x14x14xbf16>
    %370 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%368 : tensor<32x240x14x14xf32>) outs(%369 : tensor<32x240x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x14x14xbf16>
    %371 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_212 : tensor<240xbf16>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<240xf32>
    %372 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_211 : tensor<240xbf16>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<240xf32>
    %373 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%372 : tensor<240xf32>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<240xf32>
    %374 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%373 : tensor<240xf32>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<240xf32>
    %375 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%374 : tensor<240xf32>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<240xf32>
    %expanded_403 = tensor.expand_shape %371 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xf32> into tensor<240x1x1xf32>
    %expanded_404 = tensor.expand_shape %375 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xf32> into tensor<240x1x1xf32>
    %376 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%370, %expanded_403 : tensor<32x240x14x14xbf16>, tensor<240x1x1xf32>) outs(%366 : tensor<32x240x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x240x14x14xf32>
    %377 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%376, %expanded_404 : tensor<32x240x14x14xf32>, tensor<240x1x1xf32>) outs(%366 : tensor<32x240x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x240x14x14xf32>
    %expanded_405 = tensor.expand_shape %cst_210 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xbf16> into tensor<240x1x1xbf16>
    %378 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%377, %expanded_405 : tensor<32x240x14x14xf32>, tensor<240x1x1xbf16>) outs(%366 : tensor<32x240x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x240x14x14xf32>
    %expanded_406 = tensor.expand_shape %cst_209 [[0, 1, 2]] output_shape [240, 1, 1] : tensor<240xbf16> into tensor<240x1x1xbf16>
    %379 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%378, %expanded_406 : tensor<32x240x14x14xf32>, tensor<240x1x1xbf16>) outs(%366 : tensor<32x240x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x240x14x14xf32>
    %380 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%379 : tensor<32x240x14x14xf32>) outs(%369 : tensor<32x240x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x14x14xbf16>
    %381 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%380 : tensor<32x240x14x14xbf16>) outs(%366 : tensor<32x240x14x14xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x240x14x14xf32>
    %382 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%381 : tensor<32x240x14x14xf32>) outs(%366 : tensor<32x240x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x240x14x14xf32>
    %383 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%381, %382 : tensor<32x240x14x14xf32>, tensor<32x240x14x14xf32>) outs(%366 : tensor<32x240x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x240x14x14xf32>
    %384 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%383 : tensor<32x240x14x14xf32>) outs(%369 : tensor<32x240x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x14x14xbf16>
    %385 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%384 : tensor<32x240x14x14xbf16>) outs(%318 : tensor<32x240x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x1x1xbf16>
    %386 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%385 : tensor<32x240x1x1xbf16>) outs(%317 : tensor<32x240x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_318 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x1x1xbf16>
    %387 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_207 : tensor<10xbf16>) outs(%322 : tensor<10xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<10xf32>
    %broadcasted_407 = linalg.broadcast ins(%387 : tensor<10xf32>) outs(%321 : tensor<32x10x1x1xf32>) dimensions = [0, 2, 3] 
    %388 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%386, %cst_208 : tensor<32x240x1x1xbf16>, tensor<10x240x1x1xbf16>) outs(%broadcasted_407 : tensor<32x10x1x1xf32>) -> tensor<32x10x1x1xf32>
    %389 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%388 : tensor<32x10x1x1xf32>) outs(%325 : tensor<32x10x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x10x1x1xbf16>
    %390 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%389 : tensor<32x10x1x1xbf16>) outs(%321 : tensor<32x10x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x10x1x1xf32>
    %391 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%390 : tensor<32x10x1x1xf32>) outs(%321 : tensor<32x10x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x10x1x1xf32>
    %392 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%390, %391 : tensor<32x10x1x1xf32>, tensor<32x10x1x1xf32>) outs(%321 : tensor<32x10x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x10x1x1xf32>
    %393 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%392 : tensor<32x10x1x1xf32>) outs(%325 : tensor<32x10x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x10x1x1xbf16>
    %394 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_205 : tensor<240xbf16>) outs(%286 : tensor<240xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<240xf32>
    %broadcasted_408 = linalg.broadcast ins(%394 : tensor<240xf32>) outs(%331 : tensor<32x240x1x1xf32>) dimensions = [0, 2, 3] 
    %395 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%393, %cst_206 : tensor<32x10x1x1xbf16>, tensor<240x10x1x1xbf16>) outs(%broadcasted_408 : tensor<32x240x1x1xf32>) -> tensor<32x240x1x1xf32>
    %396 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%395 : tensor<32x240x1x1xf32>) outs(%317 : tensor<32x240x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x1x1xbf16>
    %397 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%396 : tensor<32x240x1x1xbf16>) outs(%317 : tensor<32x240x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x240x1x1xbf16>
    %398 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%384, %397 : tensor<32x240x14x14xbf16>, tensor<32x240x1x1xbf16>) outs(%369 : tensor<32x240x14x14xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x240x14x14xbf16>
    %399 = tensor.empty() : tensor<32x80x14x14xf32>
    %400 = linalg.fill ins(%cst_0 : f32) outs(%399 : tensor<32x80x14x14xf32>) -> tensor<32x80x14x14xf32>
    %401 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%398, %cst_204 : tensor<32x240x14x14xbf16>, tensor<80x240x1x1xbf16>) outs(%400 : tensor<32x80x14x14xf32>) -> tensor<32x80x14x14xf32>
    %402 = tensor.empty() : tensor<32x80x14x14xbf16>
    %403 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%401 : tensor<32x80x14x14xf32>) outs(%402 : tensor<32x80x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x80x14x14xbf16>
    %404 = tensor.empty() : tensor<80xf32>
    %405 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_203 : tensor<80xbf16>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<80xf32>
    %406 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_202 : tensor<80xbf16>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<80xf32>
    %407 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%406 : tensor<80xf32>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<80xf32>
    %408 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%407 : tensor<80xf32>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<80xf32>
    %409 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%408 : tensor<80xf32>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<80xf32>
    %expanded_409 = tensor.expand_shape %405 [[0, 1, 2]] output_shape [80, 1, 1] : tensor<80xf32> into tensor<80x1x1xf32>
    %expanded_410 = tensor.expand_shape %409 [[0, 1, 2]] output_shape [80, 1, 1] : tensor<80xf32> into tensor<80x1x1xf32>
    %410 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%403, %expanded_409 : tensor<32x80x14x14xbf16>, tensor<80x1x1xf32>) outs(%399 : tensor<32x80x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x80x14x14xf32>
    %411 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%410, %expanded_410 : tensor<32x80x14x14xf32>, tensor<80x1x1xf32>) outs(%399 : tensor<32x80x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x80x14x14xf32>
    %expanded_411 = tensor.expand_shape %cst_201 [[0, 1, 2]] output_shape [80, 1, 1] : tensor<80xbf16> into tensor<80x1x1xbf16>
    %412 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%411, %expanded_411 : tensor<32x80x14x14xf32>, tensor<80x1x1xbf16>) outs(%399 : tensor<32x80x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x80x14x14xf32>
    %expanded_412 = tensor.expand_shape %cst_200 [[0, 1, 2]] output_shape [80, 1, 1] : tensor<80xbf16> into tensor<80x1x1xbf16>
    %413 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%412, %expanded_412 : tensor<32x80x14x14xf32>, tensor<80x1x1xbf16>) outs(%399 : tensor<32x80x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x80x14x14xf32>
    %414 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%413 : tensor<32x80x14x14xf32>) outs(%402 : tensor<32x80x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x80x14x14xbf16>
    %415 = tensor.empty() : tensor<32x480x14x14xf32>
    %416 = linalg.fill ins(%cst_0 : f32) outs(%415 : tensor<32x480x14x14xf32>) -> tensor<32x480x14x14xf32>
    %417 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%414, %cst_199 : tensor<32x80x14x14xbf16>, tensor<480x80x1x1xbf16>) outs(%416 : tensor<32x480x14x14xf32>) -> tensor<32x480x14x14xf32>
    %418 = tensor.empty() : tensor<32x480x14x14xbf16>
    %419 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%417 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %420 = tensor.empty() : tensor<480xf32>
    %421 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_198 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %422 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_197 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %423 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%422 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<480xf32>
    %424 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%423 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %425 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%424 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<480xf32>
    %expanded_413 = tensor.expand_shape %421 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xf32> into tensor<480x1x1xf32>
    %expanded_414 = tensor.expand_shape %425 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xf32> into tensor<480x1x1xf32>
    %426 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%419, %expanded_413 : tensor<32x480x14x14xbf16>, tensor<480x1x1xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %427 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%426, %expanded_414 : tensor<32x480x14x14xf32>, tensor<480x1x1xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %expanded_415 = tensor.expand_shape %cst_196 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xbf16> into tensor<480x1x1xbf16>
    %428 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%427, %expanded_415 : tensor<32x480x14x14xf32>, tensor<480x1x1xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %expanded_416 = tensor.expand_shape %cst_195 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xbf16> into tensor<480x1x1xbf16>
    %429 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%428, %expanded_416 : tensor<32x480x14x14xf32>, tensor<480x1x1xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %430 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%429 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %431 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%430 : tensor<32x480x14x14xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %432 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%431 : tensor<32x480x14x14xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x480x14x14xf32>
    %433 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%431, %432 : tensor<32x480x14x14xf32>, tensor<32x480x14x14xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %434 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%433 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %padded_417 = tensor.pad %434 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x480x14x14xbf16> to tensor<32x480x16x16xbf16>
    %collapsed_418 = tensor.collapse_shape %cst_194 [[0, 1], [2], [3]] : tensor<480x1x3x3xbf16> into tensor<480x3x3xbf16>
    %435 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_417, %collapsed_418 : tensor<32x480x16x16xbf16>, tensor<480x3x3xbf16>) outs(%416 : tensor<32x480x14x14xf32>) -> tensor<32x480x14x14xf32>
    %436 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%435 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %437 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_193 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %438 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_192 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %439 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%438 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<480xf32>
    %440 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%439 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %441 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%440 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<480xf32>
    %expanded_419 = tensor.expand_shape %437 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xf32> into tensor<480x1x1xf32>
    %expanded_420 = tensor.expand_shape %441 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xf32> into tensor<480x1x1xf32>
    %442 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%436, %expanded_419 : tensor<32x480x14x14xbf16>, tensor<480x1x1xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %443 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%442, %expanded_420 : tensor<32x480x14x14xf32>, tensor<480x1x1xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %expanded_421 = tensor.expand_shape %cst_191 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xbf16> into tensor<480x1x1xbf16>
    %444 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%443, %expanded_421 : tensor<32x480x14x14xf32>, tensor<480x1x1xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %expanded_422 = tensor.expand_shape %cst_190 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xbf16> into tensor<480x1x1xbf16>
    %445 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%444, %expanded_422 : tensor<32x480x14x14xf32>, tensor<480x1x1xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %446 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%445 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %447 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%446 : tensor<32x480x14x14xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %448 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%447 : tensor<32x480x14x14xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x480x14x14xf32>
    %449 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%447, %448 : tensor<32x480x14x14xf32>, tensor<32x480x14x14xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %450 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%449 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %451 = tensor.empty() : tensor<32x480x1x1xbf16>
    %452 = linalg.fill ins(%cst : bf16) outs(%451 : tensor<32x480x1x1xbf16>) -> tensor<32x480x1x1xbf16>
    %453 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%450 : tensor<32x480x14x14xbf16>) outs(%452 : tensor<32x480x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x1x1xbf16>
    %454 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%453 : tensor<32x480x1x1xbf16>) outs(%451 : tensor<32x480x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_318 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x1x1xbf16>
    %455 = tensor.empty() : tensor<32x20x1x1xf32>
    %456 = tensor.empty() : tensor<20xf32>
    %457 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_188 : tensor<20xbf16>) outs(%456 : tensor<20xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<20xf32>
    %broadcasted_423 = linalg.broadcast ins(%457 : tensor<20xf32>) outs(%455 : tensor<32x20x1x1xf32>) dimensions = [0, 2, 3] 
    %458 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%454, %cst_189 : tensor<32x480x1x1xbf16>, tensor<20x480x1x1xbf16>) outs(%broadcasted_423 : tensor<32x20x1x1xf32>) -> tensor<32x20x1x1xf32>
    %459 = tensor.empty() : tensor<32x20x1x1xbf16>
    %460 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%458 : tensor<32x20x1x1xf32>) outs(%459 : tensor<32x20x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x20x1x1xbf16>
    %461 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%460 : tensor<32x20x1x1xbf16>) outs(%455 : tensor<32x20x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x20x1x1xf32>
    %462 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%461 : tensor<32x20x1x1xf32>) outs(%455 : tensor<32x20x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x20x1x1xf32>
    %463 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%461, %462 : tensor<32x20x1x1xf32>, tensor<32x20x1x1xf32>) outs(%455 : tensor<32x20x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x20x1x1xf32>
    %464 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%463 : tensor<32x20x1x1xf32>) outs(%459 : tensor<32x20x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x20x1x1xbf16>
    %465 = tensor.empty() : tensor<32x480x1x1xf32>
    %466 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_186 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %broadcasted_424 = linalg.broadcast ins(%466 : tensor<480xf32>) outs(%465 : tensor<32x480x1x1xf32>) dimensions = [0, 2, 3] 
    %467 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%464, %cst_187 : tensor<32x20x1x1xbf16>, tensor<480x20x1x1xbf16>) outs(%broadcasted_424 : tensor<32x480x1x1xf32>) -> tensor<32x480x1x1xf32>
    %468 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%467 : tensor<32x480x1x1xf32>) outs(%451 : tensor<32x480x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x1x1xbf16>
    %469 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%468 : tensor<32x480x1x1xbf16>) outs(%451 : tensor<32x480x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x480x1x1xbf16>
    %470 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%450, %469 : tensor<32x480x14x14xbf16>, tensor<32x480x1x1xbf16>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %471 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%470, %cst_185 : tensor<32x480x14x14xbf16>, tensor<80x480x1x1xbf16>) outs(%400 : tensor<32x80x14x14xf32>) -> tensor<32x80x14x14xf32>
    %472 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%471 : tensor<32x80x14x14xf32>) outs(%402 : tensor<32x80x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x80x14x14xbf16>
    %473 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_184 : tensor<80xbf16>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<80xf32>
    %474 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_183 : tensor<80xbf16>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<80xf32>
    %475 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%474 : tensor<80xf32>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<80xf32>
    %476 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%475 : tensor<80xf32>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<80xf32>
    %477 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%476 : tensor<80xf32>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<80xf32>
    %expanded_425 = tensor.expand_shape %473 [[0, 1, 2]] output_shape [80, 1, 1] : tensor<80xf32> into tensor<80x1x1xf32>
    %expanded_426 = tensor.expand_shape %477 [[0, 1, 2]] output_shape [80, 1, 1] : tensor<80xf32> into tensor<80x1x1xf32>
    %478 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%472, %expanded_425 : tensor<32x80x14x14xbf16>, tensor<80x1x1xf32>) outs(%399 : tensor<32x80x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x80x14x14xf32>
    %479 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%478, %expanded_426 : tensor<32x80x14x14xf32>, tensor<80x1x1xf32>) outs(%399 : tensor<32x80x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x80x14x14xf32>
    %expanded_427 = tensor.expand_shape %cst_182 [[0, 1, 2]] output_shape [80, 1, 1] : tensor<80xbf16> into tensor<80x1x1xbf16>
    %480 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%479, %expanded_427 : tensor<32x80x14x14xf32>, tensor<80x1x1xbf16>) outs(%399 : tensor<32x80x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x80x14x14xf32>
    %expanded_428 = tensor.expand_shape %cst_181 [[0, 1, 2]] output_shape [80, 1, 1] : tensor<80xbf16> into tensor<80x1x1xbf16>
    %481 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%480, %expanded_428 : tensor<32x80x14x14xf32>, tensor<80x1x1xbf16>) outs(%399 : tensor<32x80x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x80x14x14xf32>
    %482 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%481 : tensor<32x80x14x14xf32>) outs(%402 : tensor<32x80x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x80x14x14xbf16>
    %483 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%482, %414 : tensor<32x80x14x14xbf16>, tensor<32x80x14x14xbf16>) outs(%402 : tensor<32x80x14x14xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.addf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x80x14x14xbf16>
    %484 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%483, %cst_180 : tensor<32x80x14x14xbf16>, tensor<480x80x1x1xbf16>) outs(%416 : tensor<32x480x14x14xf32>) -> tensor<32x480x14x14xf32>
    %485 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%484 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %486 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_179 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %487 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_178 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %488 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%487 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<480xf32>
    %489 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%488 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %490 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%489 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<480xf32>
    %expanded_429 = tensor.expand_shape %486 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xf32> into tensor<480x1x1xf32>
    %expanded_430 = tensor.expand_shape %490 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xf32> into tensor<480x1x1xf32>
    %491 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%485, %expanded_429 : tensor<32x480x14x14xbf16>, tensor<480x1x1xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %492 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%491, %expanded_430 : tensor<32x480x14x14xf32>, tensor<480x1x1xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %expanded_431 = tensor.expand_shape %cst_177 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xbf16> into tensor<480x1x1xbf16>
    %493 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%492, %expanded_431 : tensor<32x480x14x14xf32>, tensor<480x1x1xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %expanded_432 = tensor.expand_shape %cst_176 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xbf16> into tensor<480x1x1xbf16>
    %494 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%493, %expanded_432 : tensor<32x480x14x14xf32>, tensor<480x1x1xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %495 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%494 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %496 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%495 : tensor<32x480x14x14xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %497 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%496 : tensor<32x480x14x14xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x480x14x14xf32>
    %498 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%496, %497 : tensor<32x480x14x14xf32>, tensor<32x480x14x14xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %499 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%498 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %padded_433 = tensor.pad %499 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x480x14x14xbf16> to tensor<32x480x16x16xbf16>
    %collapsed_434 = tensor.collapse_shape %cst_175 [[0, 1], [2], [3]] : tensor<480x1x3x3xbf16> into tensor<480x3x3xbf16>
    %500 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_433, %collapsed_434 : tensor<32x480x16x16xbf16>, tensor<480x3x3xbf16>) outs(%416 : tensor<32x480x14x14xf32>) -> tensor<32x480x14x14xf32>
    %501 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%500 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %502 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_174 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %503 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_173 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %504 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%503 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<480xf32>
    %505 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%504 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %506 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%505 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<480xf32>
    %expanded_435 = tensor.expand_shape %502 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xf32> into tensor<480x1x1xf32>
    %expanded_436 = tensor.expand_shape %506 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xf32> into tensor<480x1x1xf32>
    %507 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%501, %expanded_435 : tensor<32x480x14x14xbf16>, tensor<480x1x1xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %508 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%507, %expanded_436 : tensor<32x480x14x14xf32>, tensor<480x1x1xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %expanded_437 = tensor.expand_shape %cst_172 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xbf16> into tensor<480x1x1xbf16>
    %509 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%508, %expanded_437 : tensor<32x480x14x14xf32>, tensor<480x1x1xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %expanded_438 = tensor.expand_shape %cst_171 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xbf16> into tensor<480x1x1xbf16>
    %510 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%509, %expanded_438 : tensor<32x480x14x14xf32>, tensor<480x1x1xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %511 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%510 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %512 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%511 : tensor<32x480x14x14xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %513 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%512 : tensor<32x480x14x14xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x480x14x14xf32>
    %514 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%512, %513 : tensor<32x480x14x14xf32>, tensor<32x480x14x14xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %515 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%514 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %516 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%515 : tensor<32x480x14x14xbf16>) outs(%452 : tensor<32x480x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x1x1xbf16>
    %517 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%516 : tensor<32x480x1x1xbf16>) outs(%451 : tensor<32x480x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_318 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x1x1xbf16>
    %518 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_169 : tensor<20xbf16>) outs(%456 : tensor<20xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<20xf32>
    %broadcasted_439 = linalg.broadcast ins(%518 : tensor<20xf32>) outs(%455 : tensor<32x20x1x1xf32>) dimensions = [0, 2, 3] 
    %519 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%517, %cst_170 : tensor<32x480x1x1xbf16>, tensor<20x480x1x1xbf16>) outs(%broadcasted_439 : tensor<32x20x1x1xf32>) -> tensor<32x20x1x1xf32>
    %520 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%519 : tensor<32x20x1x1xf32>) outs(%459 : tensor<32x20x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x20x1x1xbf16>
    %521 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%520 : tensor<32x20x1x1xbf16>) outs(%455 : tensor<32x20x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x20x1x1xf32>
    %522 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%521 : tensor<32x20x1x1xf32>) outs(%455 : tensor<32x20x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x20x1x1xf32>
    %523 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%521, %522 : tensor<32x20x1x1xf32>, tensor<32x20x1x1xf32>) outs(%455 : tensor<32x20x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x20x1x1xf32>
    %524 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%523 : tensor<32x20x1x1xf32>) outs(%459 : tensor<32x20x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x20x1x1xbf16>
    %525 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_167 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %broadcasted_440 = linalg.broadcast ins(%525 : tensor<480xf32>) outs(%465 : tensor<32x480x1x1xf32>) dimensions = [0, 2, 3] 
    %526 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%524, %cst_168 : tensor<32x20x1x1xbf16>, tensor<480x20x1x1xbf16>) outs(%broadcasted_440 : tensor<32x480x1x1xf32>) -> tensor<32x480x1x1xf32>
    %527 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%526 : tensor<32x480x1x1xf32>) outs(%451 : tensor<32x480x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x1x1xbf16>
    %528 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%527 : tensor<32x480x1x1xbf16>) outs(%451 : tensor<32x480x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x480x1x1xbf16>
    %529 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%515, %528 : tensor<32x480x14x14xbf16>, tensor<32x480x1x1xbf16>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %530 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%529, %cst_166 : tensor<32x480x14x14xbf16>, tensor<80x480x1x1xbf16>) outs(%400 : tensor<32x80x14x14xf32>) -> tensor<32x80x14x14xf32>
    %531 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%530 : tensor<32x80x14x14xf32>) outs(%402 : tensor<32x80x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x80x14x14xbf16>
    %532 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_165 : tensor<80xbf16>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<80xf32>
    %533 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_164 : tensor<80xbf16>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<80xf32>
    %534 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%533 : tensor<80xf32>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<80xf32>
    %535 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%534 : tensor<80xf32>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<80xf32>
    %536 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%535 : tensor<80xf32>) outs(%404 : tensor<80xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<80xf32>
    %expanded_441 = tensor.expand_shape %532 [[0, 1, 2]] output_shape [80, 1, 1] : tensor<80xf32> into tensor<80x1x1xf32>
    %expanded_442 = tensor.expand_shape %536 [[0, 1, 2]] output_shape [80, 1, 1] : tensor<80xf32> into tensor<80x1x1xf32>
    %537 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%531, %expanded_441 : tensor<32x80x14x14xbf16>, tensor<80x1x1xf32>) outs(%399 : tensor<32x80x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x80x14x14xf32>
    %538 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%537, %expanded_442 : tensor<32x80x14x14xf32>, tensor<80x1x1xf32>) outs(%399 : tensor<32x80x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x80x14x14xf32>
    %expanded_443 = tensor.expand_shape %cst_163 [[0, 1, 2]] output_shape [80, 1, 1] : tensor<80xbf16> into tensor<80x1x1xbf16>
    %539 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%538, %expanded_443 : tensor<32x80x14x14xf32>, tensor<80x1x1xbf16>) outs(%399 : tensor<32x80x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x80x14x14xf32>
    %expanded_444 = tensor.expand_shape %cst_162 [[0, 1, 2]] output_shape [80, 1, 1] : tensor<80xbf16> into tensor<80x1x1xbf16>
    %540 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%539, %expanded_444 : tensor<32x80x14x14xf32>, tensor<80x1x1xbf16>) outs(%399 : tensor<32x80x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x80x14x14xf32>
    %541 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%540 : tensor<32x80x14x14xf32>) outs(%402 : tensor<32x80x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x80x14x14xbf16>
    %542 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%541, %483 : tensor<32x80x14x14xbf16>, tensor<32x80x14x14xbf16>) outs(%402 : tensor<32x80x14x14xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.addf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x80x14x14xbf16>
    %543 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%542, %cst_161 : tensor<32x80x14x14xbf16>, tensor<480x80x1x1xbf16>) outs(%416 : tensor<32x480x14x14xf32>) -> tensor<32x480x14x14xf32>
    %544 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%543 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %545 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_160 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %546 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_159 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %547 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%546 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<480xf32>
    %548 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%547 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %549 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%548 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<480xf32>
    %expanded_445 = tensor.expand_shape %545 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xf32> into tensor<480x1x1xf32>
    %expanded_446 = tensor.expand_shape %549 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xf32> into tensor<480x1x1xf32>
    %550 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%544, %expanded_445 : tensor<32x480x14x14xbf16>, tensor<480x1x1xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %551 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%550, %expanded_446 : tensor<32x480x14x14xf32>, tensor<480x1x1xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %expanded_447 = tensor.expand_shape %cst_158 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xbf16> into tensor<480x1x1xbf16>
    %552 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%551, %expanded_447 : tensor<32x480x14x14xf32>, tensor<480x1x1xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %expanded_448 = tensor.expand_shape %cst_157 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xbf16> into tensor<480x1x1xbf16>
    %553 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%552, %expanded_448 : tensor<32x480x14x14xf32>, tensor<480x1x1xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %554 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%553 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %555 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%554 : tensor<32x480x14x14xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %556 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%555 : tensor<32x480x14x14xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x480x14x14xf32>
    %557 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%555, %556 : tensor<32x480x14x14xf32>, tensor<32x480x14x14xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %558 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%557 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %padded_449 = tensor.pad %558 low[0, 0, 2, 2] high[0, 0, 2, 2] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x480x14x14xbf16> to tensor<32x480x18x18xbf16>
    %collapsed_450 = tensor.collapse_shape %cst_156 [[0, 1], [2], [3]] : tensor<480x1x5x5xbf16> into tensor<480x5x5xbf16>
    %559 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_449, %collapsed_450 : tensor<32x480x18x18xbf16>, tensor<480x5x5xbf16>) outs(%416 : tensor<32x480x14x14xf32>) -> tensor<32x480x14x14xf32>
    %560 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%559 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %561 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_155 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %562 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_154 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %563 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%562 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<480xf32>
    %564 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%563 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %565 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%564 : tensor<480xf32>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<480xf32>
    %expanded_451 = tensor.expand_shape %561 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xf32> into tensor<480x1x1xf32>
    %expanded_452 = tensor.expand_shape %565 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xf32> into tensor<480x1x1xf32>
    %566 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%560, %expanded_451 : tensor<32x480x14x14xbf16>, tensor<480x1x1xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %567 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%566, %expanded_452 : tensor<32x480x14x14xf32>, tensor<480x1x1xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %expanded_453 = tensor.expand_shape %cst_153 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xbf16> into tensor<480x1x1xbf16>
    %568 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%567, %expanded_453 : tensor<32x480x14x14xf32>, tensor<480x1x1xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %expanded_454 = tensor.expand_shape %cst_152 [[0, 1, 2]] output_shape [480, 1, 1] : tensor<480xbf16> into tensor<480x1x1xbf16>
    %569 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%568, %expanded_454 : tensor<32x480x14x14xf32>, tensor<480x1x1xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x480x14x14xf32>
    %570 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%569 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %571 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%570 : tensor<32x480x14x14xbf16>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %572 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%571 : tensor<32x480x14x14xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x480x14x14xf32>
    %573 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%571, %572 : tensor<32x480x14x14xf32>, tensor<32x480x14x14xf32>) outs(%415 : tensor<32x480x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x480x14x14xf32>
    %574 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%573 : tensor<32x480x14x14xf32>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %575 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%574 : tensor<32x480x14x14xbf16>) outs(%452 : tensor<32x480x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x1x1xbf16>
    %576 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%575 : tensor<32x480x1x1xbf16>) outs(%451 : tensor<32x480x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_318 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x1x1xbf16>
    %577 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_150 : tensor<20xbf16>) outs(%456 : tensor<20xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<20xf32>
    %broadcasted_455 = linalg.broadcast ins(%577 : tensor<20xf32>) outs(%455 : tensor<32x20x1x1xf32>) dimensions = [0, 2, 3] 
    %578 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%576, %cst_151 : tensor<32x480x1x1xbf16>, tensor<20x480x1x1xbf16>) outs(%broadcasted_455 : tensor<32x20x1x1xf32>) -> tensor<32x20x1x1xf32>
    %579 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%578 : tensor<32x20x1x1xf32>) outs(%459 : tensor<32x20x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x20x1x1xbf16>
    %580 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%579 : tensor<32x20x1x1xbf16>) outs(%455 : tensor<32x20x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x20x1x1xf32>
    %581 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%580 : tensor<32x20x1x1xf32>) outs(%455 : tensor<32x20x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x20x1x1xf32>
    %582 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%580, %581 : tensor<32x20x1x1xf32>, tensor<32x20x1x1xf32>) outs(%455 : tensor<32x20x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x20x1x1xf32>
    %583 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%582 : tensor<32x20x1x1xf32>) outs(%459 : tensor<32x20x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x20x1x1xbf16>
    %584 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_148 : tensor<480xbf16>) outs(%420 : tensor<480xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<480xf32>
    %broadcasted_456 = linalg.broadcast ins(%584 : tensor<480xf32>) outs(%465 : tensor<32x480x1x1xf32>) dimensions = [0, 2, 3] 
    %585 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%583, %cst_149 : tensor<32x20x1x1xbf16>, tensor<480x20x1x1xbf16>) outs(%broadcasted_456 : tensor<32x480x1x1xf32>) -> tensor<32x480x1x1xf32>
    %586 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%585 : tensor<32x480x1x1xf32>) outs(%451 : tensor<32x480x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x1x1xbf16>
    %587 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%586 : tensor<32x480x1x1xbf16>) outs(%451 : tensor<32x480x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x480x1x1xbf16>
    %588 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%574, %587 : tensor<32x480x14x14xbf16>, tensor<32x480x1x1xbf16>) outs(%418 : tensor<32x480x14x14xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x480x14x14xbf16>
    %589 = tensor.empty() : tensor<32x112x14x14xf32>
    %590 = linalg.fill ins(%cst_0 : f32) outs(%589 : tensor<32x112x14x14xf32>) -> tensor<32x112x14x14xf32>
    %591 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%588, %cst_147 : tensor<32x480x14x14xbf16>, tensor<112x480x1x1xbf16>) outs(%590 : tensor<32x112x14x14xf32>) -> tensor<32x112x14x14xf32>
    %592 = tensor.empty() : tensor<32x112x14x14xbf16>
    %593 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%591 : tensor<32x112x14x14xf32>) outs(%592 : tensor<32x112x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x112x14x14xbf16>
    %594 = tensor.empty() : tensor<112xf32>
    %595 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_146 : tensor<112xbf16>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<112xf32>
    %596 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_145 : tensor<112xbf16>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<112xf32>
    %597 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%596 : tensor<112xf32>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<112xf32>
    %598 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%597 : tensor<112xf32>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<112xf32>
    %599 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%598 : tensor<112xf32>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<112xf32>
    %expanded_457 = tensor.expand_shape %595 [[0, 1, 2]] output_shape [112, 1, 1] : tensor<112xf32> into tensor<112x1x1xf32>
    %expanded_458 = tensor.expand_shape %599 [[0, 1, 2]] output_shape [112, 1, 1] : tensor<112xf32> into tensor<112x1x1xf32>
    %600 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%593, %expanded_457 : tensor<32x112x14x14xbf16>, tensor<112x1x1xf32>) outs(%589 : tensor<32x112x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x112x14x14xf32>
    %601 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%600, %expanded_458 : tensor<32x112x14x14xf32>, tensor<112x1x1xf32>) outs(%589 : tensor<32x112x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x112x14x14xf32>
    %expanded_459 = tensor.expand_shape %cst_144 [[0, 1, 2]] output_shape [112, 1, 1] : tensor<112xbf16> into tensor<112x1x1xbf16>
    %602 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%601, %expanded_459 : tensor<32x112x14x14xf32>, tensor<112x1x1xbf16>) outs(%589 : tensor<32x112x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x112x14x14xf32>
    %expanded_460 = tensor.expand_shape %cst_143 [[0, 1, 2]] output_shape [112, 1, 1] : tensor<112xbf16> into tensor<112x1x1xbf16>
    %603 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%602, %expanded_460 : tensor<32x112x14x14xf32>, tensor<112x1x1xbf16>) outs(%589 : tensor<32x112x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x112x14x14xf32>
    %604 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%603 : tensor<32x112x14x14xf32>) outs(%592 : tensor<32x112x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x112x14x14xbf16>
    %605 = tensor.empty() : tensor<32x672x14x14xf32>
    %606 = linalg.fill ins(%cst_0 : f32) outs(%605 : tensor<32x672x14x14xf32>) -> tensor<32x672x14x14xf32>
    %607 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%604, %cst_142 : tensor<32x112x14x14xbf16>, tensor<672x112x1x1xbf16>) outs(%606 : tensor<32x672x14x14xf32>) -> tensor<32x672x14x14xf32>
    %608 = tensor.empty() : tensor<32x672x14x14xbf16>
    %609 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%607 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %610 = tensor.empty() : tensor<672xf32>
    %611 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_141 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %612 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_140 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %613 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%612 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<672xf32>
    %614 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%613 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %615 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%614 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<672xf32>
    %expanded_461 = tensor.expand_shape %611 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xf32> into tensor<672x1x1xf32>
    %expanded_462 = tensor.expand_shape %615 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xf32> into tensor<672x1x1xf32>
    %616 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%609, %expanded_461 : tensor<32x672x14x14xbf16>, tensor<672x1x1xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %617 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%616, %expanded_462 : tensor<32x672x14x14xf32>, tensor<672x1x1xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %expanded_463 = tensor.expand_shape %cst_139 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xbf16> into tensor<672x1x1xbf16>
    %618 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%617, %expanded_463 : tensor<32x672x14x14xf32>, tensor<672x1x1xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %expanded_464 = tensor.expand_shape %cst_138 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xbf16> into tensor<672x1x1xbf16>
    %619 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%618, %expanded_464 : tensor<32x672x14x14xf32>, tensor<672x1x1xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %620 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%619 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %621 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%620 : tensor<32x672x14x14xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %622 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%621 : tensor<32x672x14x14xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x672x14x14xf32>
    %623 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%621, %622 : tensor<32x672x14x14xf32>, tensor<32x672x14x14xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %624 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%623 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %padded_465 = tensor.pad %624 low[0, 0, 2, 2] high[0, 0, 2, 2] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x672x14x14xbf16> to tensor<32x672x18x18xbf16>
    %collapsed_466 = tensor.collapse_shape %cst_137 [[0, 1], [2], [3]] : tensor<672x1x5x5xbf16> into tensor<672x5x5xbf16>
    %625 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_465, %collapsed_466 : tensor<32x672x18x18xbf16>, tensor<672x5x5xbf16>) outs(%606 : tensor<32x672x14x14xf32>) -> tensor<32x672x14x14xf32>
    %626 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%625 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %627 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_136 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %628 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_135 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %629 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%628 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<672xf32>
    %630 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%629 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %631 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%630 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<672xf32>
    %expanded_467 = tensor.expand_shape %627 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xf32> into tensor<672x1x1xf32>
    %expanded_468 = tensor.expand_shape %631 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xf32> into tensor<672x1x1xf32>
    %632 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%626, %expanded_467 : tensor<32x672x14x14xbf16>, tensor<672x1x1xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %633 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%632, %expanded_468 : tensor<32x672x14x14xf32>, tensor<672x1x1xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %expanded_469 = tensor.expand_shape %cst_134 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xbf16> into tensor<672x1x1xbf16>
    %634 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%633, %expanded_469 : tensor<32x672x14x14xf32>, tensor<672x1x1xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %expanded_470 = tensor.expand_shape %cst_133 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xbf16> into tensor<672x1x1xbf16>
    %635 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%634, %expanded_470 : tensor<32x672x14x14xf32>, tensor<672x1x1xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %636 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%635 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %637 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%636 : tensor<32x672x14x14xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %638 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%637 : tensor<32x672x14x14xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x672x14x14xf32>
    %639 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%637, %638 : tensor<32x672x14x14xf32>, tensor<32x672x14x14xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %640 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%639 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %641 = tensor.empty() : tensor<32x672x1x1xbf16>
    %642 = linalg.fill ins(%cst : bf16) outs(%641 : tensor<32x672x1x1xbf16>) -> tensor<32x672x1x1xbf16>
    %643 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%640 : tensor<32x672x14x14xbf16>) outs(%642 : tensor<32x672x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x1x1xbf16>
    %644 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%643 : tensor<32x672x1x1xbf16>) outs(%641 : tensor<32x672x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_318 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x1x1xbf16>
    %645 = tensor.empty() : tensor<32x28x1x1xf32>
    %646 = tensor.empty() : tensor<28xf32>
    %647 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_131 : tensor<28xbf16>) outs(%646 : tensor<28xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<28xf32>
    %broadcasted_471 = linalg.broadcast ins(%647 : tensor<28xf32>) outs(%645 : tensor<32x28x1x1xf32>) dimensions = [0, 2, 3] 
    %648 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%644, %cst_132 : tensor<32x672x1x1xbf16>, tensor<28x672x1x1xbf16>) outs(%broadcasted_471 : tensor<32x28x1x1xf32>) -> tensor<32x28x1x1xf32>
    %649 = tensor.empty() : tensor<32x28x1x1xbf16>
    %650 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%648 : tensor<32x28x1x1xf32>) outs(%649 : tensor<32x28x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x28x1x1xbf16>
    %651 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%650 : tensor<32x28x1x1xbf16>) outs(%645 : tensor<32x28x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x28x1x1xf32>
    %652 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%651 : tensor<32x28x1x1xf32>) outs(%645 : tensor<32x28x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x28x1x1xf32>
    %653 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%651, %652 : tensor<32x28x1x1xf32>, tensor<32x28x1x1xf32>) outs(%645 : tensor<32x28x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x28x1x1xf32>
    %654 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%653 : tensor<32x28x1x1xf32>) outs(%649 : tensor<32x28x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x28x1x1xbf16>
    %655 = tensor.empty() : tensor<32x672x1x1xf32>
    %656 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_129 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %broadcasted_472 = linalg.broadcast ins(%656 : tensor<672xf32>) outs(%655 : tensor<32x672x1x1xf32>) dimensions = [0, 2, 3] 
    %657 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%654, %cst_130 : tensor<32x28x1x1xbf16>, tensor<672x28x1x1xbf16>) outs(%broadcasted_472 : tensor<32x672x1x1xf32>) -> tensor<32x672x1x1xf32>
    %658 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%657 : tensor<32x672x1x1xf32>) outs(%641 : tensor<32x672x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x1x1xbf16>
    %659 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%658 : tensor<32x672x1x1xbf16>) outs(%641 : tensor<32x672x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x672x1x1xbf16>
    %660 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%640, %659 : tensor<32x672x14x14xbf16>, tensor<32x672x1x1xbf16>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %661 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%660, %cst_128 : tensor<32x672x14x14xbf16>, tensor<112x672x1x1xbf16>) outs(%590 : tensor<32x112x14x14xf32>) -> tensor<32x112x14x14xf32>
    %662 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%661 : tensor<32x112x14x14xf32>) outs(%592 : tensor<32x112x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x112x14x14xbf16>
    %663 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_127 : tensor<112xbf16>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<112xf32>
    %664 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_126 : tensor<112xbf16>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<112xf32>
    %665 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%664 : tensor<112xf32>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<112xf32>
    %666 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%665 : tensor<112xf32>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<112xf32>
    %667 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%666 : tensor<112xf32>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<112xf32>
    %expanded_473 = tensor.expand_shape %663 [[0, 1, 2]] output_shape [112, 1, 1] : tensor<112xf32> into tensor<112x1x1xf32>
    %expanded_474 = tensor.expand_shape %667 [[0, 1, 2]] output_shape [112, 1, 1] : tensor<112xf32> into tensor<112x1x1xf32>
    %668 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%662, %expanded_473 : tensor<32x112x14x14xbf16>, tensor<112x1x1xf32>) outs(%589 : tensor<32x112x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x112x14x14xf32>
    %669 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%668, %expanded_474 : tensor<32x112x14x14xf32>, tensor<112x1x1xf32>) outs(%589 : tensor<32x112x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x112x14x14xf32>
    %expanded_475 = tensor.expand_shape %cst_125 [[0, 1, 2]] output_shape [112, 1, 1] : tensor<112xbf16> into tensor<112x1x1xbf16>
    %670 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%669, %expanded_475 : tensor<32x112x14x14xf32>, tensor<112x1x1xbf16>) outs(%589 : tensor<32x112x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x112x14x14xf32>
    %expanded_476 = tensor.expand_shape %cst_124 [[0, 1, 2]] output_shape [112, 1, 1] : tensor<112xbf16> into tensor<112x1x1xbf16>
    %671 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%670, %expanded_476 : tensor<32x112x14x14xf32>, tensor<112x1x1xbf16>) outs(%589 : tensor<32x112x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x112x14x14xf32>
    %672 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%671 : tensor<32x112x14x14xf32>) outs(%592 : tensor<32x112x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x112x14x14xbf16>
    %673 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%672, %604 : tensor<32x112x14x14xbf16>, tensor<32x112x14x14xbf16>) outs(%592 : tensor<32x112x14x14xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.addf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x112x14x14xbf16>
    %674 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%673, %cst_123 : tensor<32x112x14x14xbf16>, tensor<672x112x1x1xbf16>) outs(%606 : tensor<32x672x14x14xf32>) -> tensor<32x672x14x14xf32>
    %675 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%674 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %676 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_122 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %677 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_121 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %678 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%677 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<672xf32>
    %679 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%678 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %680 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%679 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<672xf32>
    %expanded_477 = tensor.expand_shape %676 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xf32> into tensor<672x1x1xf32>
    %expanded_478 = tensor.expand_shape %680 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xf32> into tensor<672x1x1xf32>
    %681 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%675, %expanded_477 : tensor<32x672x14x14xbf16>, tensor<672x1x1xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %682 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%681, %expanded_478 : tensor<32x672x14x14xf32>, tensor<672x1x1xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %expanded_479 = tensor.expand_shape %cst_120 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xbf16> into tensor<672x1x1xbf16>
    %683 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%682, %expanded_479 : tensor<32x672x14x14xf32>, tensor<672x1x1xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %expanded_480 = tensor.expand_shape %cst_119 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xbf16> into tensor<672x1x1xbf16>
    %684 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%683, %expanded_480 : tensor<32x672x14x14xf32>, tensor<672x1x1xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %685 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%684 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %686 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%685 : tensor<32x672x14x14xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %687 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%686 : tensor<32x672x14x14xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x672x14x14xf32>
    %688 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%686, %687 : tensor<32x672x14x14xf32>, tensor<32x672x14x14xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %689 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%688 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %padded_481 = tensor.pad %689 low[0, 0, 2, 2] high[0, 0, 2, 2] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x672x14x14xbf16> to tensor<32x672x18x18xbf16>
    %collapsed_482 = tensor.collapse_shape %cst_118 [[0, 1], [2], [3]] : tensor<672x1x5x5xbf16> into tensor<672x5x5xbf16>
    %690 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_481, %collapsed_482 : tensor<32x672x18x18xbf16>, tensor<672x5x5xbf16>) outs(%606 : tensor<32x672x14x14xf32>) -> tensor<32x672x14x14xf32>
    %691 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%690 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %692 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_117 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %693 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_116 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %694 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%693 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<672xf32>
    %695 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%694 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %696 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%695 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<672xf32>
    %expanded_483 = tensor.expand_shape %692 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xf32> into tensor<672x1x1xf32>
    %expanded_484 = tensor.expand_shape %696 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xf32> into tensor<672x1x1xf32>
    %697 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%691, %expanded_483 : tensor<32x672x14x14xbf16>, tensor<672x1x1xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %698 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%697, %expanded_484 : tensor<32x672x14x14xf32>, tensor<672x1x1xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %expanded_485 = tensor.expand_shape %cst_115 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xbf16> into tensor<672x1x1xbf16>
    %699 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%698, %expanded_485 : tensor<32x672x14x14xf32>, tensor<672x1x1xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %expanded_486 = tensor.expand_shape %cst_114 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xbf16> into tensor<672x1x1xbf16>
    %700 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%699, %expanded_486 : tensor<32x672x14x14xf32>, tensor<672x1x1xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %701 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%700 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %702 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%701 : tensor<32x672x14x14xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %703 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%702 : tensor<32x672x14x14xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x672x14x14xf32>
    %704 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%702, %703 : tensor<32x672x14x14xf32>, tensor<32x672x14x14xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %705 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%704 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %706 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%705 : tensor<32x672x14x14xbf16>) outs(%642 : tensor<32x672x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x1x1xbf16>
    %707 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%706 : tensor<32x672x1x1xbf16>) outs(%641 : tensor<32x672x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_318 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x1x1xbf16>
    %708 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_112 : tensor<28xbf16>) outs(%646 : tensor<28xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<28xf32>
    %broadcasted_487 = linalg.broadcast ins(%708 : tensor<28xf32>) outs(%645 : tensor<32x28x1x1xf32>) dimensions = [0, 2, 3] 
    %709 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%707, %cst_113 : tensor<32x672x1x1xbf16>, tensor<28x672x1x1xbf16>) outs(%broadcasted_487 : tensor<32x28x1x1xf32>) -> tensor<32x28x1x1xf32>
    %710 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%709 : tensor<32x28x1x1xf32>) outs(%649 : tensor<32x28x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x28x1x1xbf16>
    %711 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%710 : tensor<32x28x1x1xbf16>) outs(%645 : tensor<32x28x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x28x1x1xf32>
    %712 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%711 : tensor<32x28x1x1xf32>) outs(%645 : tensor<32x28x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x28x1x1xf32>
    %713 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%711, %712 : tensor<32x28x1x1xf32>, tensor<32x28x1x1xf32>) outs(%645 : tensor<32x28x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x28x1x1xf32>
    %714 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%713 : tensor<32x28x1x1xf32>) outs(%649 : tensor<32x28x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x28x1x1xbf16>
    %715 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_110 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %broadcasted_488 = linalg.broadcast ins(%715 : tensor<672xf32>) outs(%655 : tensor<32x672x1x1xf32>) dimensions = [0, 2, 3] 
    %716 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%714, %cst_111 : tensor<32x28x1x1xbf16>, tensor<672x28x1x1xbf16>) outs(%broadcasted_488 : tensor<32x672x1x1xf32>) -> tensor<32x672x1x1xf32>
    %717 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%716 : tensor<32x672x1x1xf32>) outs(%641 : tensor<32x672x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x1x1xbf16>
    %718 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%717 : tensor<32x672x1x1xbf16>) outs(%641 : tensor<32x672x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x672x1x1xbf16>
    %719 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%705, %718 : tensor<32x672x14x14xbf16>, tensor<32x672x1x1xbf16>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %720 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%719, %cst_109 : tensor<32x672x14x14xbf16>, tensor<112x672x1x1xbf16>) outs(%590 : tensor<32x112x14x14xf32>) -> tensor<32x112x14x14xf32>
    %721 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%720 : tensor<32x112x14x14xf32>) outs(%592 : tensor<32x112x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x112x14x14xbf16>
    %722 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_108 : tensor<112xbf16>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<112xf32>
    %723 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_107 : tensor<112xbf16>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<112xf32>
    %724 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%723 : tensor<112xf32>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<112xf32>
    %725 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%724 : tensor<112xf32>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<112xf32>
    %726 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%725 : tensor<112xf32>) outs(%594 : tensor<112xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<112xf32>
    %expanded_489 = tensor.expand_shape %722 [[0, 1, 2]] output_shape [112, 1, 1] : tensor<112xf32> into tensor<112x1x1xf32>
    %expanded_490 = tensor.expand_shape %726 [[0, 1, 2]] output_shape [112, 1, 1] : tensor<112xf32> into tensor<112x1x1xf32>
    %727 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%721, %expanded_489 : tensor<32x112x14x14xbf16>, tensor<112x1x1xf32>) outs(%589 : tensor<32x112x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x112x14x14xf32>
    %728 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%727, %expanded_490 : tensor<32x112x14x14xf32>, tensor<112x1x1xf32>) outs(%589 : tensor<32x112x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x112x14x14xf32>
    %expanded_491 = tensor.expand_shape %cst_106 [[0, 1, 2]] output_shape [112, 1, 1] : tensor<112xbf16> into tensor<112x1x1xbf16>
    %729 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%728, %expanded_491 : tensor<32x112x14x14xf32>, tensor<112x1x1xbf16>) outs(%589 : tensor<32x112x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x112x14x14xf32>
    %expanded_492 = tensor.expand_shape %cst_105 [[0, 1, 2]] output_shape [112, 1, 1] : tensor<112xbf16> into tensor<112x1x1xbf16>
    %730 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%729, %expanded_492 : tensor<32x112x14x14xf32>, tensor<112x1x1xbf16>) outs(%589 : tensor<32x112x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x112x14x14xf32>
    %731 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%730 : tensor<32x112x14x14xf32>) outs(%592 : tensor<32x112x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x112x14x14xbf16>
    %732 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%731, %673 : tensor<32x112x14x14xbf16>, tensor<32x112x14x14xbf16>) outs(%592 : tensor<32x112x14x14xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.addf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x112x14x14xbf16>
    %733 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%732, %cst_104 : tensor<32x112x14x14xbf16>, tensor<672x112x1x1xbf16>) outs(%606 : tensor<32x672x14x14xf32>) -> tensor<32x672x14x14xf32>
    %734 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%733 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %735 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_103 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %736 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_102 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %737 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%736 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<672xf32>
    %738 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%737 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %739 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%738 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<672xf32>
    %expanded_493 = tensor.expand_shape %735 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xf32> into tensor<672x1x1xf32>
    %expanded_494 = tensor.expand_shape %739 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xf32> into tensor<672x1x1xf32>
    %740 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%734, %expanded_493 : tensor<32x672x14x14xbf16>, tensor<672x1x1xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %741 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%740, %expanded_494 : tensor<32x672x14x14xf32>, tensor<672x1x1xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %expanded_495 = tensor.expand_shape %cst_101 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xbf16> into tensor<672x1x1xbf16>
    %742 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%741, %expanded_495 : tensor<32x672x14x14xf32>, tensor<672x1x1xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %expanded_496 = tensor.expand_shape %cst_100 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xbf16> into tensor<672x1x1xbf16>
    %743 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%742, %expanded_496 : tensor<32x672x14x14xf32>, tensor<672x1x1xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x14x14xf32>
    %744 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%743 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %745 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%744 : tensor<32x672x14x14xbf16>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %746 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%745 : tensor<32x672x14x14xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x672x14x14xf32>
    %747 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%745, %746 : tensor<32x672x14x14xf32>, tensor<32x672x14x14xf32>) outs(%605 : tensor<32x672x14x14xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x14x14xf32>
    %748 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%747 : tensor<32x672x14x14xf32>) outs(%608 : tensor<32x672x14x14xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x14x14xbf16>
    %padded_497 = tensor.pad %748 low[0, 0, 1, 1] high[0, 0, 2, 2] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x672x14x14xbf16> to tensor<32x672x17x17xbf16>
    %749 = tensor.empty() : tensor<32x672x7x7xf32>
    %750 = linalg.fill ins(%cst_0 : f32) outs(%749 : tensor<32x672x7x7xf32>) -> tensor<32x672x7x7xf32>
    %collapsed_498 = tensor.collapse_shape %cst_99 [[0, 1], [2], [3]] : tensor<672x1x5x5xbf16> into tensor<672x5x5xbf16>
    %751 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_497, %collapsed_498 : tensor<32x672x17x17xbf16>, tensor<672x5x5xbf16>) outs(%750 : tensor<32x672x7x7xf32>) -> tensor<32x672x7x7xf32>
    %752 = tensor.empty() : tensor<32x672x7x7xbf16>
    %753 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%751 : tensor<32x672x7x7xf32>) outs(%752 : tensor<32x672x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x7x7xbf16>
    %754 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_98 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %755 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_97 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %756 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%755 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<672xf32>
    %757 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%756 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %758 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%757 : tensor<672xf32>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<672xf32>
    %expanded_499 = tensor.expand_shape %754 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xf32> into tensor<672x1x1xf32>
    %expanded_500 = tensor.expand_shape %758 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xf32> into tensor<672x1x1xf32>
    %759 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%753, %expanded_499 : tensor<32x672x7x7xbf16>, tensor<672x1x1xf32>) outs(%749 : tensor<32x672x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x7x7xf32>
    %760 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%759, %expanded_500 : tensor<32x672x7x7xf32>, tensor<672x1x1xf32>) outs(%749 : tensor<32x672x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x7x7xf32>
    %expanded_501 = tensor.expand_shape %cst_96 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xbf16> into tensor<672x1x1xbf16>
    %761 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%760, %expanded_501 : tensor<32x672x7x7xf32>, tensor<672x1x1xbf16>) outs(%749 : tensor<32x672x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x7x7xf32>
    %expanded_502 = tensor.expand_shape %cst_95 [[0, 1, 2]] output_shape [672, 1, 1] : tensor<672xbf16> into tensor<672x1x1xbf16>
    %762 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%761, %expanded_502 : tensor<32x672x7x7xf32>, tensor<672x1x1xbf16>) outs(%749 : tensor<32x672x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x672x7x7xf32>
    %763 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%762 : tensor<32x672x7x7xf32>) outs(%752 : tensor<32x672x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x7x7xbf16>
    %764 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%763 : tensor<32x672x7x7xbf16>) outs(%749 : tensor<32x672x7x7xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x7x7xf32>
    %765 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%764 : tensor<32x672x7x7xf32>) outs(%749 : tensor<32x672x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x672x7x7xf32>
    %766 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%764, %765 : tensor<32x672x7x7xf32>, tensor<32x672x7x7xf32>) outs(%749 : tensor<32x672x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x672x7x7xf32>
    %767 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%766 : tensor<32x672x7x7xf32>) outs(%752 : tensor<32x672x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x7x7xbf16>
    %768 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%767 : tensor<32x672x7x7xbf16>) outs(%642 : tensor<32x672x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x1x1xbf16>
    %769 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%768 : tensor<32x672x1x1xbf16>) outs(%641 : tensor<32x672x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_319 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x1x1xbf16>
    %770 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_93 : tensor<28xbf16>) outs(%646 : tensor<28xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<28xf32>
    %broadcasted_503 = linalg.broadcast ins(%770 : tensor<28xf32>) outs(%645 : tensor<32x28x1x1xf32>) dimensions = [0, 2, 3] 
    %771 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%769, %cst_94 : tensor<32x672x1x1xbf16>, tensor<28x672x1x1xbf16>) outs(%broadcasted_503 : tensor<32x28x1x1xf32>) -> tensor<32x28x1x1xf32>
    %772 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%771 : tensor<32x28x1x1xf32>) outs(%649 : tensor<32x28x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x28x1x1xbf16>
    %773 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%772 : tensor<32x28x1x1xbf16>) outs(%645 : tensor<32x28x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x28x1x1xf32>
    %774 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%773 : tensor<32x28x1x1xf32>) outs(%645 : tensor<32x28x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x28x1x1xf32>
    %775 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%773, %774 : tensor<32x28x1x1xf32>, tensor<32x28x1x1xf32>) outs(%645 : tensor<32x28x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x28x1x1xf32>
    %776 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%775 : tensor<32x28x1x1xf32>) outs(%649 : tensor<32x28x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x28x1x1xbf16>
    %777 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_91 : tensor<672xbf16>) outs(%610 : tensor<672xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<672xf32>
    %broadcasted_504 = linalg.broadcast ins(%777 : tensor<672xf32>) outs(%655 : tensor<32x672x1x1xf32>) dimensions = [0, 2, 3] 
    %778 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%776, %cst_92 : tensor<32x28x1x1xbf16>, tensor<672x28x1x1xbf16>) outs(%broadcasted_504 : tensor<32x672x1x1xf32>) -> tensor<32x672x1x1xf32>
    %779 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%778 : tensor<32x672x1x1xf32>) outs(%641 : tensor<32x672x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x1x1xbf16>
    %780 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%779 : tensor<32x672x1x1xbf16>) outs(%641 : tensor<32x672x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x672x1x1xbf16>
    %781 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%767, %780 : tensor<32x672x7x7xbf16>, tensor<32x672x1x1xbf16>) outs(%752 : tensor<32x672x7x7xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x672x7x7xbf16>
    %782 = tensor.empty() : tensor<32x192x7x7xf32>
    %783 = linalg.fill ins(%cst_0 : f32) outs(%782 : tensor<32x192x7x7xf32>) -> tensor<32x192x7x7xf32>
    %784 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%781, %cst_90 : tensor<32x672x7x7xbf16>, tensor<192x672x1x1xbf16>) outs(%783 : tensor<32x192x7x7xf32>) -> tensor<32x192x7x7xf32>
    %785 = tensor.empty() : tensor<32x192x7x7xbf16>
    %786 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%784 : tensor<32x192x7x7xf32>) outs(%785 : tensor<32x192x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x192x7x7xbf16>
    %787 = tensor.empty() : tensor<192xf32>
    %788 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_89 : tensor<192xbf16>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<192xf32>
    %789 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_88 : tensor<192xbf16>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<192xf32>
    %790 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%789 : tensor<192xf32>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<192xf32>
    %791 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%790 : tensor<192xf32>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<192xf32>
    %792 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%791 : tensor<192xf32>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<192xf32>
    %expanded_505 = tensor.expand_shape %788 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xf32> into tensor<192x1x1xf32>
    %expanded_506 = tensor.expand_shape %792 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xf32> into tensor<192x1x1xf32>
    %793 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%786, %expanded_505 : tensor<32x192x7x7xbf16>, tensor<192x1x1xf32>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x192x7x7xf32>
    %794 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%793, %expanded_506 : tensor<32x192x7x7xf32>, tensor<192x1x1xf32>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x192x7x7xf32>
    %expanded_507 = tensor.expand_shape %cst_87 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xbf16> into tensor<192x1x1xbf16>
    %795 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%794, %expanded_507 : tensor<32x192x7x7xf32>, tensor<192x1x1xbf16>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x192x7x7xf32>
    %expanded_508 = tensor.expand_shape %cst_86 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xbf16> into tensor<192x1x1xbf16>
    %796 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%795, %expanded_508 : tensor<32x192x7x7xf32>, tensor<192x1x1xbf16>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x192x7x7xf32>
    %797 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%796 : tensor<32x192x7x7xf32>) outs(%785 : tensor<32x192x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x192x7x7xbf16>
    %798 = tensor.empty() : tensor<32x1152x7x7xf32>
    %799 = linalg.fill ins(%cst_0 : f32) outs(%798 : tensor<32x1152x7x7xf32>) -> tensor<32x1152x7x7xf32>
    %800 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%797, %cst_85 : tensor<32x192x7x7xbf16>, tensor<1152x192x1x1xbf16>) outs(%799 : tensor<32x1152x7x7xf32>) -> tensor<32x1152x7x7xf32>
    %801 = tensor.empty() : tensor<32x1152x7x7xbf16>
    %802 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%800 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %803 = tensor.empty() : tensor<1152xf32>
    %804 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_84 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %805 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_83 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %806 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%805 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %807 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%806 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %808 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%807 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %expanded_509 = tensor.expand_shape %804 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %expanded_510 = tensor.expand_shape %808 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %809 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%802, %expanded_509 : tensor<32x1152x7x7xbf16>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %810 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%809, %expanded_510 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_511 = tensor.expand_shape %cst_82 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %811 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%810, %expanded_511 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_512 = tensor.expand_shape %cst_81 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %812 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%811, %expanded_512 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %813 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%812 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %814 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%813 : tensor<32x1152x7x7xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %815 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%814 : tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x1152x7x7xf32>
    %816 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%814, %815 : tensor<32x1152x7x7xf32>, tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %817 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%816 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %padded_513 = tensor.pad %817 low[0, 0, 2, 2] high[0, 0, 2, 2] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x1152x7x7xbf16> to tensor<32x1152x11x11xbf16>
    %collapsed_514 = tensor.collapse_shape %cst_80 [[0, 1], [2], [3]] : tensor<1152x1x5x5xbf16> into tensor<1152x5x5xbf16>
    %818 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_513, %collapsed_514 : tensor<32x1152x11x11xbf16>, tensor<1152x5x5xbf16>) outs(%799 : tensor<32x1152x7x7xf32>) -> tensor<32x1152x7x7xf32>
    %819 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%818 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %820 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_79 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %821 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_78 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %822 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%821 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %823 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%822 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %824 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%823 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %expanded_515 = tensor.expand_shape %820 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %expanded_516 = tensor.expand_shape %824 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %825 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%819, %expanded_515 : tensor<32x1152x7x7xbf16>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %826 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%825, %expanded_516 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_517 = tensor.expand_shape %cst_77 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %827 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%826, %expanded_517 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_518 = tensor.expand_shape %cst_76 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %828 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%827, %expanded_518 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %829 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%828 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %830 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%829 : tensor<32x1152x7x7xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %831 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%830 : tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x1152x7x7xf32>
    %832 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%830, %831 : tensor<32x1152x7x7xf32>, tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %833 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%832 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %834 = tensor.empty() : tensor<32x1152x1x1xbf16>
    %835 = linalg.fill ins(%cst : bf16) outs(%834 : tensor<32x1152x1x1xbf16>) -> tensor<32x1152x1x1xbf16>
    %836 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%833 : tensor<32x1152x7x7xbf16>) outs(%835 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %837 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%836 : tensor<32x1152x1x1xbf16>) outs(%834 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_319 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %838 = tensor.empty() : tensor<32x48x1x1xf32>
    %839 = tensor.empty() : tensor<48xf32>
    %840 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_74 : tensor<48xbf16>) outs(%839 : tensor<48xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<48xf32>
    %broadcasted_519 = linalg.broadcast ins(%840 : tensor<48xf32>) outs(%838 : tensor<32x48x1x1xf32>) dimensions = [0, 2, 3] 
    %841 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%837, %cst_75 : tensor<32x1152x1x1xbf16>, tensor<48x1152x1x1xbf16>) outs(%broadcasted_519 : tensor<32x48x1x1xf32>) -> tensor<32x48x1x1xf32>
    %842 = tensor.empty() : tensor<32x48x1x1xbf16>
    %843 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%841 : tensor<32x48x1x1xf32>) outs(%842 : tensor<32x48x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x48x1x1xbf16>
    %844 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%843 : tensor<32x48x1x1xbf16>) outs(%838 : tensor<32x48x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x48x1x1xf32>
    %845 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%844 : tensor<32x48x1x1xf32>) outs(%838 : tensor<32x48x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x48x1x1xf32>
    %846 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%844, %845 : tensor<32x48x1x1xf32>, tensor<32x48x1x1xf32>) outs(%838 : tensor<32x48x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x48x1x1xf32>
    %847 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%846 : tensor<32x48x1x1xf32>) outs(%842 : tensor<32x48x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x48x1x1xbf16>
    %848 = tensor.empty() : tensor<32x1152x1x1xf32>
    %849 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_72 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %broadcasted_520 = linalg.broadcast ins(%849 : tensor<1152xf32>) outs(%848 : tensor<32x1152x1x1xf32>) dimensions = [0, 2, 3] 
    %850 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%847, %cst_73 : tensor<32x48x1x1xbf16>, tensor<1152x48x1x1xbf16>) outs(%broadcasted_520 : tensor<32x1152x1x1xf32>) -> tensor<32x1152x1x1xf32>
    %851 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%850 : tensor<32x1152x1x1xf32>) outs(%834 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %852 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%851 : tensor<32x1152x1x1xbf16>) outs(%834 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %853 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%833, %852 : tensor<32x1152x7x7xbf16>, tensor<32x1152x1x1xbf16>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %854 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%853, %cst_71 : tensor<32x1152x7x7xbf16>, tensor<192x1152x1x1xbf16>) outs(%783 : tensor<32x192x7x7xf32>) -> tensor<32x192x7x7xf32>
    %855 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%854 : tensor<32x192x7x7xf32>) outs(%785 : tensor<32x192x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x192x7x7xbf16>
    %856 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_70 : tensor<192xbf16>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<192xf32>
    %857 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_69 : tensor<192xbf16>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<192xf32>
    %858 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%857 : tensor<192xf32>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<192xf32>
    %859 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%858 : tensor<192xf32>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<192xf32>
    %860 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%859 : tensor<192xf32>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<192xf32>
    %expanded_521 = tensor.expand_shape %856 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xf32> into tensor<192x1x1xf32>
    %expanded_522 = tensor.expand_shape %860 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xf32> into tensor<192x1x1xf32>
    %861 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%855, %expanded_521 : tensor<32x192x7x7xbf16>, tensor<192x1x1xf32>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x192x7x7xf32>
    %862 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%861, %expanded_522 : tensor<32x192x7x7xf32>, tensor<192x1x1xf32>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x192x7x7xf32>
    %expanded_523 = tensor.expand_shape %cst_68 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xbf16> into tensor<192x1x1xbf16>
    %863 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%862, %expanded_523 : tensor<32x192x7x7xf32>, tensor<192x1x1xbf16>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x192x7x7xf32>
    %expanded_524 = tensor.expand_shape %cst_67 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xbf16> into tensor<192x1x1xbf16>
    %864 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%863, %expanded_524 : tensor<32x192x7x7xf32>, tensor<192x1x1xbf16>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x192x7x7xf32>
    %865 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%864 : tensor<32x192x7x7xf32>) outs(%785 : tensor<32x192x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x192x7x7xbf16>
    %866 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%865, %797 : tensor<32x192x7x7xbf16>, tensor<32x192x7x7xbf16>) outs(%785 : tensor<32x192x7x7xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.addf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x192x7x7xbf16>
    %867 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%866, %cst_66 : tensor<32x192x7x7xbf16>, tensor<1152x192x1x1xbf16>) outs(%799 : tensor<32x1152x7x7xf32>) -> tensor<32x1152x7x7xf32>
    %868 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%867 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %869 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_65 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %870 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_64 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %871 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%870 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %872 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%871 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %873 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%872 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %expanded_525 = tensor.expand_shape %869 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %expanded_526 = tensor.expand_shape %873 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %874 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%868, %expanded_525 : tensor<32x1152x7x7xbf16>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %875 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%874, %expanded_526 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_527 = tensor.expand_shape %cst_63 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %876 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%875, %expanded_527 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_528 = tensor.expand_shape %cst_62 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %877 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%876, %expanded_528 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %878 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%877 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %879 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%878 : tensor<32x1152x7x7xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %880 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%879 : tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x1152x7x7xf32>
    %881 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%879, %880 : tensor<32x1152x7x7xf32>, tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %882 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%881 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %padded_529 = tensor.pad %882 low[0, 0, 2, 2] high[0, 0, 2, 2] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x1152x7x7xbf16> to tensor<32x1152x11x11xbf16>
    %collapsed_530 = tensor.collapse_shape %cst_61 [[0, 1], [2], [3]] : tensor<1152x1x5x5xbf16> into tensor<1152x5x5xbf16>
    %883 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_529, %collapsed_530 : tensor<32x1152x11x11xbf16>, tensor<1152x5x5xbf16>) outs(%799 : tensor<32x1152x7x7xf32>) -> tensor<32x1152x7x7xf32>
    %884 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%883 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %885 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_60 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %886 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_59 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %887 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%886 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %888 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%887 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %889 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%888 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %expanded_531 = tensor.expand_shape %885 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %expanded_532 = tensor.expand_shape %889 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %890 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%884, %expanded_531 : tensor<32x1152x7x7xbf16>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %891 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%890, %expanded_532 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_533 = tensor.expand_shape %cst_58 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %892 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%891, %expanded_533 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_534 = tensor.expand_shape %cst_57 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %893 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%892, %expanded_534 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %894 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%893 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %895 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%894 : tensor<32x1152x7x7xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %896 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%895 : tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x1152x7x7xf32>
    %897 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%895, %896 : tensor<32x1152x7x7xf32>, tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %898 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%897 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %899 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%898 : tensor<32x1152x7x7xbf16>) outs(%835 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %900 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%899 : tensor<32x1152x1x1xbf16>) outs(%834 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_319 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %901 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_55 : tensor<48xbf16>) outs(%839 : tensor<48xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<48xf32>
    %broadcasted_535 = linalg.broadcast ins(%901 : tensor<48xf32>) outs(%838 : tensor<32x48x1x1xf32>) dimensions = [0, 2, 3] 
    %902 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%900, %cst_56 : tensor<32x1152x1x1xbf16>, tensor<48x1152x1x1xbf16>) outs(%broadcasted_535 : tensor<32x48x1x1xf32>) -> tensor<32x48x1x1xf32>
    %903 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%902 : tensor<32x48x1x1xf32>) outs(%842 : tensor<32x48x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x48x1x1xbf16>
    %904 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%903 : tensor<32x48x1x1xbf16>) outs(%838 : tensor<32x48x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x48x1x1xf32>
    %905 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%904 : tensor<32x48x1x1xf32>) outs(%838 : tensor<32x48x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x48x1x1xf32>
    %906 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%904, %905 : tensor<32x48x1x1xf32>, tensor<32x48x1x1xf32>) outs(%838 : tensor<32x48x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x48x1x1xf32>
    %907 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%906 : tensor<32x48x1x1xf32>) outs(%842 : tensor<32x48x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x48x1x1xbf16>
    %908 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_53 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %broadcasted_536 = linalg.broadcast ins(%908 : tensor<1152xf32>) outs(%848 : tensor<32x1152x1x1xf32>) dimensions = [0, 2, 3] 
    %909 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%907, %cst_54 : tensor<32x48x1x1xbf16>, tensor<1152x48x1x1xbf16>) outs(%broadcasted_536 : tensor<32x1152x1x1xf32>) -> tensor<32x1152x1x1xf32>
    %910 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%909 : tensor<32x1152x1x1xf32>) outs(%834 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %911 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%910 : tensor<32x1152x1x1xbf16>) outs(%834 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %912 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%898, %911 : tensor<32x1152x7x7xbf16>, tensor<32x1152x1x1xbf16>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %913 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%912, %cst_52 : tensor<32x1152x7x7xbf16>, tensor<192x1152x1x1xbf16>) outs(%783 : tensor<32x192x7x7xf32>) -> tensor<32x192x7x7xf32>
    %914 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%913 : tensor<32x192x7x7xf32>) outs(%785 : tensor<32x192x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x192x7x7xbf16>
    %915 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_51 : tensor<192xbf16>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<192xf32>
    %916 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_50 : tensor<192xbf16>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<192xf32>
    %917 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%916 : tensor<192xf32>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<192xf32>
    %918 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%917 : tensor<192xf32>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<192xf32>
    %919 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%918 : tensor<192xf32>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<192xf32>
    %expanded_537 = tensor.expand_shape %915 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xf32> into tensor<192x1x1xf32>
    %expanded_538 = tensor.expand_shape %919 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xf32> into tensor<192x1x1xf32>
    %920 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%914, %expanded_537 : tensor<32x192x7x7xbf16>, tensor<192x1x1xf32>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x192x7x7xf32>
    %921 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%920, %expanded_538 : tensor<32x192x7x7xf32>, tensor<192x1x1xf32>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x192x7x7xf32>
    %expanded_539 = tensor.expand_shape %cst_49 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xbf16> into tensor<192x1x1xbf16>
    %922 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%921, %expanded_539 : tensor<32x192x7x7xf32>, tensor<192x1x1xbf16>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x192x7x7xf32>
    %expanded_540 = tensor.expand_shape %cst_48 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xbf16> into tensor<192x1x1xbf16>
    %923 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%922, %expanded_540 : tensor<32x192x7x7xf32>, tensor<192x1x1xbf16>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x192x7x7xf32>
    %924 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%923 : tensor<32x192x7x7xf32>) outs(%785 : tensor<32x192x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x192x7x7xbf16>
    %925 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%924, %866 : tensor<32x192x7x7xbf16>, tensor<32x192x7x7xbf16>) outs(%785 : tensor<32x192x7x7xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.addf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x192x7x7xbf16>
    %926 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%925, %cst_47 : tensor<32x192x7x7xbf16>, tensor<1152x192x1x1xbf16>) outs(%799 : tensor<32x1152x7x7xf32>) -> tensor<32x1152x7x7xf32>
    %927 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%926 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %928 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_46 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %929 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_45 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %930 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%929 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %931 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%930 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %932 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%931 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %expanded_541 = tensor.expand_shape %928 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %expanded_542 = tensor.expand_shape %932 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %933 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%927, %expanded_541 : tensor<32x1152x7x7xbf16>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %934 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%933, %expanded_542 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_543 = tensor.expand_shape %cst_44 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %935 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%934, %expanded_543 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_544 = tensor.expand_shape %cst_43 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %936 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%935, %expanded_544 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %937 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%936 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %938 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%937 : tensor<32x1152x7x7xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %939 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%938 : tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x1152x7x7xf32>
    %940 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%938, %939 : tensor<32x1152x7x7xf32>, tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %941 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%940 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %padded_545 = tensor.pad %941 low[0, 0, 2, 2] high[0, 0, 2, 2] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x1152x7x7xbf16> to tensor<32x1152x11x11xbf16>
    %collapsed_546 = tensor.collapse_shape %cst_42 [[0, 1], [2], [3]] : tensor<1152x1x5x5xbf16> into tensor<1152x5x5xbf16>
    %942 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_545, %collapsed_546 : tensor<32x1152x11x11xbf16>, tensor<1152x5x5xbf16>) outs(%799 : tensor<32x1152x7x7xf32>) -> tensor<32x1152x7x7xf32>
    %943 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%942 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %944 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_41 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %945 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_40 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %946 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%945 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %947 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%946 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %948 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%947 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %expanded_547 = tensor.expand_shape %944 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %expanded_548 = tensor.expand_shape %948 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %949 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%943, %expanded_547 : tensor<32x1152x7x7xbf16>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %950 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%949, %expanded_548 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_549 = tensor.expand_shape %cst_39 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %951 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%950, %expanded_549 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_550 = tensor.expand_shape %cst_38 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %952 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%951, %expanded_550 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %953 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%952 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %954 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%953 : tensor<32x1152x7x7xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %955 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%954 : tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x1152x7x7xf32>
    %956 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%954, %955 : tensor<32x1152x7x7xf32>, tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %957 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%956 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %958 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%957 : tensor<32x1152x7x7xbf16>) outs(%835 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %959 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%958 : tensor<32x1152x1x1xbf16>) outs(%834 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_319 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %960 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_36 : tensor<48xbf16>) outs(%839 : tensor<48xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<48xf32>
    %broadcasted_551 = linalg.broadcast ins(%960 : tensor<48xf32>) outs(%838 : tensor<32x48x1x1xf32>) dimensions = [0, 2, 3] 
    %961 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%959, %cst_37 : tensor<32x1152x1x1xbf16>, tensor<48x1152x1x1xbf16>) outs(%broadcasted_551 : tensor<32x48x1x1xf32>) -> tensor<32x48x1x1xf32>
    %962 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%961 : tensor<32x48x1x1xf32>) outs(%842 : tensor<32x48x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x48x1x1xbf16>
    %963 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%962 : tensor<32x48x1x1xbf16>) outs(%838 : tensor<32x48x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x48x1x1xf32>
    %964 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%963 : tensor<32x48x1x1xf32>) outs(%838 : tensor<32x48x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x48x1x1xf32>
    %965 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%963, %964 : tensor<32x48x1x1xf32>, tensor<32x48x1x1xf32>) outs(%838 : tensor<32x48x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x48x1x1xf32>
    %966 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%965 : tensor<32x48x1x1xf32>) outs(%842 : tensor<32x48x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x48x1x1xbf16>
    %967 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_34 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %broadcasted_552 = linalg.broadcast ins(%967 : tensor<1152xf32>) outs(%848 : tensor<32x1152x1x1xf32>) dimensions = [0, 2, 3] 
    %968 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%966, %cst_35 : tensor<32x48x1x1xbf16>, tensor<1152x48x1x1xbf16>) outs(%broadcasted_552 : tensor<32x1152x1x1xf32>) -> tensor<32x1152x1x1xf32>
    %969 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%968 : tensor<32x1152x1x1xf32>) outs(%834 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %970 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%969 : tensor<32x1152x1x1xbf16>) outs(%834 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %971 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%957, %970 : tensor<32x1152x7x7xbf16>, tensor<32x1152x1x1xbf16>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %972 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%971, %cst_33 : tensor<32x1152x7x7xbf16>, tensor<192x1152x1x1xbf16>) outs(%783 : tensor<32x192x7x7xf32>) -> tensor<32x192x7x7xf32>
    %973 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%972 : tensor<32x192x7x7xf32>) outs(%785 : tensor<32x192x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x192x7x7xbf16>
    %974 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_32 : tensor<192xbf16>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<192xf32>
    %975 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_31 : tensor<192xbf16>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<192xf32>
    %976 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%975 : tensor<192xf32>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<192xf32>
    %977 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%976 : tensor<192xf32>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<192xf32>
    %978 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%977 : tensor<192xf32>) outs(%787 : tensor<192xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<192xf32>
    %expanded_553 = tensor.expand_shape %974 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xf32> into tensor<192x1x1xf32>
    %expanded_554 = tensor.expand_shape %978 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xf32> into tensor<192x1x1xf32>
    %979 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%973, %expanded_553 : tensor<32x192x7x7xbf16>, tensor<192x1x1xf32>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x192x7x7xf32>
    %980 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%979, %expanded_554 : tensor<32x192x7x7xf32>, tensor<192x1x1xf32>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x192x7x7xf32>
    %expanded_555 = tensor.expand_shape %cst_30 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xbf16> into tensor<192x1x1xbf16>
    %981 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%980, %expanded_555 : tensor<32x192x7x7xf32>, tensor<192x1x1xbf16>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x192x7x7xf32>
    %expanded_556 = tensor.expand_shape %cst_29 [[0, 1, 2]] output_shape [192, 1, 1] : tensor<192xbf16> into tensor<192x1x1xbf16>
    %982 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%981, %expanded_556 : tensor<32x192x7x7xf32>, tensor<192x1x1xbf16>) outs(%782 : tensor<32x192x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x192x7x7xf32>
    %983 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%982 : tensor<32x192x7x7xf32>) outs(%785 : tensor<32x192x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x192x7x7xbf16>
    %984 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%983, %925 : tensor<32x192x7x7xbf16>, tensor<32x192x7x7xbf16>) outs(%785 : tensor<32x192x7x7xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.addf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x192x7x7xbf16>
    %985 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%984, %cst_28 : tensor<32x192x7x7xbf16>, tensor<1152x192x1x1xbf16>) outs(%799 : tensor<32x1152x7x7xf32>) -> tensor<32x1152x7x7xf32>
    %986 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%985 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %987 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_27 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %988 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_26 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %989 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%988 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %990 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%989 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %991 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%990 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %expanded_557 = tensor.expand_shape %987 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %expanded_558 = tensor.expand_shape %991 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %992 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%986, %expanded_557 : tensor<32x1152x7x7xbf16>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %993 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%992, %expanded_558 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_559 = tensor.expand_shape %cst_25 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %994 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%993, %expanded_559 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_560 = tensor.expand_shape %cst_24 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %995 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%994, %expanded_560 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %996 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%995 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %997 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%996 : tensor<32x1152x7x7xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %998 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%997 : tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x1152x7x7xf32>
    %999 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%997, %998 : tensor<32x1152x7x7xf32>, tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %1000 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%999 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %padded_561 = tensor.pad %1000 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : bf16
    } : tensor<32x1152x7x7xbf16> to tensor<32x1152x9x9xbf16>
    %collapsed_562 = tensor.collapse_shape %cst_23 [[0, 1], [2], [3]] : tensor<1152x1x3x3xbf16> into tensor<1152x3x3xbf16>
    %1001 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_561, %collapsed_562 : tensor<32x1152x9x9xbf16>, tensor<1152x3x3xbf16>) outs(%799 : tensor<32x1152x7x7xf32>) -> tensor<32x1152x7x7xf32>
    %1002 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1001 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %1003 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_22 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %1004 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_21 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %1005 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%1004 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %1006 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%1005 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %1007 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%1006 : tensor<1152xf32>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<1152xf32>
    %expanded_563 = tensor.expand_shape %1003 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %expanded_564 = tensor.expand_shape %1007 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xf32> into tensor<1152x1x1xf32>
    %1008 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1002, %expanded_563 : tensor<32x1152x7x7xbf16>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %1009 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1008, %expanded_564 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_565 = tensor.expand_shape %cst_20 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %1010 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1009, %expanded_565 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %expanded_566 = tensor.expand_shape %cst_19 [[0, 1, 2]] output_shape [1152, 1, 1] : tensor<1152xbf16> into tensor<1152x1x1xbf16>
    %1011 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1010, %expanded_566 : tensor<32x1152x7x7xf32>, tensor<1152x1x1xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1152x7x7xf32>
    %1012 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1011 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %1013 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1012 : tensor<32x1152x7x7xbf16>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %1014 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1013 : tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x1152x7x7xf32>
    %1015 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1013, %1014 : tensor<32x1152x7x7xf32>, tensor<32x1152x7x7xf32>) outs(%798 : tensor<32x1152x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1152x7x7xf32>
    %1016 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1015 : tensor<32x1152x7x7xf32>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %1017 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%1016 : tensor<32x1152x7x7xbf16>) outs(%835 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %1018 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1017 : tensor<32x1152x1x1xbf16>) outs(%834 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_319 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %1019 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_17 : tensor<48xbf16>) outs(%839 : tensor<48xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<48xf32>
    %broadcasted_567 = linalg.broadcast ins(%1019 : tensor<48xf32>) outs(%838 : tensor<32x48x1x1xf32>) dimensions = [0, 2, 3] 
    %1020 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%1018, %cst_18 : tensor<32x1152x1x1xbf16>, tensor<48x1152x1x1xbf16>) outs(%broadcasted_567 : tensor<32x48x1x1xf32>) -> tensor<32x48x1x1xf32>
    %1021 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1020 : tensor<32x48x1x1xf32>) outs(%842 : tensor<32x48x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x48x1x1xbf16>
    %1022 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1021 : tensor<32x48x1x1xbf16>) outs(%838 : tensor<32x48x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x48x1x1xf32>
    %1023 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1022 : tensor<32x48x1x1xf32>) outs(%838 : tensor<32x48x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x48x1x1xf32>
    %1024 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1022, %1023 : tensor<32x48x1x1xf32>, tensor<32x48x1x1xf32>) outs(%838 : tensor<32x48x1x1xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x48x1x1xf32>
    %1025 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1024 : tensor<32x48x1x1xf32>) outs(%842 : tensor<32x48x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x48x1x1xbf16>
    %1026 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_15 : tensor<1152xbf16>) outs(%803 : tensor<1152xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1152xf32>
    %broadcasted_568 = linalg.broadcast ins(%1026 : tensor<1152xf32>) outs(%848 : tensor<32x1152x1x1xf32>) dimensions = [0, 2, 3] 
    %1027 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%1025, %cst_16 : tensor<32x48x1x1xbf16>, tensor<1152x48x1x1xbf16>) outs(%broadcasted_568 : tensor<32x1152x1x1xf32>) -> tensor<32x1152x1x1xf32>
    %1028 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1027 : tensor<32x1152x1x1xf32>) outs(%834 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %1029 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1028 : tensor<32x1152x1x1xbf16>) outs(%834 : tensor<32x1152x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.negf %in : bf16
      %1085 = math.exp %1084 : bf16
      %1086 = arith.addf %1085, %cst_2 : bf16
      %1087 = arith.divf %cst_2, %1086 : bf16
      linalg.yield %1087 : bf16
    } -> tensor<32x1152x1x1xbf16>
    %1030 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1016, %1029 : tensor<32x1152x7x7xbf16>, tensor<32x1152x1x1xbf16>) outs(%801 : tensor<32x1152x7x7xbf16>) {
    ^bb0(%in: bf16, %in_578: bf16, %out: bf16):
      %1084 = arith.mulf %in, %in_578 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1152x7x7xbf16>
    %1031 = tensor.empty() : tensor<32x320x7x7xf32>
    %1032 = linalg.fill ins(%cst_0 : f32) outs(%1031 : tensor<32x320x7x7xf32>) -> tensor<32x320x7x7xf32>
    %1033 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%1030, %cst_14 : tensor<32x1152x7x7xbf16>, tensor<320x1152x1x1xbf16>) outs(%1032 : tensor<32x320x7x7xf32>) -> tensor<32x320x7x7xf32>
    %1034 = tensor.empty() : tensor<32x320x7x7xbf16>
    %1035 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1033 : tensor<32x320x7x7xf32>) outs(%1034 : tensor<32x320x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x320x7x7xbf16>
    %1036 = tensor.empty() : tensor<320xf32>
    %1037 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_13 : tensor<320xbf16>) outs(%1036 : tensor<320xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<320xf32>
    %1038 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_12 : tensor<320xbf16>) outs(%1036 : tensor<320xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<320xf32>
    %1039 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%1038 : tensor<320xf32>) outs(%1036 : tensor<320xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<320xf32>
    %1040 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%1039 : tensor<320xf32>) outs(%1036 : tensor<320xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<320xf32>
    %1041 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%1040 : tensor<320xf32>) outs(%1036 : tensor<320xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<320xf32>
    %expanded_569 = tensor.expand_shape %1037 [[0, 1, 2]] output_shape [320, 1, 1] : tensor<320xf32> into tensor<320x1x1xf32>
    %expanded_570 = tensor.expand_shape %1041 [[0, 1, 2]] output_shape [320, 1, 1] : tensor<320xf32> into tensor<320x1x1xf32>
    %1042 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1035, %expanded_569 : tensor<32x320x7x7xbf16>, tensor<320x1x1xf32>) outs(%1031 : tensor<32x320x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x320x7x7xf32>
    %1043 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1042, %expanded_570 : tensor<32x320x7x7xf32>, tensor<320x1x1xf32>) outs(%1031 : tensor<32x320x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x320x7x7xf32>
    %expanded_571 = tensor.expand_shape %cst_11 [[0, 1, 2]] output_shape [320, 1, 1] : tensor<320xbf16> into tensor<320x1x1xbf16>
    %1044 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1043, %expanded_571 : tensor<32x320x7x7xf32>, tensor<320x1x1xbf16>) outs(%1031 : tensor<32x320x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x320x7x7xf32>
    %expanded_572 = tensor.expand_shape %cst_10 [[0, 1, 2]] output_shape [320, 1, 1] : tensor<320xbf16> into tensor<320x1x1xbf16>
    %1045 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1044, %expanded_572 : tensor<32x320x7x7xf32>, tensor<320x1x1xbf16>) outs(%1031 : tensor<32x320x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x320x7x7xf32>
    %1046 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1045 : tensor<32x320x7x7xf32>) outs(%1034 : tensor<32x320x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x320x7x7xbf16>
    %1047 = tensor.empty() : tensor<32x1280x7x7xf32>
    %1048 = linalg.fill ins(%cst_0 : f32) outs(%1047 : tensor<32x1280x7x7xf32>) -> tensor<32x1280x7x7xf32>
    %1049 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%1046, %cst_9 : tensor<32x320x7x7xbf16>, tensor<1280x320x1x1xbf16>) outs(%1048 : tensor<32x1280x7x7xf32>) -> tensor<32x1280x7x7xf32>
    %1050 = tensor.empty() : tensor<32x1280x7x7xbf16>
    %1051 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1049 : tensor<32x1280x7x7xf32>) outs(%1050 : tensor<32x1280x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1280x7x7xbf16>
    %1052 = tensor.empty() : tensor<1280xf32>
    %1053 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_8 : tensor<1280xbf16>) outs(%1052 : tensor<1280xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1280xf32>
    %1054 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_7 : tensor<1280xbf16>) outs(%1052 : tensor<1280xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1280xf32>
    %1055 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%1054 : tensor<1280xf32>) outs(%1052 : tensor<1280xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.truncf %cst_311 : f64 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<1280xf32>
    %1056 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%1055 : tensor<1280xf32>) outs(%1052 : tensor<1280xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = math.sqrt %in : f32
      linalg.yield %1084 : f32
    } -> tensor<1280xf32>
    %1057 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%1056 : tensor<1280xf32>) outs(%1052 : tensor<1280xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %1084, "unimplemented: tensor with zero element"
      %1085 = arith.divf %cst_1, %in : f32
      linalg.yield %1085 : f32
    } -> tensor<1280xf32>
    %expanded_573 = tensor.expand_shape %1053 [[0, 1, 2]] output_shape [1280, 1, 1] : tensor<1280xf32> into tensor<1280x1x1xf32>
    %expanded_574 = tensor.expand_shape %1057 [[0, 1, 2]] output_shape [1280, 1, 1] : tensor<1280xf32> into tensor<1280x1x1xf32>
    %1058 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1051, %expanded_573 : tensor<32x1280x7x7xbf16>, tensor<1280x1x1xf32>) outs(%1047 : tensor<32x1280x7x7xf32>) {
    ^bb0(%in: bf16, %in_578: f32, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      %1085 = arith.subf %1084, %in_578 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1280x7x7xf32>
    %1059 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1058, %expanded_574 : tensor<32x1280x7x7xf32>, tensor<1280x1x1xf32>) outs(%1047 : tensor<32x1280x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1280x7x7xf32>
    %expanded_575 = tensor.expand_shape %cst_6 [[0, 1, 2]] output_shape [1280, 1, 1] : tensor<1280xbf16> into tensor<1280x1x1xbf16>
    %1060 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1059, %expanded_575 : tensor<32x1280x7x7xf32>, tensor<1280x1x1xbf16>) outs(%1047 : tensor<32x1280x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.mulf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1280x7x7xf32>
    %expanded_576 = tensor.expand_shape %cst_5 [[0, 1, 2]] output_shape [1280, 1, 1] : tensor<1280xbf16> into tensor<1280x1x1xbf16>
    %1061 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1060, %expanded_576 : tensor<32x1280x7x7xf32>, tensor<1280x1x1xbf16>) outs(%1047 : tensor<32x1280x7x7xf32>) {
    ^bb0(%in: f32, %in_578: bf16, %out: f32):
      %1084 = arith.extf %in_578 : bf16 to f32
      %1085 = arith.addf %in, %1084 : f32
      linalg.yield %1085 : f32
    } -> tensor<32x1280x7x7xf32>
    %1062 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1061 : tensor<32x1280x7x7xf32>) outs(%1050 : tensor<32x1280x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1280x7x7xbf16>
    %1063 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1062 : tensor<32x1280x7x7xbf16>) outs(%1047 : tensor<32x1280x7x7xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x1280x7x7xf32>
    %1064 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1063 : tensor<32x1280x7x7xf32>) outs(%1047 : tensor<32x1280x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1084 = arith.negf %in : f32
      %1085 = math.exp %1084 : f32
      %1086 = arith.addf %1085, %cst_1 : f32
      %1087 = arith.divf %cst_1, %1086 : f32
      linalg.yield %1087 : f32
    } -> tensor<32x1280x7x7xf32>
    %1065 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1063, %1064 : tensor<32x1280x7x7xf32>, tensor<32x1280x7x7xf32>) outs(%1047 : tensor<32x1280x7x7xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.mulf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1280x7x7xf32>
    %1066 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1065 : tensor<32x1280x7x7xf32>) outs(%1050 : tensor<32x1280x7x7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1280x7x7xbf16>
    %1067 = tensor.empty() : tensor<32x1280x1x1xbf16>
    %1068 = linalg.fill ins(%cst : bf16) outs(%1067 : tensor<32x1280x1x1xbf16>) -> tensor<32x1280x1x1xbf16>
    %1069 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%1066 : tensor<32x1280x7x7xbf16>) outs(%1068 : tensor<32x1280x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.addf %in, %out : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1280x1x1xbf16>
    %1070 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1069 : tensor<32x1280x1x1xbf16>) outs(%1067 : tensor<32x1280x1x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %1084 = arith.divf %in, %cst_319 : bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1280x1x1xbf16>
    %collapsed_577 = tensor.collapse_shape %1070 [[0], [1, 2, 3]] : tensor<32x1280x1x1xbf16> into tensor<32x1280xbf16>
    %1071 = tensor.empty() : tensor<1280x1000xbf16>
    %transposed = linalg.transpose ins(%cst_4 : tensor<1000x1280xbf16>) outs(%1071 : tensor<1280x1000xbf16>) permutation = [1, 0] 
    %1072 = tensor.empty() : tensor<1000xf32>
    %1073 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%cst_3 : tensor<1000xbf16>) outs(%1072 : tensor<1000xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1000xf32>
    %1074 = tensor.empty() : tensor<32x1280xf32>
    %1075 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%collapsed_577 : tensor<32x1280xbf16>) outs(%1074 : tensor<32x1280xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<32x1280xf32>
    %1076 = tensor.empty() : tensor<1280x1000xf32>
    %1077 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed : tensor<1280x1000xbf16>) outs(%1076 : tensor<1280x1000xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %1084 = arith.extf %in : bf16 to f32
      linalg.yield %1084 : f32
    } -> tensor<1280x1000xf32>
    %1078 = tensor.empty() : tensor<32x1000xf32>
    %1079 = linalg.fill ins(%cst_0 : f32) outs(%1078 : tensor<32x1000xf32>) -> tensor<32x1000xf32>
    %1080 = linalg.matmul ins(%1075, %1077 : tensor<32x1280xf32>, tensor<1280x1000xf32>) outs(%1079 : tensor<32x1000xf32>) -> tensor<32x1000xf32>
    %1081 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel"]} ins(%1080, %1073 : tensor<32x1000xf32>, tensor<1000xf32>) outs(%1078 : tensor<32x1000xf32>) {
    ^bb0(%in: f32, %in_578: f32, %out: f32):
      %1084 = arith.addf %in, %in_578 : f32
      linalg.yield %1084 : f32
    } -> tensor<32x1000xf32>
    %1082 = tensor.empty() : tensor<32x1000xbf16>
    %1083 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%1081 : tensor<32x1000xf32>) outs(%1082 : tensor<32x1000xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %1084 = arith.truncf %in : f32 to bf16
      linalg.yield %1084 : bf16
    } -> tensor<32x1000xbf16>
    return %1083 : tensor<32x1000xbf16>
  }
}
