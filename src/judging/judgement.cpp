#include "judging/judgement.hpp"

#include <algorithm>

#include "base/fault.hpp"

namespace loyd {
namespace {

std::string describe_crash(const Ending& ending, std::string_view errors) {
  constexpr std::size_t kLongest = 160;
  std::string text = "it ended with " + ending.text();
  std::string_view line = last_line_of(errors.substr(0, errors.find_last_not_of(" \t\r\n") + 1));
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t")));
  if (!line.empty()) text += fmt::format(", after \"{}\"", escape(line.substr(0, kLongest)));
  return text;
}

}  // namespace

Judgement judge_run(const RunRequest& request, const RunReport& report) {
  // A short run's peak cannot be measured below that of the forked process that it replaces, which is about this.
  constexpr std::uint64_t kLeastBytes = std::uint64_t{1} << 20;
  const auto graded = [&](Grade grade, std::string cause, std::string detail) {
    return Judgement{
        grade, 0, std::move(cause), std::move(detail), report.seconds, std::max(report.peak_bytes, kLeastBytes)};
  };
  const Limits& limits = request.limits;
  switch (report.excess) {
    case RunReport::Excess::kOutput:
      return graded(Grade::kWrongAnswer, "flood",
                    fmt::format("it wrote more than {} MiB of output", request.most_output_bytes >> 20));
    case RunReport::Excess::kMemory:
      return graded(Grade::kMemoryLimit, "",
                    fmt::format("it used more than {} KiB of memory", limits.memory_bytes >> 10));
    case RunReport::Excess::kTime:
      return graded(Grade::kTimeLimit, "", fmt::format("it used more than {:g} s of CPU time", limits.seconds));
    case RunReport::Excess::kSleep:
      return graded(Grade::kTimeLimit, "idle", fmt::format("it was idle for {:g} s", most_sleep(limits)));
    case RunReport::Excess::kNone:
      break;
  }
  if (report.ending.is_success()) return graded(Grade::kAccepted, "", "");
  const std::string_view errors = report.last_words.data();
  if (report.has_failed_to_allocate) return graded(Grade::kMemoryLimit, "", describe_crash(report.ending, errors));
  return graded(Grade::kRuntimeError, report.ending.text(), describe_crash(report.ending, errors));
}

}  // namespace loyd
