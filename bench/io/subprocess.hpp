// The path under which whole_files.cpp includes the runner of programs.
#pragma once

#include "process/program.hpp"
