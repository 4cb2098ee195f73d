# Everything comes from the system's packages.
find_package(TBB 2021 REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(ZLIB REQUIRED)
if(PROJECT_IS_TOP_LEVEL)
  find_package(CLI11 2 REQUIRED)
endif()

# Older Debian and Ubuntu releases ship no CMake package for these two. xxHash is used as a header alone.
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
