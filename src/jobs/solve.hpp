// `solve` and `count`.
#pragma once

#include "jobs/session.hpp"

namespace loyd {

/// Prints the answers in input order. Throws the first fault, after the answers before it.
void solve(Session& session);

}  // namespace loyd
