// The whole library.
#pragma once

#include "loyd/batch.hpp"
#include "loyd/board.hpp"
#include "loyd/error.hpp"
#include "loyd/file.hpp"
#include "loyd/inversions.hpp"
#include "loyd/moves.hpp"
