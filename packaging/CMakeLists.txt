sources_in(sources .)
add_executable(loyd_write_documents ${sources})
target_link_libraries(loyd_write_documents PRIVATE loyd_app)
# It runs once, so it is not worth the optimiser's time.
target_compile_options(loyd_write_documents PRIVATE -O0)

add_custom_command(OUTPUT loyd.1 loyd.bash _loyd COMMAND loyd_write_documents DEPENDS loyd_write_documents
                   COMMENT "Writing the man page and the completions")
add_custom_target(loyd_documents ALL DEPENDS loyd.1 loyd.bash _loyd)

set(made ${CMAKE_CURRENT_BINARY_DIR})
install(FILES ${made}/loyd.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
install(FILES ${made}/loyd.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME loyd
        COMPONENT program)
install(FILES ${made}/_loyd DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions COMPONENT program)
