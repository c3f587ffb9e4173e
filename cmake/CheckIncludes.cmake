# Fails if one of FILES, which make up LAYER, includes a header of this project,
# of LLVM or of MLIR that is under none of the folders ALLOWED.
list(JOIN ALLOWED | folders)
foreach(file ${FILES})
  file(STRINGS ${file} lines REGEX "^# *include *(\"|<(autotune|lib|runtime|tools|llvm|mlir)/)")
  foreach(line ${lines})
    string(REGEX REPLACE "^[^\"<]*.([^\">]*).*" \\1 header "${line}")
    if(NOT header MATCHES "^(${folders})" OR header MATCHES "\\.\\./")
      message(SEND_ERROR "${file}: the layer ${LAYER} may not include ${header}")
    endif()
  endforeach()
endforeach()
