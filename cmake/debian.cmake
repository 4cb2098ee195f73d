# `cpack` makes two Debian packages, so that the program does not pull in headers.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The loyd authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian-layout.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME loyd)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "g++ | c++-compiler, gnuplot-nox, slurm-client")
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The program, which solves, validates and generates test data.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libloyd-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libacl1-dev, libfmt-dev, libtbb-dev, libzstd-dev, zlib1g-dev")
if(ISAL_LIBRARY)
  string(APPEND CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS ", libisal-dev")
endif()
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The static C++ library, with its headers and its CMake package.")

include(CPack)
