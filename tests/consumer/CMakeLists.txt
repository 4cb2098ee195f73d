# A project that uses loyd: an installed one, or with -DLOYD_GIT_URL=... one that it clones and builds.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(LOYD_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(loyd GIT_REPOSITORY ${LOYD_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(loyd)
else()
  find_package(loyd 1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE loyd::loyd)
