# What `cmake --install` installs, in two components: program and library.
include(CMakePackageConfigHelpers)

install(TARGETS loyd_program COMPONENT program)
install(PROGRAMS tools/loyd-slurm TYPE BIN COMPONENT program)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS COMPONENT program)
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT program)
# The program that writes the man page and the completions has to run on this machine.
if(CMAKE_CROSSCOMPILING)
  message(STATUS "Cross-compiling: the man page and the completions are left out")
else()
  add_subdirectory(packaging)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/loyd)
install(TARGETS loyd EXPORT loyd-targets COMPONENT library)
install(DIRECTORY include/loyd TYPE INCLUDE COMPONENT library)
install(EXPORT loyd-targets NAMESPACE loyd:: DESTINATION ${package_folder} COMPONENT library)
write_basic_package_version_file(loyd-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/loyd-config.cmake ${PROJECT_BINARY_DIR}/loyd-config-version.cmake DESTINATION ${package_folder}
        COMPONENT library)
