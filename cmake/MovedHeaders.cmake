# Programs keep compiling against the paths that a release installed. Each of
# those that is gone gets a header that includes what took its place.
function(forward_header old)
  list(TRANSFORM ARGN REPLACE .+ "#include \"\\0\"\n")
  list(JOIN ARGN "" includes)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/moved/${old} CONTENT "${includes}")
endfunction()

function(forward_folder old new)
  foreach(name ${ARGN})
    forward_header(${old}/${name}.h ${new}/${name}.h)
  endforeach()
endfunction()

forward_header(autotune/Execution/Array.h autotune/Input/Array.h)
forward_header(autotune/Generators/Generator.h autotune/Tuning/Candidates.h)
forward_header(autotune/Target/Compiler.h
  autotune/Tuning/Candidates.h autotune/Tuning/CompileRequest.h)
forward_header(autotune/Target/FrontEnds.h autotune/Import/FrontEnds.h)
forward_header(autotune/Target/Input.h autotune/Input/Files.h)
forward_header(autotune/Target/KernelAbi.h autotune/Dialect/KernelAbi.h)
forward_header(autotune/Target/Reference.h
  autotune/CodeGen/Reference/Reference.h autotune/Target/Compiler.h)
forward_header(autotune/Transforms/Options.h
  autotune/Options/Options.h runtime/Tuner/Search/Search.h)
forward_header(autotune/Transforms/Session.h autotune/Tuning/Session.h)
# These need more than an include.
file(COPY cmake/Released/Transforms DESTINATION ${PROJECT_BINARY_DIR}/moved/autotune)
file(COPY cmake/Released/Tuner DESTINATION ${PROJECT_BINARY_DIR}/moved/runtime)

forward_folder(runtime/Device runtime/Shipped/Device BFloat16 CudaDriver Device Handles)
forward_folder(runtime/Launch runtime/Shipped/Launch Fibers Runtime State WarpInstructions)
forward_folder(runtime/Database runtime/Tuner/Database Database DatabaseClient Export Record Sqlite)
forward_folder(runtime/Measure runtime/Tuner/Measure
  Bench DeviceLock Expectation Race Stopwatch Values Workload)
forward_folder(runtime/Plan runtime/Tuner/Plan Candidate Inspection Json Knobs LaunchPlan Protocol)
forward_header(runtime/Plan/Signature.h
  runtime/Tuner/Plan/Signature.h runtime/Tuner/Process/MemoryFile.h)
forward_folder(runtime/Process runtime/Tuner/Process
  Child EventLoop Interrupts Lifeline MemoryFile Message ParentChannel Stopped Worker)
foreach(name Backend Contest Machine ProcessBackend Report Scheduler Search Task Timeline)
  forward_header(runtime/Tuner/${name}.h
    runtime/Tuner/Neighbourhood.h runtime/Tuner/Search/${name}.h)
endforeach()
