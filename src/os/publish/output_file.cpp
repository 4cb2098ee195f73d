#include "publish/output_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "files/file_calls.hpp"
#include "publish/permissions.hpp"

namespace loyd {

OutputFile::OutputFile(const std::string& path, const ProtectedFiles& inputs)
    : name_(output_name(path)), compression_(compression_for(path)) {
  const Destination destination = Destination::of(path);
  if (inputs.contains(destination)) fail_with(Status::kFailure, name_, "the output would overwrite an input");
  const bool is_new = destination.error == ENOENT && !destination.target.empty();
  if (!is_new && destination.error != 0) fail_system(name_, "write", destination.error);
  if (destination.is_held_open || !(is_new || destination.is_regular_file())) {
    open_stream(destination);
    return;
  }
  // A rename would get past a write-protected file.
  if (!is_new && access(path.c_str(), W_OK) != 0) fail_system(name_, "write");
  if (destination.target.empty()) fail_system(name_, "write", ENOENT);
  target_ = destination.target;
  open_hidden(is_new ? 0666 : 0600);
  if (!is_new) copy_permissions(target_, destination.status, file_);
}

void OutputFile::open_hidden(mode_t mode) {
  int number = open_unnamed_file(folder_of(target_));
  if (number < 0) {
    const auto create = [&](const std::string& path) {
      number = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      return number >= 0;
    };
    temporary_ = TemporaryFile::hidden_in(folder_of(target_), create, name_);
  }
  file_ = Descriptor(number, name_);
}

void OutputFile::open_stream(const Destination& destination) {
  // A file that only another process holds open is added to, like a log.
  const int number = destination.descriptor
                         ? fcntl(*destination.descriptor, F_DUPFD_CLOEXEC, 0)
                         : open(name_.c_str(), O_WRONLY | O_CLOEXEC | (destination.is_regular_file() ? O_APPEND : 0));
  if (number < 0) fail_system(name_, "write");
  file_ = Descriptor(number, name_);
  is_terminal_ = isatty(number) != 0;
}

void OutputFile::write(std::string_view text) {
  if (compression_ == Compression::kNone || text.empty()) return write_encoded(text);
  std::string piece(text);
  encode(piece);
  write_encoded(piece);
}

void OutputFile::write_encoded(std::string_view bytes) {
  file_.write(bytes);
  is_empty_ = is_empty_ && bytes.empty();
}

std::optional<Draft> OutputFile::finish() {
  if (file_.number() < 0) return std::nullopt;
  if (is_empty_) {
    // Even no text needs a member.
    std::string nothing;
    encode(nothing);
    write_encoded(nothing);
  }
  const auto give_name = [this](const std::string& path) { return name_file(file_.number(), path); };
  if (!target_.empty() && !temporary_) temporary_ = TemporaryFile::hidden_in(folder_of(target_), give_name, name_);
  file_.close();
  if (!temporary_) return std::nullopt;
  std::string path = temporary_->path();
  return Draft{std::move(path), target_, name_, std::move(temporary_)};
}

void OutputFile::commit(OutputFile* companion) {
  std::vector<Draft> drafts;
  for (OutputFile* output : {companion, this}) {
    if (output == nullptr) continue;
    if (std::optional<Draft> draft = output->finish()) drafts.push_back(std::move(*draft));
  }
  std::optional<FolderLock> lock;
  if (drafts.size() > 1) lock.emplace(folder_of(target_));
  publish_all(drafts, OldFiles::kReplace);
}

}  // namespace loyd
