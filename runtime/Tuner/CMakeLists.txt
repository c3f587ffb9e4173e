# The tuner uses LLVM's support library, and knows nothing of MLIR.
add_layer(Plan USES Device INCLUDES llvm/)
add_layer(Process USES Plan)
add_layer(Measure USES Process)
add_layer(Search USES Measure)
add_layer(Database USES Search)

add_library(AutotuneTuner STATIC)
get_directory_property(layers LAYERS)
target_link_libraries(AutotuneTuner
  PRIVATE AutotuneDevice ${layers}
  PUBLIC LLVM SQLite::SQLite3 ${LIBUV_LIBRARY})

# Reading these takes half of the time to compile a file of the tuner. Its tests
# precompile the same list.
set(headers <chrono> <deque> <random> <set> <variant> <llvm/ADT/Sequence.h> <llvm/ADT/StringExtras.h>
  <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>)
set(tuner_headers ${headers} PARENT_SCOPE)
list(POP_FRONT layers lowest)
target_precompile_headers(${lowest} PRIVATE ${headers})
foreach(layer ${layers})
  target_precompile_headers(${layer} REUSE_FROM ${lowest})
endforeach()

# The HTML report's page and scripts become one string.
set(page Search/Page/page.html)
set(scripts elements kernel sizes timeline main)
list(TRANSFORM scripts REPLACE .+ Search/Page/\\0.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page} ${scripts})
set(SCRIPT "")
foreach(script ${scripts})
  file(READ ${script} text)
  string(APPEND SCRIPT "${text}\n")
endforeach()
file(READ ${page} text)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/runtime/Tuner/Search/ReportPage.inc
  CONTENT "R\"page(${text})page\"" @ONLY)
