#include "files/reader.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "files/decoder.hpp"

namespace loyd {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kSignatureBytes = 8;

/// The level, from 1 to 9, is followed by the mark of a block or by that of the end.
bool is_bzip2(std::string_view start) {
  return start.size() >= kSignatureBytes && start.starts_with("BZh") && is_digit(start[3]) &&
         (start.substr(4, 4) == "1AY&" || start.substr(4, 4) == "\x17\x72\x45\x38");
}

bool is_utf16(std::string_view start) { return start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF"); }

/// Says what is to be done with a file of a kind that is known but not read.
std::optional<std::string_view> refusal_of(std::string_view start) {
  if (start.starts_with("\xFD\x37zXZ")) return "this is xz data; pipe it through xz -dc";
  if (is_bzip2(start)) return "this is bzip2 data; pipe it through bzip2 -dc";
  if (start.starts_with("PK\x03\x04")) return "this is a zip archive or a workbook; unpack it, or save it as CSV";
  if (start.starts_with("\xFF\xFE\0\0"sv) || start.starts_with("\0\0\xFE\xFF"sv))
    return "this is UTF-32 text; save it as UTF-8";
  return std::nullopt;
}

/// Puts `text` and the byte before it between paddings. It may lie in `storage` already.
void store_padded(std::string_view text, std::vector<char>& storage) {
  storage.resize(std::max(storage.size(), text.size() + 2 * Reader::kPadding));
  std::memmove(&storage[Reader::kPadding - 1], text.data() - 1, text.size() + 1);
}

/// False if no byte has come by the deadline.
bool wait_for_input(const Descriptor& file, Deadline deadline) {
  if (deadline == Deadline::max()) return true;
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Deadline::clock::now());
  pollfd wanted{file.number(), POLLIN, 0};
  return poll(&wanted, 1, std::max(static_cast<int>(left.count()), 0)) > 0;
}

/// A source that gives `bytes`, and then `rest` if there is one.
Source prefixed(std::string bytes, Source rest) {
  return [bytes = std::move(bytes), rest = std::move(rest), next = std::size_t{0}](
             std::span<char> into, Deadline deadline) mutable -> std::optional<std::size_t> {
    if (next == bytes.size()) return rest ? rest(into, deadline) : 0;
    const std::size_t size = bytes.copy(into.data(), into.size(), next);
    next += size;
    return size;
  };
}

}  // namespace

Reader::Reader(std::string_view text) { start(prefixed(std::string(text), nullptr)); }

Reader::Reader(const std::string& path, std::optional<std::size_t> map_from_bytes, std::vector<char> buffer)
    : ahead_(std::move(buffer)) {
  Descriptor file = Descriptor::open_input(path);
  const struct stat status = file.status();
  const auto size = static_cast<std::size_t>(status.st_size);
  const bool is_regular = S_ISREG(status.st_mode);
#if defined(__linux__) && !defined(LOYD_POSIX_ONLY)
  if (S_ISFIFO(status.st_mode)) fcntl(file.number(), F_SETPIPE_SZ, 1 << 20);  // A larger pipe takes fewer reads.
#endif
  // Standard input may be a file of which a shell has read some.
  if (is_regular && size > 0 && map_from_bytes && size >= *map_from_bytes && lseek(file.number(), 0, SEEK_CUR) == 0)
    map(file, size);
  if (mapping_) return;
  start([this, is_regular, input = std::make_shared<Descriptor>(std::move(file))](
            std::span<char> into, Deadline deadline) -> std::optional<std::size_t> {
    if (!is_regular && !wait_for_input(*input, deadline)) return std::nullopt;
    const std::size_t bytes = input->read(into);
    bytes_read_ += bytes;
    return bytes;
  });
  stack_decoders(input_name(path));
}

void Reader::start(Source source) {
  source_ = std::move(source);
  ahead_.resize(std::max(ahead_.size(), 2 * kPadding));
  ahead_[kPadding - 1] = '\0';
  begin_ = end_ = kPadding;
}

