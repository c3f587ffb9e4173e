# Device and Launch use no LLVM. The shared library serves mlir-runner and the
# driver's `run`; the archive is linked into what `--emit=shared` writes.
add_library(AutotuneDevice OBJECT
  Device/CudaDevice.cpp
  Device/CudaDriver.cpp
  Device/Device.cpp
  Device/HostDevice.cpp)
add_library(AutotuneLaunch OBJECT
  Launch/Builtins.cpp
  Launch/Fibers.cpp
  Launch/Kernels.cpp
  Launch/Memory.cpp
  Launch/Replay.cpp
  Launch/State.cpp
  Launch/Streams.cpp
  Launch/WarpInstructions.cpp)
set_target_properties(AutotuneDevice AutotuneLaunch PROPERTIES
  CXX_VISIBILITY_PRESET hidden)

add_library(mlir_autotune_runtime SHARED)
add_library(mlir_autotune_runtime_static STATIC)
set_target_properties(mlir_autotune_runtime_static PROPERTIES
  OUTPUT_NAME mlir_autotune_runtime
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
foreach(library mlir_autotune_runtime mlir_autotune_runtime_static)
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:AutotuneDevice> $<TARGET_OBJECTS:AutotuneLaunch>)
  install(TARGETS ${library} EXPORT MLIRAutotuneTargets DESTINATION lib)
endforeach()

add_library(AutotuneRuntime STATIC
  Database/Database.cpp
  Database/DatabaseClient.cpp
  Database/Export.cpp
  Database/Record.cpp
  Database/Sqlite.cpp
  Measure/Bench.cpp
  Measure/DeviceLock.cpp
  Measure/Expectation.cpp
  Measure/Race.cpp
  Measure/Stopwatch.cpp
  Measure/Values.cpp
  Measure/Workload.cpp
  Plan/Json.cpp
  Plan/Knobs.cpp
  Process/Child.cpp
  Process/EventLoop.cpp
  Process/Interrupts.cpp
  Process/MemoryFile.cpp
  Process/Message.cpp
  Process/ParentChannel.cpp
  Process/Stopped.cpp
  Process/Worker.cpp
  Tuner/Contest.cpp
  Tuner/HtmlReport.cpp
  Tuner/Machine.cpp
  Tuner/Neighbourhood.cpp
  Tuner/ProcessBackend.cpp
  Tuner/Report.cpp
  Tuner/Scheduler.cpp
  Tuner/Search.cpp
  Tuner/Timeline.cpp)
target_link_libraries(AutotuneRuntime
  PRIVATE AutotuneDevice
  PUBLIC LLVM SQLite::SQLite3 ${LIBUV_LIBRARY})

# The HTML report's page and scripts become one string.
set(page Tuner/Page/page.html)
set(scripts elements limits kernel timeline main)
list(TRANSFORM scripts REPLACE .+ Tuner/Page/\\0.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page} ${scripts})
set(SCRIPT "")
foreach(script ${scripts})
  file(READ ${script} text)
  string(APPEND SCRIPT "${text}\n")
endforeach()
file(READ ${page} text)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/ReportPage.inc CONTENT "R\"page(${text})page\"" @ONLY)
