// One answer file of `answers`: the old one is compared, and a new one written beside it, while the input is read.
#pragma once

#include "commands/output_check.hpp"
#include "publish/answer_paths.hpp"

namespace loyd {

enum class AnswerMode : std::uint8_t { kWriteMissing, kForce, kVerify };

/// A line of the report.
struct AnswerOutcome {
  std::string_view word;
  Status status;
  std::string detail;
  std::optional<Fault> fault;  ///< for standard error
  std::optional<Draft> draft;  ///< once this is published, the word is "written"

  static AnswerOutcome failed(std::string_view word, const Fault& fault) {
    return {word, fault.status(), fault.text(), fault};
  }
};

/// A link that leads nowhere does not; a file that cannot be examined may.
bool may_exist(const std::string& path);

/// It throws no fault, but keeps those for its outcome. Threads may work on different files at once.
class AnswerFile {
 public:
  AnswerFile(std::string input, AnswerMode mode, const AnswerPaths& paths, const Settings& settings);

  /// For other threads to check ahead with. Null if there is no old file to read.
  [[nodiscard]] std::shared_ptr<const OutputCheck> old_answers() const { return old_; }
  /// For the next answers, which may have been checked `ahead`. It takes only what it still has a use for.
  AnswerSinks sinks(std::unique_ptr<OutputCheck> ahead);
  AnswerOutcome finish();

 private:
  /// Does nothing once the old file is known to differ or to be unreadable.
  template <class Step>
  void compare(const Step& step);
  /// Does nothing after a failure.
  void write_unwritten();

  const AnswerPaths& paths_;
  const ProtectedFiles& protected_files_;
  std::string input_;
  std::string path_;
  bool existed_;
  bool may_write_;
  std::shared_ptr<OutputCheck> old_;
  std::string unwritten_;  ///< so that a short file is only made once it is known to be needed
  std::optional<OutputFile> new_;
  std::optional<Fault> mismatch_;
  std::optional<Fault> read_failure_;
  std::optional<Fault> write_failure_;
};

}  // namespace loyd
