# Lists the sources in the named folders, so that a new file needs no entry anywhere.
function(sources_in result)
  set(all "")
  foreach(folder IN LISTS ARGN)
    get_filename_component(folder ${folder} ABSOLUTE)
    get_filename_component(name ${folder} NAME)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    set_property(SOURCE ${sources} PROPERTY UNITY_GROUP ${name})
    list(APPEND all ${sources})
  endforeach()
  set(${result} ${all} PARENT_SCOPE)
endfunction()

# With CMAKE_UNITY_BUILD, compiles each folder of sources_in as one unit, which reads the large headers once.
# Other files, the kernel levels among them, stay apart.
function(unite_by_folder directory)
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  set_property(TARGET ${targets} PROPERTY UNITY_BUILD_MODE GROUP)
  get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(child IN LISTS children)
    unite_by_folder(${child})
  endforeach()
endfunction()
