#include "pipeline/cutter.hpp"

#include "detect/detect.hpp"
#include "files/decoder.hpp"

namespace loyd {
namespace {

// Both count chunks. At its highest level, pzstd writes 32 MiB of text into a frame.
constexpr std::size_t kLongestMember = 8;
constexpr std::size_t kMostUnpacked = 32;

/// The compressed bytes that make about one chunk, or 0 if no second member shows.
std::size_t stride_of(const Archive& archive, std::size_t chunk_bytes) {
  // Text that packs very well shows that in its short members.
  constexpr std::size_t kMostMembers = 16;
  const std::size_t end = kLongestMember * chunk_bytes;
  const std::optional<std::size_t> first = archive.find_member(0, end);
  const std::optional<std::size_t> second = first ? archive.find_member(*first + 1, end) : std::nullopt;
  return second ? std::clamp(chunk_bytes / 2, *second, kMostMembers * *second) : 0;
}

}  // namespace

Cutter::Cutter(const InputPath& input, std::size_t index, const ReadOptions& options, std::vector<char> buffer)
    : file_(std::make_shared<InputFile>(InputFile{.name = input_name(input.path), .index = index, .options = options})),
      failure_(input.failure) {
  if (failure_) return;
  failure_ = fault_of([&] {
    reader_.emplace(input.path, options.map_from_bytes, std::move(buffer));
    file_->mapping = reader_->mapping();
    file_->is_compressed = reader_->is_compressed();
    detect_framing(*reader_, *file_);
  });
  if (!failure_) return;
  file_->framing.format = nullptr;
  reader_.reset();
}

bool Cutter::split() {
  // Whether a line end of a table stands between quotes shows only from its start.
  if (!reader_ || file_->table || !(reader_->mapping() || reader_->archive())) return false;
  stored_ = reader_->mapping() ? reader_->mapping() : reader_->archive();
  const Archive archive{compression_of(stored_->text()), stored_->text()};
  stride_ = reader_->mapping() ? file_->options.chunk_bytes : stride_of(archive, file_->options.chunk_bytes);
  if (stride_ != 0) archive_ = archive;
  data_start_ = reader_->offset();
  return stride_ != 0;
}

std::optional<FilePart> Cutter::next_part(bool may_wait, Chunk& chunk) {
  const std::size_t begin = planned_;
  if (stride_ != 0) {
    // The title belongs to the first part.
    planned_ = std::min(std::max(begin, guesses() ? 0 : data_start_) + stride_, stored_bytes());
    has_more_ = planned_ < stored_bytes();
    return FilePart{begin, planned_};
  }
  chunk.cut = {.passage = {.ends_file = true}, .failure = failure_};
  if (reader_) {
    std::optional<Cut> cut = peek_cut(*reader_, *file_, 0, file_->options.chunk_bytes, may_wait);
    if (!cut) return std::nullopt;
    chunk.cut = std::move(*cut);
    chunk.cut.passage.text = reader_->take(chunk.text().size(), chunk.text_storage);
    planned_ = reader_->bytes_read();
  }
  chunk.cut.file = file_;
  has_more_ = !chunk.cut.passage.ends_file;
  return FilePart{begin, planned_, true};
}

bool Cutter::cut(FilePart& part, Chunk& chunk) const {
  if (part.is_cut) return true;
  std::string_view text = stored_->text();
  std::size_t begin = part.begin;
  std::size_t end = part.end;
  bool reaches_end = true;
  const std::size_t reach = std::min(file_->options.chunk_bytes, kCutLookback);
  const std::size_t lookahead = reach + kCutLookahead;
  if (guesses()) {
    const std::optional<std::size_t> first = begin == 0 ? 0 : archive_.find_member(begin, end);
    const std::size_t most_bytes = kMostUnpacked * file_->options.chunk_bytes;
    const auto members = first ? archive_.unpack(*first, end, lookahead, most_bytes, chunk.text_storage) : std::nullopt;
    if (!members || stored_->has_shrunk() || (begin == 0 && members->text_bytes < data_start_)) return false;
    part.first_member = first;
    part.members_end = members->end;
    text = members->text;
    begin = 0;
    end = members->text_bytes;
    reaches_end = text.size() < end + lookahead;
  }
  // A later place never gives an earlier cut, so no text is read twice.
  const auto cut_after = [&](std::size_t place) {
    return place + file_->chunk_length({text.substr(place), Head::Rest::kMore}, reach);
  };
  begin = part.begin == 0 ? data_start_ : cut_after(begin);
  end = cut_after(end);
  chunk.cut = {file_, {.text = text.substr(begin, end - begin), .ends_file = reaches_end && end == text.size()}};
  return true;
}

void Cutter::release(const FilePart& part) const {
  const Mapping* mapping = part.is_cut ? file_->mapping.get() : stored_.get();
  if (mapping != nullptr) mapping->release(mapping->text().substr(part.begin, part.end - part.begin));
}

Cutter::Proof Cutter::prove(const FilePart& part, const Chunk* chunk) {
  if (part.is_cut) return Proof::kFollows;
  if (guesses()) {
    if (proved_members_end_ >= part.end) return Proof::kEmpty;
    if (part.first_member != proved_members_end_) return Proof::kFailed;
    proved_members_end_ = part.members_end;
  }
  proved_text_ += chunk->text().size();
  return chunk->text().empty() && !chunk->cut.passage.ends_file ? Proof::kEmpty : Proof::kFollows;
}

void Cutter::go_on_as_stream() {
  stride_ = 0;
  for (std::uint64_t left = proved_text_, size = 1; left > 0 && size > 0; left -= size) {
    size = reader_->peek(std::min<std::uint64_t>(left, file_->options.chunk_bytes), 1).text.size();
    reader_->skip(size);
  }
}

}  // namespace loyd
