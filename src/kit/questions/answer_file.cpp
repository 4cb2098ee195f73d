#include "questions/answer_file.hpp"

#include <filesystem>

namespace loyd {
namespace {

/// Runs the action unless there is a failure already, and keeps the fault that it throws.
template <class Action>
void attempt(std::optional<Fault>& failure, const Action& action) {
  if (!failure) failure = fault_of(action);
}

}  // namespace

AnswerFile::AnswerFile(const InputPath& input, const AnswerFileRules& rules)
    : rules_(rules),
      input_(input),
      existed_(may_exist(path_)),
      may_write_(existed_ ? rules.mode == AnswerMode::kForce && rules.paths.belongs_to(input.path)
                          : rules.mode != AnswerMode::kVerify) {
  if (!existed_) return;
  attempt(old_fault_, [&] {
    // Reading a pipe would hang.
    std::error_code ignored;
    if (std::filesystem::is_other(path_, ignored)) fail_with(Status::kFailure, path_, "not a regular file");
    old_ = std::make_shared<OutputCheck>(rules.reading, rules.style, path_, std::nullopt);
  });
}

AnswerSinks AnswerFile::sinks(std::unique_ptr<OutputCheck> ahead) {
  AnswerSinks old;
  attempt(old_fault_, [&] {
    if (old_ && !old_->go_on_after(std::move(ahead))) old = old_->sinks();
  });
  AnswerSinks sinks{.needs_fewest = old.needs_fewest};
  if (old.on_text || (may_write_ && !write_failure_)) {
    sinks.on_text = [this, compare = old.on_text](std::string_view answers) {
      if (compare) attempt(old_fault_, [&] { compare(answers); });
      if (may_write_) unwritten_ += answers;
      if (unwritten_.size() >= Spool::kPieceBytes) write_unwritten();
    };
  }
  if (old.on_board) {
    sinks.on_board = [this, replay = old.on_board](const BoardCase& which, std::optional<std::uint64_t> fewest) {
      attempt(old_fault_, [&] { replay(which, fewest); });
    };
  }
  return sinks;
}

void AnswerFile::open_new() {
  if (existed_) rules_.paths.require_replaceable(input_);
  const std::string folder = folder_of(path_);
  std::error_code error;
  if (!existed_ && folder != folder_of(input_.path)) std::filesystem::create_directories(folder, error);
  if (error) fail_system(folder, "make the folder", error.value());
  new_.emplace(path_, rules_.protected_files);
}

void AnswerFile::write_unwritten() {
  attempt(write_failure_, [&] {
    if (!new_) open_new();
    new_->write(unwritten_);
  });
  unwritten_.clear();
}

AnswerOutcome AnswerFile::finish() {
  if (old_) attempt(old_fault_, [&] { throw_if_any(old_->finish()); });
  if (existed_ && !old_fault_) return {"ok", Status::kOk, path_};
  // An answer file that is no text at all differs; one that cannot be read may be right.
  if (old_fault_ && old_fault_->status() != Status::kBadData) return AnswerOutcome::failed("unreadable", *old_fault_);

  std::optional<Draft> draft;
  if (may_write_) write_unwritten();
  if (new_) attempt(write_failure_, [&] { draft = new_->finish(); });
  const std::string_view word = existed_ ? "differs" : "missing";
  if (write_failure_) return AnswerOutcome::failed(word, *write_failure_);
  if (new_ || !existed_) return {word, Status::kBadData, path_, std::nullopt, std::move(draft)};
  const Place& place = old_fault_->place;
  const std::string which = place.case_number != 0 ? fmt::format("case {}: ", place.case_number) : "";
  return {word, Status::kBadData, fmt::format("{}:{}: {}{}", path_, place.line, which, old_fault_->message)};
}

}  // namespace loyd
