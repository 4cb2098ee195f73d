// One answer file of `answers`: the old one is compared, and a new one written beside it, while the input is read.
#pragma once

#include "commands/answering.hpp"
#include "publish/answer_paths.hpp"
#include "report/move_checker.hpp"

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

  /// For the next answers. It takes only what it still has a use for.
  AnswerSinks sinks();
  AnswerOutcome finish();

 private:
  void add(std::string_view answers);
  /// Does nothing after a failure.
  void write_unwritten();
  void replay(const BoardCase& which, std::optional<std::uint64_t> fewest);

  const AnswerPaths& paths_;
  const ProtectedFiles& protected_files_;
  std::string input_;
  std::string path_;
  bool existed_;
  bool may_write_;
  std::optional<AnswerComparison> old_;
  std::optional<MoveChecker> old_moves_;  ///< in place of that, where any right line will do
  bool must_be_shortest_ = false;
  std::string unwritten_;  ///< so that a short file is only made once it is known to be needed
  std::optional<OutputFile> new_;
  std::optional<Fault> mismatch_;
  std::optional<Fault> read_failure_;
  std::optional<Fault> write_failure_;
};

}  // namespace loyd
