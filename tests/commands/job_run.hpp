// Runs a job in this process, where a test can choose what the command line cannot: chunk size, kernels, algorithms.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "commands/jobs.hpp"
#include "support/files.hpp"
#include "support/outcome.hpp"

namespace loyd::test {

/// Plain text, to standard output.
inline Settings settings_of(const Reading& reading) {
  const bool is_sequence = reading.options.reads_sequences();
  return {reading, {.question = is_sequence ? &kAskCount : &kAskSolvable, .is_sequence = is_sequence}, "-"};
}

inline Outcome run_job(const std::function<Status(Console&)>& job) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  Console console(false);
  Status status = Status::kOk;
  try {
    status = job(console);
  } catch (const FaultError& error) {
    console.report(error.fault());
    status = error.fault().status();
  }
  return {static_cast<int>(status), testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

}  // namespace loyd::test
