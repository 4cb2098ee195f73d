cmake_minimum_required(VERSION 3.22)
project(loyd VERSION 1.0.0 DESCRIPTION "Counts inversions and decides sliding-tile puzzles, in bulk" LANGUAGES CXX)

include(GNUInstallDirs)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and the benchmarks" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
endif()
option(LOYD_WERROR "Treat warnings as errors" OFF)
set(LOYD_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers
                    $<$<BOOL:${LOYD_WERROR}>:-Werror>)
if(LOYD_SANITIZE)
  add_compile_options(-fsanitize=${LOYD_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${LOYD_SANITIZE})
endif()

include(cmake/dependencies.cmake)
add_subdirectory(src)
include(cmake/install.cmake OPTIONAL)

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
