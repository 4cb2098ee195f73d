#include "bench/sample.hpp"

#include <algorithm>

namespace loyd {
namespace {

/// Copies the numbers to `all` from index `first` on, and leaves after them the slack that the kernels may read.
template <class Number>
void append_with_slack(Fragments numbers, std::size_t first, std::size_t count, std::vector<Number>& all) {
  all.resize(first + count + kCaseListSlack / sizeof(Number));
  JoinedNumbers(numbers).copy(0, count, all.data() + first);
}

void find_answers(Sample& sample, const Kernels& kernels) {
  Counter counter(algorithms().front(), kernels);
  sample.source_of_answers = counter.algorithm().name;
  TallyList tallies;
  for (Sample::Group& group : sample.groups) {
    sample.count(group, counter, tallies);
    group.answers.resize(group.items);
    for (std::size_t item = 0; item < group.items; ++item) group.answers[item] = tallies[item];
  }
}

}  // namespace

void Sample::add_case(Shape shape, unsigned boards, Fragments numbers) {
  constexpr std::size_t kElementsInGroup = std::size_t{1} << 15;
  if (groups.empty() || groups.back().elements >= kElementsInGroup)
    groups.push_back({groups.empty() ? 0 : groups.back().cases_before + groups.back().cases});
  Group& group = groups.back();
  if (group.runs.empty() || group.runs.back().shape != shape)
    group.runs.push_back({static_cast<std::uint32_t>(group.elements), 0, shape});
  const std::size_t count = boards * shape.cells();
  is_sequence ? append_with_slack(numbers, group.elements, count, group.values)
              : append_with_slack(numbers, group.elements, count, group.tiles);
  group.runs.back().cases += boards;
  ++group.cases;
  group.items += boards;
  group.elements += count;
  most_cells = std::max(most_cells, shape.cells());
}

void Sample::add_sequence(const Numbers& values, std::uint64_t inversions) {
  add_case({static_cast<std::uint32_t>(size_of(values)), 1}, 1, {&values, 1});
  groups.back().answers.push_back({inversions, 0, true});
}

void Sample::count(const Group& group, Counter& counter, TallyList& tallies) const {
  const Tallies out = tallies.reserve(group.items);
  const CaseList list = is_sequence ? CaseList{std::span(group.values).first(group.elements), group.runs, {}, true}
                                    : CaseList{std::span(group.tiles).first(group.elements), group.runs, {}, true};
  is_sequence ? counter.count_sequences(list, out) : counter.count_boards(list, out);
}

std::string Sample::name_of_case(const Group& group, std::size_t item) const {
  return fmt::format("case {} of {}", group.cases_before + item * group.cases / group.items + 1, origin);
}

Sample read_sample(const Reading& reading, Monitor& monitor) {
  constexpr std::size_t kMostElements = std::size_t{1} << 25;
  const std::string name = input_name(reading.inputs.front().path);
  Sample sample{reading.options.reads_sequences(), reading.inputs.size() == 1 ? escape(name) : "the files"};
  std::size_t elements = 0;
  const auto load = [&](Cases& batch) {
    const Fault* error = batch.first_error(monitor.warning_sink());
    batch.for_each([&](const Case& each) {
      if (each.number > batch.before() + batch.size()) return false;
      sample.is_whole = elements < kMostElements;
      if (!sample.is_whole) return false;
      sample.add_case(each.shape, reading.options.boards_per_case, batch.numbers_of(each));
      elements += reading.options.boards_per_case * each.shape.cells();
      return true;
    });
    if (sample.is_whole && error != nullptr) throw FaultError(*error);
    return sample.is_whole ? Flow::kGoOn : Flow::kStop;
  };
  for_each_batch(reading, load, monitor.progress_sink());
  if (elements == 0) fail_with(Status::kBadData, name, "there is nothing to time");
  find_answers(sample, *reading.options.kernels);
  return sample;
}

}  // namespace loyd
