# Run by CPack on the staged files. Debian compresses man pages, and its zsh reads packages' completions elsewhere.
set(share ${CPACK_TEMPORARY_DIRECTORY}/program/usr/share)
if(EXISTS ${share}/man)  # A cross build has neither.
  execute_process(COMMAND gzip -9n ${share}/man/man1/loyd.1 COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()
