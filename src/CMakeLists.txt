# Only these files are compiled for more than the base architecture. They are always optimised, so that no inline
# function of a shared header is left in them for the linker to keep.
set(level_sources kernels/scalar.cpp kernels/scalar_text.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set(avx2_sources kernels/avx2.cpp kernels/avx2_text.cpp)
  set(avx512_sources kernels/avx512.cpp kernels/avx512_text.cpp)
  list(APPEND level_sources ${avx2_sources} ${avx512_sources})
  set_property(SOURCE ${avx2_sources} ${avx512_sources} APPEND PROPERTY COMPILE_OPTIONS -mavx2 -mbmi -mbmi2 -mpopcnt)
  set_property(SOURCE ${avx512_sources} APPEND PROPERTY COMPILE_OPTIONS
               -mavx512f -mavx512bw -mavx512vl -mavx512dq -mavx512vbmi -mavx512vbmi2 -mavx512vpopcntdq -mgfni)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(APPEND level_sources kernels/neon.cpp kernels/neon_text.cpp)
endif()
set_property(SOURCE ${level_sources} APPEND PROPERTY COMPILE_OPTIONS -O3)

sources_in(library_sources api base count detect diagnose engine io parse problem puzzle search simd)
unite(simd kernels/kernels.cpp)
add_library(loyd STATIC ${library_sources} kernels/kernels.cpp ${level_sources})
add_library(loyd::loyd ALIAS loyd)
set_target_properties(loyd PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_features(loyd PUBLIC cxx_std_20)
target_include_directories(loyd
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(loyd SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(loyd PRIVATE TBB::tbb Threads::Threads fmt::fmt ZLIB::ZLIB ${ZSTD_LIBRARY})
if(ICONV_LIBRARY)
  target_link_libraries(loyd PRIVATE ${ICONV_LIBRARY})
endif()
if(ISAL_LIBRARY)
  target_compile_definitions(loyd PRIVATE LOYD_HAS_ISAL)
  target_include_directories(loyd SYSTEM PRIVATE ${ISAL_INCLUDE_DIR})
  target_link_libraries(loyd PRIVATE ${ISAL_LIBRARY})
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# For the program, the tests and the benchmarks, which see the library from inside.
add_library(loyd_internals INTERFACE)
target_include_directories(loyd_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(loyd_internals INTERFACE loyd TBB::tbb fmt::fmt)

# All of the program but its parser. The tests and the writer of the man page and the completions use it too.
sources_in(command_sources commands generate judging measure package process publish report)
unite(commands cli/help.cpp)
add_library(loyd_commands STATIC ${command_sources} cli/help.cpp)
target_compile_definitions(loyd_commands INTERFACE LOYD_VERSION="${PROJECT_VERSION}")
target_link_libraries(loyd_commands PUBLIC loyd_internals ${CMAKE_DL_LIBS})
target_link_libraries(loyd_commands PRIVATE loyd_acl)
include(${PROJECT_SOURCE_DIR}/cmake/package_programs.cmake)

set(program_sources cli/inherit.cpp cli/main.cpp cli/parse.cpp cli/problem_file.cpp)
unite(cli ${program_sources})
add_executable(loyd_program ${program_sources})
set_target_properties(loyd_program PROPERTIES OUTPUT_NAME loyd RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(loyd_program PRIVATE loyd_commands CLI11::CLI11)
# A run on one small board spends most of its memory on the program's own code, and the parser is much of that.
target_compile_options(loyd_program PRIVATE $<$<CONFIG:Release>:-Os>)
