find_package(benchmark REQUIRED)

# Parts of the library, one by one.
file(GLOB parts CONFIGURE_DEPENDS *_bench.cpp)
unite(bench main.cpp ${parts})
add_executable(loyd_bench main.cpp ${parts})
target_include_directories(loyd_bench SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(loyd_bench PRIVATE loyd_app benchmark::benchmark ${CSV_LIBRARY})

# The whole program, beside a judge's solution.
add_executable(scanf_solution scanf_solution.cpp)
add_executable(whole_files whole_files.cpp)
target_link_libraries(whole_files PRIVATE loyd_app)
target_compile_definitions(whole_files PRIVATE LOYD_PROGRAM="$<TARGET_FILE:loyd_program>"
                                               LOYD_SCANF_SOLUTION="$<TARGET_FILE:scanf_solution>")
add_dependencies(whole_files loyd_program scanf_solution)
