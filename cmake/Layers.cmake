# add_layer(FOLDER [USES LAYER...] [INCLUDES PREFIX...])
#
# Makes an object library of the sources under FOLDER, which is relative to the
# current one, and names it after the folder: CodeGen/Core is AutotuneCore. Its
# public headers are in the same place under include/autotune.
#
# Its files may include only their own headers, those under a PREFIX, and what
# the layers that it uses may. Any other include fails the build. A layer can use
# only those before it, so there can be no cycle.
function(add_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;INCLUDES")
  cmake_path(GET folder FILENAME name)
  set(target Autotune${name})
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h
    ${PROJECT_SOURCE_DIR}/include/autotune/${folder}/*.h)

  set(allowed ${path}/ autotune/${folder}/ ${layer_INCLUDES})
  foreach(used ${layer_USES})
    get_target_property(inherited Autotune${used} MAY_INCLUDE)
    list(APPEND allowed ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES allowed)

  set(check ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  add_custom_command(OUTPUT ${name}.checked
    COMMAND ${CMAKE_COMMAND} -DLAYER=${path} "-DALLOWED=${allowed}" "-DFILES=${files}" -P ${check}
    COMMAND ${CMAKE_COMMAND} -E touch ${name}.checked
    DEPENDS ${files} ${check} COMMENT "Checking the includes of ${path}" VERBATIM)
  add_library(${target} OBJECT ${files} ${name}.checked)
  set_target_properties(${target} PROPERTIES MAY_INCLUDE "${allowed}")
  set_property(DIRECTORY APPEND PROPERTY LAYERS ${target})
endfunction()
