#include "judge/judgement.hpp"

#include <algorithm>

#include "base/fault.hpp"

namespace loyd {
namespace {

Judgement grade_run(const RunRequest& request, const RunReport& report) {
  const Limits& limits = request.limits;
  switch (report.exceeded) {
    case ExceededLimit::kOutput:
      return {Grade::kWrongAnswer, "flood",
              fmt::format("it wrote more than {} MiB of output", request.most_output_bytes >> 20)};
    case ExceededLimit::kMemory:
      return {Grade::kMemoryLimit, "", fmt::format("it used more than {} KiB of memory", limits.memory_bytes >> 10)};
    case ExceededLimit::kCpuTime:
      return {Grade::kTimeLimit, "", fmt::format("it used more than {:g} s of CPU time", limits.seconds)};
    case ExceededLimit::kIdleTime:
      return {Grade::kTimeLimit, "idle", fmt::format("it was idle for {:g} s", most_idle_seconds(limits))};
    case ExceededLimit::kNone:
      break;
  }
  if (report.ending.is_success()) return {Grade::kAccepted};
  std::string crash = "it ended with " + report.ending.text();
  if (report.last_error_line[0] != '\0') crash += fmt::format(", after \"{}\"", escape(report.last_error_line.data()));
  if (report.has_failed_to_allocate) return {Grade::kMemoryLimit, "", crash};
  return {Grade::kRuntimeError, report.ending.text(), crash};
}

}  // namespace

Judgement judge_run(const RunRequest& request, const RunReport& report) {
  // A short run's peak cannot be measured below that of the forked process that it replaces, which is about this.
  constexpr std::uint64_t kLeastBytes = std::uint64_t{1} << 20;
  Judgement judgement = grade_run(request, report);
  judgement.seconds = report.ending.cpu_seconds;
  judgement.peak_bytes = std::max(report.ending.peak_bytes, kLeastBytes);
  return judgement;
}

}  // namespace loyd
