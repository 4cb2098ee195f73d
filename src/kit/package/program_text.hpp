// The programs of a package as single files. The build puts the folder `programs` into loyd, so it needs no checkout.
#pragma once

#include <string>
#include <string_view>

#include "package/programs/problem.hpp"

namespace loyd {

/// The source file of that name, with the headers that it needs and the problem's constants inside it.
std::string program_text(std::string_view name, const standalone::Problem& problem);

}  // namespace loyd
