// Cases that are held in memory to be timed, with their right answers.
#pragma once

#include <vector>

#include "pipeline/evaluate.hpp"
#include "report/printer.hpp"

namespace loyd {

struct Sample {
  /// What is timed at once: one large case, or enough small ones that the clock's own time does not count. An item is
  /// a sequence or a board, so a pair has two; an element is one of its numbers.
  struct Group {
    std::size_t cases_before = 0;
    std::size_t cases = 0;
    std::size_t items = 0;
    std::size_t elements = 0;
    std::vector<Run> runs;
    std::vector<Tile> tiles;     ///< with slack
    std::vector<Value> values;   ///< with slack
    std::vector<Tally> answers;  ///< of each item
  };

  void add_case(Shape shape, unsigned boards, Fragments numbers);
  void add_sequence(const Numbers& values, std::uint64_t inversions);

  /// Counts each item of the group into `tallies`.
  void count(const Group& group, Counter& counter, TallyList& tallies) const;
  /// "case 2 of a.in"
  [[nodiscard]] std::string name_of_case(const Group& group, std::size_t item) const;

  bool is_sequence = true;
  std::string origin;                  ///< "a.in"
  std::string_view source_of_answers;  ///< "auto" or "the generator"
  bool is_whole = true;                ///< false if the origin has more cases
  std::vector<Group> groups;
  std::size_t most_cells = 0;
};

/// The first cases of a file, with the answers of `auto`. Throws at a fault among them.
Sample read_sample(const Reading& reading, Monitor& monitor);

}  // namespace loyd
