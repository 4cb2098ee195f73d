# Lists the sources in the named folders, so that a new file needs no entry anywhere. With CMAKE_UNITY_BUILD each
# folder is compiled as one unit, which reads the large headers once; files that are not listed here stay apart.
function(sources_in result)
  set(all "")
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
    list(APPEND all ${sources})
  endforeach()
  set(${result} ${all} PARENT_SCOPE)
endfunction()