void Reader::map(const Descriptor& file, std::size_t size) {
  std::shared_ptr<const Mapping> mapping = Mapping::map(file, size);
  if (!mapping) return;
  const std::string_view bytes = mapping->text();
  if (compression_of(bytes) != Compression::kNone) {
    archive_ = std::move(mapping);
  } else if (!is_utf16(bytes) && !refusal_of(bytes)) {
    lseek(file.number(), static_cast<off_t>(size), SEEK_SET);
    mapping_ = std::move(mapping);
    end_ = size;
  }
}

void Reader::stack_decoders(const std::string& name) {
  const auto signature = [this] {
    // No signature holds a line end, so a short line on a pipe need not wait for more bytes.
    const auto has_line_end = [](const Head& head) { return std::ranges::any_of(head.text, is_line_end); };
    return peek_until(kSignatureBytes, kSignatureBytes, has_line_end).text;
  };
  const auto from_the_start = [this] {
    throw_if_any(failure_);
    return prefixed(std::string(unused()), std::move(source_));
  };
  const Compression compression = compression_of(signature());
  is_compressed_ = compression != Compression::kNone;
  if (is_compressed_) start(decompress(from_the_start(), compression, name));
  if (const auto refusal = refusal_of(signature())) fail_with(Status::kBadData, name, std::string(*refusal));
  if (is_utf16(signature())) {
    archive_.reset();
    const bool big_endian = signature().front() == '\xFE';
    start(decode_utf16(from_the_start(), name, big_endian));
  }
}

std::string_view Reader::unused() const {
  return {(mapping_ ? mapping_->text().data() : ahead_.data()) + begin_, end_ - begin_};
}

void Reader::read_ahead(std::size_t size, std::size_t least) {
  // A busy pipe fills a chunk in much less time, and a person does not notice it.
  constexpr std::chrono::milliseconds kPatience{20};
  constexpr std::size_t kLeastRead = 8192;
  if (begin_ > kPadding) store_padded(unused(), ahead_);
  end_ -= std::exchange(begin_, kPadding) - kPadding;
  const Deadline soon = Deadline::clock::now() + kPatience * (is_idle_ ? 0 : 1);
  try {
    for (std::size_t held = end_ - begin_; source_ && held < size; held = end_ - begin_) {
      // The buffer grows with the text so far, since most files of a folder are far smaller than a chunk. Doubling
      // each new buffer of a long file would leave holes in the heap.
      const std::size_t room =
          std::max({kLeastRead, static_cast<std::size_t>(offset_) + held, ahead_.size() - end_ - kPadding});
      const std::size_t wanted = std::min(room, std::max(size - held, kLeastRead));
      ahead_.resize(std::max(ahead_.size(), end_ + wanted + kPadding));
      const auto more = source_({&ahead_[end_], wanted}, held < least ? Deadline::max() : soon);
      is_idle_ = !more;
      if (is_idle_) return;
      if (*more == 0) source_ = nullptr;
      end_ += *more;
    }
  } catch (const FaultError& error) {
    failure_ = error.fault();
    source_ = nullptr;
  }
}

Head Reader::peek(std::size_t size, std::size_t least) {
  // One byte more shows whether the file ends here.
  if (source_ && end_ - begin_ <= size) read_ahead(size + 1, least);
  const std::string_view text = unused();
  if (text.size() > size || (text.size() == size && source_)) return {text.substr(0, size), Head::Rest::kMore};
  if (source_) return {text, Head::Rest::kAwaited};
  return {text, failure_ ? Head::Rest::kLost : Head::Rest::kNothing};
}

std::string_view Reader::take(std::size_t size, std::vector<char>& storage) {
  const std::string_view text = unused().substr(0, size);
  skip(size);
  if (mapping_) return text;
  // Of the text and what follows it, the shorter is copied.
  const std::string_view rest = unused();
  store_padded(rest.size() < size ? rest : text, storage);
  if (rest.size() >= size) return {&storage[kPadding], size};
  std::swap(storage, ahead_);
  begin_ = kPadding;
  end_ = begin_ + rest.size();
  return text;
}

}  // namespace loyd
