// How many moves does the shortest solution have?
#include "questions/move_text.hpp"

namespace loyd {

constinit const Question kAskDistance = {
    .name = "distance", .search = Question::Search::kShortestMoves, .fields = move_fields};

}  // namespace loyd
