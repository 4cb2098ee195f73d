// What each thread of a pipeline reuses from one piece of work to the next.
#pragma once

#include "count/counter.hpp"

namespace loyd {

struct Workspace {
  Counter counter;
  Buffer gathered;  ///< a case that spans chunks, in one piece
};

}  // namespace loyd
