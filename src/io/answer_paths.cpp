#include "io/answer_paths.hpp"

#include "base/fault.hpp"

namespace loyd {

AnswerPaths::AnswerPaths(const FoundFiles& found, std::string suffix) : suffix_(std::move(suffix)) {
  for (const InputPath& input : found.inputs) {
    if (stem_of_case_file(input.path)) add(path_for(input.path), input.path);
  }
  for (const std::string& path : found.others) {
    if (path.ends_with(suffix_)) add(path, "");
  }
}

void AnswerPaths::add(const std::string& path, const std::string& input) {
  const std::optional<Identity> entry = identity_of_entry(path);
  if (!entry || !owners_.emplace(*entry, input).second) return;
  files_.add(path);
  if (const auto end = identity_of_entry(Destination::of(path).target)) sharers_.emplace(*end, path);
}

std::string AnswerPaths::path_for(const std::string& input) const {
  return std::string(stem_of_case_file(input).value_or(input)) + suffix_;
}

bool AnswerPaths::belongs_to(const std::string& input) const {
  const auto owner = owners_.find(identity_of_entry(path_for(input)).value_or(Identity()));
  return owner != owners_.end() && owner->second == input;
}

void AnswerPaths::require_replaceable(const std::string& path) const {
  const Destination file = Destination::of(path);
  if (file.is_held_open || !file.is_regular_file()) fail_with(Status::kFailure, path, "not a regular file");
  // Hard links need no such care, since replacing one leaves the others as they are.
  const auto [first, last] = sharers_.equal_range(identity_of_entry(file.target).value_or(Identity()));
  for (auto sharer = first; sharer != last; ++sharer) {
    if (identity_of_entry(sharer->second) == identity_of_entry(path)) continue;
    fail_with(Status::kFailure, path,
              fmt::format("the output would overwrite {}, which is the same file", escape(sharer->second)));
  }
}

void AnswerPaths::require_apart(const std::string& report) const {
  if (files_.contains(Destination::of(report)))
    fail_with(Status::kFailure, output_name(report), "the output would overwrite an answer file");
}

}  // namespace loyd
