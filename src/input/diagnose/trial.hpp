// A file's head, read again under other options.
#pragma once

#include "frame/input_file.hpp"

namespace loyd {

/// Whether the head is free of errors under `options`, and in a way that is more than chance.
bool head_fits(const InputFile& file, const ReadOptions& options);

/// As wide as the first line of tiles, and as high as there are lines for each blank. The options name a format.
std::optional<Shape> stacked_shape(const InputFile& file, const ReadOptions& options);

}  // namespace loyd
