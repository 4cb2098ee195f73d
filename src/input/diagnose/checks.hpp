// The checks that say what is wrong with a batch, and where. Each adds what it finds to the diagnosis.
#pragma once

#include "diagnose/diagnosis.hpp"
#include "formats/bounds.hpp"

namespace loyd {

/// The bad, oversized or repeated tiles of a case, or its bad values; it may be unfinished. Adds `most` at most, and
/// returns how many. A kernel only says that a board is bad, so this is for those alone.
std::size_t check_case(Diagnosis& diagnosis, const Case& which, std::size_t most);

/// The first line of a wrong length, after which the numbers cannot be trusted to fall into the right cases.
void check_lines(Diagnosis& diagnosis);

/// If the options want the exact layout: spacing, and the way numbers are written.
void check_spelling(Diagnosis& diagnosis);

/// The part of that for a layout in which an empty line may be right, or may hold spaces.
void check_empty_lines(Diagnosis& diagnosis);

/// The values of sequences that are out of bounds, or repeated.
void check_values(Diagnosis& diagnosis, const Bounds& bounds);

/// The first case that is out of bounds, and the first byte that is. The options must watch that byte.
void check_bounds(Diagnosis& diagnosis, const Bounds& bounds);

}  // namespace loyd
