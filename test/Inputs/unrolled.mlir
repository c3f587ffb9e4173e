// Loops that a tracer has unrolled. From @unaligned on, their slices cannot be views.

func.func @of_argument(%given: tensor<9x3x8xf32>, %w: tensor<8x8xf32>, %h0: tensor<3x8xf32>) -> (tensor<3x8xf32>, tensor<3x8xf32>) {
  %x0 = tensor.extract_slice %given[0, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s0 = linalg.matmul ins(%x0, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h0 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h1 = math.tanh %s0 : tensor<3x8xf32>
  %x1 = tensor.extract_slice %given[1, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s1 = linalg.matmul ins(%x1, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h1 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h2 = math.tanh %s1 : tensor<3x8xf32>
  %x2 = tensor.extract_slice %given[2, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s2 = linalg.matmul ins(%x2, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h2 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h3 = math.tanh %s2 : tensor<3x8xf32>
  %x3 = tensor.extract_slice %given[3, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s3 = linalg.matmul ins(%x3, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h3 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h4 = math.tanh %s3 : tensor<3x8xf32>
  %x4 = tensor.extract_slice %given[4, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s4 = linalg.matmul ins(%x4, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h4 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h5 = math.tanh %s4 : tensor<3x8xf32>
  %x5 = tensor.extract_slice %given[5, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s5 = linalg.matmul ins(%x5, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h5 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h6 = math.tanh %s5 : tensor<3x8xf32>
  %x6 = tensor.extract_slice %given[6, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s6 = linalg.matmul ins(%x6, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h6 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h7 = math.tanh %s6 : tensor<3x8xf32>
  %x7 = tensor.extract_slice %given[7, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s7 = linalg.matmul ins(%x7, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h7 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h8 = math.tanh %s7 : tensor<3x8xf32>
  %x8 = tensor.extract_slice %given[8, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s8 = linalg.matmul ins(%x8, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h8 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h9 = math.tanh %s8 : tensor<3x8xf32>
  return %h9, %x4 : tensor<3x8xf32>, tensor<3x8xf32>
}

func.func @of_result(%given: tensor<9x3x12xf32>, %w: tensor<12x12xf32>, %h0: tensor<3x12xf32>) -> (tensor<3x12xf32>, tensor<3x12xf32>) {
  %x = math.sin %given : tensor<9x3x12xf32>
  %x0 = tensor.extract_slice %x[0, 0, 0] [1, 3, 12] [1, 1, 1] : tensor<9x3x12xf32> to tensor<3x12xf32>
  %s0 = linalg.matmul ins(%x0, %w : tensor<3x12xf32>, tensor<12x12xf32>) outs(%h0 : tensor<3x12xf32>) -> tensor<3x12xf32>
  %h1 = math.tanh %s0 : tensor<3x12xf32>
  %x1 = tensor.extract_slice %x[1, 0, 0] [1, 3, 12] [1, 1, 1] : tensor<9x3x12xf32> to tensor<3x12xf32>
  %s1 = linalg.matmul ins(%x1, %w : tensor<3x12xf32>, tensor<12x12xf32>) outs(%h1 : tensor<3x12xf32>) -> tensor<3x12xf32>
  %h2 = math.tanh %s1 : tensor<3x12xf32>
  %x2 = tensor.extract_slice %x[2, 0, 0] [1, 3, 12] [1, 1, 1] : tensor<9x3x12xf32> to tensor<3x12xf32>
  %s2 = linalg.matmul ins(%x2, %w : tensor<3x12xf32>, tensor<12x12xf32>) outs(%h2 : tensor<3x12xf32>) -> tensor<3x12xf32>
  %h3 = math.tanh %s2 : tensor<3x12xf32>
  %x3 = tensor.extract_slice %x[3, 0, 0] [1, 3, 12] [1, 1, 1] : tensor<9x3x12xf32> to tensor<3x12xf32>
  %s3 = linalg.matmul ins(%x3, %w : tensor<3x12xf32>, tensor<12x12xf32>) outs(%h3 : tensor<3x12xf32>) -> tensor<3x12xf32>
  %h4 = math.tanh %s3 : tensor<3x12xf32>
  %x4 = tensor.extract_slice %x[4, 0, 0] [1, 3, 12] [1, 1, 1] : tensor<9x3x12xf32> to tensor<3x12xf32>
  %s4 = linalg.matmul ins(%x4, %w : tensor<3x12xf32>, tensor<12x12xf32>) outs(%h4 : tensor<3x12xf32>) -> tensor<3x12xf32>
  %h5 = math.tanh %s4 : tensor<3x12xf32>
  %x5 = tensor.extract_slice %x[5, 0, 0] [1, 3, 12] [1, 1, 1] : tensor<9x3x12xf32> to tensor<3x12xf32>
  %s5 = linalg.matmul ins(%x5, %w : tensor<3x12xf32>, tensor<12x12xf32>) outs(%h5 : tensor<3x12xf32>) -> tensor<3x12xf32>
  %h6 = math.tanh %s5 : tensor<3x12xf32>
  %x6 = tensor.extract_slice %x[6, 0, 0] [1, 3, 12] [1, 1, 1] : tensor<9x3x12xf32> to tensor<3x12xf32>
  %s6 = linalg.matmul ins(%x6, %w : tensor<3x12xf32>, tensor<12x12xf32>) outs(%h6 : tensor<3x12xf32>) -> tensor<3x12xf32>
  %h7 = math.tanh %s6 : tensor<3x12xf32>
  %x7 = tensor.extract_slice %x[7, 0, 0] [1, 3, 12] [1, 1, 1] : tensor<9x3x12xf32> to tensor<3x12xf32>
  %s7 = linalg.matmul ins(%x7, %w : tensor<3x12xf32>, tensor<12x12xf32>) outs(%h7 : tensor<3x12xf32>) -> tensor<3x12xf32>
  %h8 = math.tanh %s7 : tensor<3x12xf32>
  %x8 = tensor.extract_slice %x[8, 0, 0] [1, 3, 12] [1, 1, 1] : tensor<9x3x12xf32> to tensor<3x12xf32>
  %s8 = linalg.matmul ins(%x8, %w : tensor<3x12xf32>, tensor<12x12xf32>) outs(%h8 : tensor<3x12xf32>) -> tensor<3x12xf32>
  %h9 = math.tanh %s8 : tensor<3x12xf32>
  return %h9, %x4 : tensor<3x12xf32>, tensor<3x12xf32>
}

func.func @of_vector(%given: tensor<40xf32>, %w: tensor<8x8xf32>, %h0: tensor<8xf32>) -> tensor<8xf32> {
  %x = math.sin %given : tensor<40xf32>
  %x0 = tensor.extract_slice %x[0] [8] [1] : tensor<40xf32> to tensor<8xf32>
  %h1 = linalg.matvec ins(%w, %x0 : tensor<8x8xf32>, tensor<8xf32>) outs(%h0 : tensor<8xf32>) -> tensor<8xf32>
  %x1 = tensor.extract_slice %x[4] [8] [1] : tensor<40xf32> to tensor<8xf32>
  %h2 = linalg.matvec ins(%w, %x1 : tensor<8x8xf32>, tensor<8xf32>) outs(%h1 : tensor<8xf32>) -> tensor<8xf32>
  %x2 = tensor.extract_slice %x[8] [8] [1] : tensor<40xf32> to tensor<8xf32>
  %h3 = linalg.matvec ins(%w, %x2 : tensor<8x8xf32>, tensor<8xf32>) outs(%h2 : tensor<8xf32>) -> tensor<8xf32>
  %x3 = tensor.extract_slice %x[12] [8] [1] : tensor<40xf32> to tensor<8xf32>
  %h4 = linalg.matvec ins(%w, %x3 : tensor<8x8xf32>, tensor<8xf32>) outs(%h3 : tensor<8xf32>) -> tensor<8xf32>
  %x4 = tensor.extract_slice %x[16] [8] [1] : tensor<40xf32> to tensor<8xf32>
  %h5 = linalg.matvec ins(%w, %x4 : tensor<8x8xf32>, tensor<8xf32>) outs(%h4 : tensor<8xf32>) -> tensor<8xf32>
  %x5 = tensor.extract_slice %x[20] [8] [1] : tensor<40xf32> to tensor<8xf32>
  %h6 = linalg.matvec ins(%w, %x5 : tensor<8x8xf32>, tensor<8xf32>) outs(%h5 : tensor<8xf32>) -> tensor<8xf32>
  %x6 = tensor.extract_slice %x[24] [8] [1] : tensor<40xf32> to tensor<8xf32>
  %h7 = linalg.matvec ins(%w, %x6 : tensor<8x8xf32>, tensor<8xf32>) outs(%h6 : tensor<8xf32>) -> tensor<8xf32>
  %x7 = tensor.extract_slice %x[28] [8] [1] : tensor<40xf32> to tensor<8xf32>
  %h8 = linalg.matvec ins(%w, %x7 : tensor<8x8xf32>, tensor<8xf32>) outs(%h7 : tensor<8xf32>) -> tensor<8xf32>
  %x8 = tensor.extract_slice %x[32] [8] [1] : tensor<40xf32> to tensor<8xf32>
  %h9 = linalg.matvec ins(%w, %x8 : tensor<8x8xf32>, tensor<8xf32>) outs(%h8 : tensor<8xf32>) -> tensor<8xf32>
  return %h9 : tensor<8xf32>
}

func.func @unaligned(%given: tensor<9x3x5xf32>, %w: tensor<5x5xf32>, %h0: tensor<3x5xf32>) -> (tensor<3x5xf32>, tensor<3x5xf32>) {
  %x0 = tensor.extract_slice %given[0, 0, 0] [1, 3, 5] [1, 1, 1] : tensor<9x3x5xf32> to tensor<3x5xf32>
  %s0 = linalg.matmul ins(%x0, %w : tensor<3x5xf32>, tensor<5x5xf32>) outs(%h0 : tensor<3x5xf32>) -> tensor<3x5xf32>
  %h1 = math.tanh %s0 : tensor<3x5xf32>
  %x1 = tensor.extract_slice %given[1, 0, 0] [1, 3, 5] [1, 1, 1] : tensor<9x3x5xf32> to tensor<3x5xf32>
  %s1 = linalg.matmul ins(%x1, %w : tensor<3x5xf32>, tensor<5x5xf32>) outs(%h1 : tensor<3x5xf32>) -> tensor<3x5xf32>
  %h2 = math.tanh %s1 : tensor<3x5xf32>
  %x2 = tensor.extract_slice %given[2, 0, 0] [1, 3, 5] [1, 1, 1] : tensor<9x3x5xf32> to tensor<3x5xf32>
  %s2 = linalg.matmul ins(%x2, %w : tensor<3x5xf32>, tensor<5x5xf32>) outs(%h2 : tensor<3x5xf32>) -> tensor<3x5xf32>
  %h3 = math.tanh %s2 : tensor<3x5xf32>
  %x3 = tensor.extract_slice %given[3, 0, 0] [1, 3, 5] [1, 1, 1] : tensor<9x3x5xf32> to tensor<3x5xf32>
  %s3 = linalg.matmul ins(%x3, %w : tensor<3x5xf32>, tensor<5x5xf32>) outs(%h3 : tensor<3x5xf32>) -> tensor<3x5xf32>
  %h4 = math.tanh %s3 : tensor<3x5xf32>
  %x4 = tensor.extract_slice %given[4, 0, 0] [1, 3, 5] [1, 1, 1] : tensor<9x3x5xf32> to tensor<3x5xf32>
  %s4 = linalg.matmul ins(%x4, %w : tensor<3x5xf32>, tensor<5x5xf32>) outs(%h4 : tensor<3x5xf32>) -> tensor<3x5xf32>
  %h5 = math.tanh %s4 : tensor<3x5xf32>
  %x5 = tensor.extract_slice %given[5, 0, 0] [1, 3, 5] [1, 1, 1] : tensor<9x3x5xf32> to tensor<3x5xf32>
  %s5 = linalg.matmul ins(%x5, %w : tensor<3x5xf32>, tensor<5x5xf32>) outs(%h5 : tensor<3x5xf32>) -> tensor<3x5xf32>
  %h6 = math.tanh %s5 : tensor<3x5xf32>
  %x6 = tensor.extract_slice %given[6, 0, 0] [1, 3, 5] [1, 1, 1] : tensor<9x3x5xf32> to tensor<3x5xf32>
  %s6 = linalg.matmul ins(%x6, %w : tensor<3x5xf32>, tensor<5x5xf32>) outs(%h6 : tensor<3x5xf32>) -> tensor<3x5xf32>
  %h7 = math.tanh %s6 : tensor<3x5xf32>
  %x7 = tensor.extract_slice %given[7, 0, 0] [1, 3, 5] [1, 1, 1] : tensor<9x3x5xf32> to tensor<3x5xf32>
  %s7 = linalg.matmul ins(%x7, %w : tensor<3x5xf32>, tensor<5x5xf32>) outs(%h7 : tensor<3x5xf32>) -> tensor<3x5xf32>
  %h8 = math.tanh %s7 : tensor<3x5xf32>
  %x8 = tensor.extract_slice %given[8, 0, 0] [1, 3, 5] [1, 1, 1] : tensor<9x3x5xf32> to tensor<3x5xf32>
  %s8 = linalg.matmul ins(%x8, %w : tensor<3x5xf32>, tensor<5x5xf32>) outs(%h8 : tensor<3x5xf32>) -> tensor<3x5xf32>
  %h9 = math.tanh %s8 : tensor<3x5xf32>
  return %h9, %x4 : tensor<3x5xf32>, tensor<3x5xf32>
}

func.func @of_slice(%wide: tensor<9x3x12xf32>, %w: tensor<8x8xf32>, %h0: tensor<3x8xf32>) -> (tensor<3x8xf32>, tensor<3x8xf32>) {
  %given = tensor.extract_slice %wide[0, 0, 1] [9, 3, 8] [1, 1, 1] : tensor<9x3x12xf32> to tensor<9x3x8xf32>
  %x0 = tensor.extract_slice %given[0, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s0 = linalg.matmul ins(%x0, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h0 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h1 = math.tanh %s0 : tensor<3x8xf32>
  %x1 = tensor.extract_slice %given[1, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s1 = linalg.matmul ins(%x1, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h1 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h2 = math.tanh %s1 : tensor<3x8xf32>
  %x2 = tensor.extract_slice %given[2, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s2 = linalg.matmul ins(%x2, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h2 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h3 = math.tanh %s2 : tensor<3x8xf32>
  %x3 = tensor.extract_slice %given[3, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s3 = linalg.matmul ins(%x3, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h3 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h4 = math.tanh %s3 : tensor<3x8xf32>
  %x4 = tensor.extract_slice %given[4, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s4 = linalg.matmul ins(%x4, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h4 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h5 = math.tanh %s4 : tensor<3x8xf32>
  %x5 = tensor.extract_slice %given[5, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s5 = linalg.matmul ins(%x5, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h5 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h6 = math.tanh %s5 : tensor<3x8xf32>
  %x6 = tensor.extract_slice %given[6, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s6 = linalg.matmul ins(%x6, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h6 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h7 = math.tanh %s6 : tensor<3x8xf32>
  %x7 = tensor.extract_slice %given[7, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s7 = linalg.matmul ins(%x7, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h7 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h8 = math.tanh %s7 : tensor<3x8xf32>
  %x8 = tensor.extract_slice %given[8, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s8 = linalg.matmul ins(%x8, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h8 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h9 = math.tanh %s8 : tensor<3x8xf32>
  return %h9, %x4 : tensor<3x8xf32>, tensor<3x8xf32>
}

func.func @of_writable(%given: tensor<9x3x8xf32> {bufferization.writable = true}, %w: tensor<8x8xf32>, %h0: tensor<3x8xf32>) -> (tensor<3x8xf32>, tensor<3x8xf32>) {
  %x0 = tensor.extract_slice %given[0, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s0 = linalg.matmul ins(%x0, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h0 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h1 = math.tanh %s0 : tensor<3x8xf32>
  %x1 = tensor.extract_slice %given[1, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s1 = linalg.matmul ins(%x1, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h1 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h2 = math.tanh %s1 : tensor<3x8xf32>
  %x2 = tensor.extract_slice %given[2, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s2 = linalg.matmul ins(%x2, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h2 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h3 = math.tanh %s2 : tensor<3x8xf32>
  %x3 = tensor.extract_slice %given[3, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s3 = linalg.matmul ins(%x3, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h3 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h4 = math.tanh %s3 : tensor<3x8xf32>
  %x4 = tensor.extract_slice %given[4, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s4 = linalg.matmul ins(%x4, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h4 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h5 = math.tanh %s4 : tensor<3x8xf32>
  %x5 = tensor.extract_slice %given[5, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s5 = linalg.matmul ins(%x5, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h5 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h6 = math.tanh %s5 : tensor<3x8xf32>
  %x6 = tensor.extract_slice %given[6, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s6 = linalg.matmul ins(%x6, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h6 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h7 = math.tanh %s6 : tensor<3x8xf32>
  %x7 = tensor.extract_slice %given[7, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s7 = linalg.matmul ins(%x7, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h7 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h8 = math.tanh %s7 : tensor<3x8xf32>
  %x8 = tensor.extract_slice %given[8, 0, 0] [1, 3, 8] [1, 1, 1] : tensor<9x3x8xf32> to tensor<3x8xf32>
  %s8 = linalg.matmul ins(%x8, %w : tensor<3x8xf32>, tensor<8x8xf32>) outs(%h8 : tensor<3x8xf32>) -> tensor<3x8xf32>
  %h9 = math.tanh %s8 : tensor<3x8xf32>
  return %h9, %x4 : tensor<3x8xf32>, tensor<3x8xf32>
}
