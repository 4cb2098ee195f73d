#include "pipeline/split_file.hpp"

#include <algorithm>

#include "files/decoder.hpp"
#include "text/cut.hpp"

namespace loyd {
namespace {

// Both count chunks. At its highest level, pzstd writes 32 MiB of text into a frame.
constexpr std::size_t kLongestMember = 8;
constexpr std::size_t kMostUnpacked = 32;

/// The compressed bytes that make about one chunk. Empty if no second member shows.
std::optional<std::size_t> stride_of(const Mapping& stored, std::size_t chunk_bytes) {
  // Text that packs very well shows that in its short members.
  constexpr std::size_t kMostMembers = 16;
  const Archive archive{compression_of(stored.text()), stored.text()};
  const std::size_t end = kLongestMember * chunk_bytes;
  const std::optional<std::size_t> first = archive.find_member(0, end);
  const std::optional<std::size_t> second = first ? archive.find_member(*first + 1, end) : std::nullopt;
  return second ? std::optional(std::clamp(chunk_bytes / 2, *second, kMostMembers * *second)) : std::nullopt;
}

}  // namespace

std::shared_ptr<SplitFile> SplitFile::of(const std::shared_ptr<Cutter>& cutter) {
  const Reader* reader = cutter->reader();
  const InputFile& file = *cutter->file();
  // Whether a line end of a table stands between quotes shows only from its start.
  if (reader == nullptr || file.table) return nullptr;
  if (reader->mapping()) return std::make_shared<SplitFile>(cutter, reader->mapping(), file.options.chunk_bytes);
  const std::optional<std::size_t> stride =
      reader->archive() ? stride_of(*reader->archive(), file.options.chunk_bytes) : std::nullopt;
  return stride ? std::make_shared<SplitFile>(cutter, reader->archive(), *stride) : nullptr;
}

SplitFile::SplitFile(std::shared_ptr<Cutter> cutter, std::shared_ptr<const Mapping> stored, std::size_t stride)
    : cutter_(std::move(cutter)),
      stored_(std::move(stored)),
      archive_{compression_of(stored_->text()), stored_->text()},
      stride_(stride),
      data_start_(cutter_->reader()->offset()) {}

FileStretch SplitFile::next_stretch() {
  // The title belongs to the first stretch.
  const std::size_t end = std::max(planned_, guesses() ? 0 : data_start_) + stride_;
  const std::size_t begin = std::exchange(planned_, std::min(end, stored_->text().size()));
  return {begin, planned_};
}

bool SplitFile::read(FileStretch& stretch, Chunk& chunk) const {
  std::string_view text = stored_->text();
  std::size_t begin = stretch.begin;
  std::size_t end = stretch.end;
  bool reaches_end = true;
  const std::size_t reach = std::min(file().options.chunk_bytes, kCutLookback);
  const std::size_t lookahead = reach + kCutLookahead;
  if (guesses()) {
    const std::optional<std::size_t> first = begin == 0 ? 0 : archive_.find_member(begin, end);
    const std::size_t most_bytes = kMostUnpacked * file().options.chunk_bytes;
    const auto members = first ? archive_.unpack(*first, end, lookahead, most_bytes, chunk.text_storage) : std::nullopt;
    if (!members || stored_->has_shrunk() || (begin == 0 && members->text_bytes < data_start_)) return false;
    stretch.first_member = first;
    stretch.members_end = members->end;
    text = members->text;
    begin = 0;
    end = members->text_bytes;
    reaches_end = text.size() < end + lookahead;
  }
  // A later place never gives an earlier cut, so no text is read twice.
  const auto cut_after = [&](std::size_t place) {
    return place + file().chunk_length({text.substr(place), Head::Rest::kMore}, reach);
  };
  begin = stretch.begin == 0 ? data_start_ : cut_after(begin);
  end = cut_after(end);
  const bool ends_file = reaches_end && end == text.size();
  chunk.cut = {.file = cutter_->file(), .passage = {.text = text.substr(begin, end - begin), .ends_file = ends_file}};
  return true;
}

void SplitFile::release(const FileStretch& stretch) const {
  stored_->release(stored_->text().substr(stretch.begin, stretch.end - stretch.begin));
}

SplitFile::Proof SplitFile::prove(const FileStretch& stretch, const Chunk* chunk) {
  if (guesses()) {
    if (proved_members_end_ >= stretch.end) return Proof::kEmpty;
    if (stretch.first_member != proved_members_end_) return Proof::kFailed;
    proved_members_end_ = stretch.members_end;
  }
  proved_text_ += chunk->text().size();
  return chunk->text().empty() && !chunk->cut.passage.ends_file ? Proof::kEmpty : Proof::kFollows;
}

std::shared_ptr<Cutter> SplitFile::cutter_for_rest() {
  cutter_->skip(proved_text_);
  return cutter_;
}

}  // namespace loyd
