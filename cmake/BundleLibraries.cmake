# Run by the installation of a wheel. It copies in the libraries that `driver` and `utilities` load,
# apart from the C and C++ runtimes. `upstream` is the folder of MLIR's.

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${driver} LIBRARIES ${utilities}
  DIRECTORIES ${upstream}
  PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so"
  RESOLVED_DEPENDENCIES_VAR libraries
  CONFLICTING_DEPENDENCIES_PREFIX twice)
# Debian has links to LLVM's libraries in two folders.
foreach(name ${twice_FILENAMES})
  list(GET twice_${name} 0 first)
  list(APPEND libraries ${first})
endforeach()
foreach(library ${libraries} ${utilities})
  cmake_path(GET library FILENAME name)
  # A wheel cannot hold links, so each file gets the name by which it is loaded.
  if(NOT EXISTS ${CMAKE_INSTALL_PREFIX}/lib/${name})
    file(COPY_FILE ${library} ${CMAKE_INSTALL_PREFIX}/lib/${name})
  endif()
endforeach()
