#include "pipeline/cutter.hpp"

#include "detect/detect.hpp"

namespace loyd {

Cutter::Cutter(const InputPath& input, std::size_t index, const ReadOptions& options, std::vector<char> buffer)
    : file_(std::make_shared<InputFile>(InputFile{.name = input_name(input.path), .index = index, .options = options})),
      failure_(input.failure) {
  if (failure_) return;
  try {
    reader_.emplace(input.path, options.map_from_bytes, std::move(buffer));
    file_->mapping = reader_->mapping();
    file_->is_compressed = reader_->is_compressed();
    detect_layout(*reader_, *file_);
  } catch (const FaultError& error) {
    failure_ = error.fault();
    file_->layout.format = nullptr;
    reader_.reset();
  }
}

bool Cutter::cut(bool may_wait, Chunk& chunk) {
  if (failure_) {
    chunk.cut = {.file = file_, .passage = {.ends_file = true}, .failure = failure_};
    return true;
  }
  for (std::size_t target = file_->options.chunk_bytes, least = 0;;) {
    const Head head = reader_->peek(target + kCutLookahead, least);
    const std::size_t length = file_->chunk_length(head, target);
    const bool has_more_rows = file_->table && head.text.size() > target;
    if (length == 0 && has_more_rows) {
      target = std::min(2 * target, kLongestRow);
      continue;
    }
    if (length == 0 && head.is_awaited()) {
      if (!may_wait) return false;
      least = head.text.size() + 1;
      continue;
    }
    const bool is_lost =
        head.rest == Head::Rest::kLost &&
        (file_->table ? !has_more_rows : length >= without_last_word(head.text, file_->row_end).size());
    chunk.cut = {.file = file_,
                 .passage = {.ends_file = is_lost || (head.is_whole() && length == head.text.size())},
                 .failure = is_lost ? reader_->failure() : std::nullopt};
    chunk.cut.passage.text = reader_->take(length, chunk.text_storage);
    return true;
  }
}

void Cutter::skip(std::uint64_t bytes) {
  while (bytes > 0) {
    const std::size_t size = reader_->peek(std::min<std::uint64_t>(bytes, file_->options.chunk_bytes), 1).text.size();
    if (size == 0) return;
    reader_->skip(size);
    bytes -= size;
  }
}

}  // namespace loyd
