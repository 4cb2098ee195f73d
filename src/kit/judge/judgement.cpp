#include "judge/judgement.hpp"

#include <algorithm>

#include "base/fault.hpp"

namespace loyd {
Judgement judge_run(const RunRequest& request, const RunReport& report) {
  // A short run's peak cannot be measured below that of the forked process that it replaces, which is about this.
  constexpr std::uint64_t kLeastBytes = std::uint64_t{1} << 20;
  const auto graded = [&](Grade grade, std::string cause, std::string detail) {
    return Judgement{grade,
                     0,
                     std::move(cause),
                     std::move(detail),
                     report.ending.cpu_seconds,
                     std::max(report.ending.peak_bytes, kLeastBytes)};
  };
  const Limits& limits = request.limits;
  switch (report.passed) {
    case PassedLimit::kOutput:
      return graded(Grade::kWrongAnswer, "flood",
                    fmt::format("it wrote more than {} MiB of output", request.most_output_bytes >> 20));
    case PassedLimit::kMemory:
      return graded(Grade::kMemoryLimit, "",
                    fmt::format("it used more than {} KiB of memory", limits.memory_bytes >> 10));
    case PassedLimit::kCpuTime:
      return graded(Grade::kTimeLimit, "", fmt::format("it used more than {:g} s of CPU time", limits.seconds));
    case PassedLimit::kIdleTime:
      return graded(Grade::kTimeLimit, "idle", fmt::format("it was idle for {:g} s", most_idle_seconds(limits)));
    case PassedLimit::kNone:
      break;
  }
  if (report.ending.is_success()) return graded(Grade::kAccepted, "", "");
  std::string crash = "it ended with " + report.ending.text();
  if (report.last_error_line[0] != '\0') crash += fmt::format(", after \"{}\"", escape(report.last_error_line.data()));
  if (report.has_failed_to_allocate) return graded(Grade::kMemoryLimit, "", crash);
  return graded(Grade::kRuntimeError, report.ending.text(), crash);
}

}  // namespace loyd
