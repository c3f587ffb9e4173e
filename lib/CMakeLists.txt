# The driver, the plugin and the compile worker all load this one library.
add_library(MLIRAutotune SHARED
  Analysis/Buffers.cpp
  Analysis/Contraction.cpp
  Analysis/Fusible.cpp
  Analysis/InPlace.cpp
  Analysis/IndexDomain.cpp
  Analysis/KernelIdentity.cpp
  Analysis/KernelStructure.cpp
  Analysis/Numerics.cpp
  Dialect/Dialect.cpp
  Dialect/Ops.cpp
  Execution/Arguments.cpp
  Execution/Array.cpp
  Execution/Check.cpp
  Execution/Harness.cpp
  Execution/Program.cpp
  Execution/SharedLibrary.cpp
  Generators/Common/Addressing.cpp
  Generators/Common/CandidateBuilder.cpp
  Generators/Common/Emitter.cpp
  Generators/Common/Evaluator.cpp
  Generators/Common/TiledLaunch.cpp
  Generators/Generator.cpp
  Generators/HopperMatmul/Epilogue.cpp
  Generators/HopperMatmul/HopperMatmul.cpp
  Generators/HopperMatmul/Instructions.cpp
  Generators/HopperMatmul/Matrices.cpp
  Generators/HopperMatmul/Pipeline.cpp
  Generators/InPlace/HandWritten.cpp
  Generators/InPlace/Nest.cpp
  Generators/Loops/Loops.cpp
  Generators/Schedule/Mapping.cpp
  Generators/Schedule/Schedule.cpp
  Target/CodeGen.cpp
  Target/Compiler.cpp
  Target/FrontEnds.cpp
  Target/GpuCompiler.cpp
  Target/HostCompiler.cpp
  Target/KernelAbi.cpp
  Target/Reference.cpp
  Target/Targets.cpp
  Target/Toolchain.cpp
  Transforms/Apply/Apply.cpp
  Transforms/Apply/Bufferize.cpp
  Transforms/Apply/DeviceMemory.cpp
  Transforms/Apply/KernelCalls.cpp
  Transforms/Apply/Placement.cpp
  Transforms/Apply/RuntimeCalls.cpp
  Transforms/EmitCandidates.cpp
  Transforms/Options.cpp
  Transforms/Outline/GivenData.cpp
  Transforms/Outline/Inlining.cpp
  Transforms/Outline/KernelTable.cpp
  Transforms/Outline/Launches.cpp
  Transforms/Outline/Loops.cpp
  Transforms/Outline/MemRefFusion.cpp
  Transforms/Outline/Normalize.cpp
  Transforms/Outline/Outline.cpp
  Transforms/Outline/Specialize.cpp
  Transforms/Outline/TensorFusion.cpp
  Transforms/Pipeline.cpp
  Transforms/Select.cpp
  Transforms/Session.cpp)
add_dependencies(MLIRAutotune AutotuneIncGen)
target_precompile_headers(MLIRAutotune PRIVATE Precompiled.h)
target_link_libraries(MLIRAutotune PUBLIC MLIR LLVM
  PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,AutotuneRuntime> mlir_autotune_runtime)
install(TARGETS MLIRAutotune DESTINATION lib)
