// The output of one item of work, which may be far larger than the memory.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/budget.hpp"

namespace loyd {

/// Text is made ahead of its turn, on any thread, as long as the budget has room. The rest is made in its turn, a piece
/// at a time.
class Spool {
 public:
  /// A size for pieces that is worth a system call and still fits the cache.
  static constexpr std::size_t kPieceBytes = std::size_t{256} << 10;

  /// Appends the next piece to an empty string, and returns whether more may follow.
  using Writer = std::function<bool(std::string& piece)>;

  /// What is to be done to each piece once it is made, such as compressing it.
  std::function<void(std::string& piece)> encode;

  /// Leaves all the text for its turn.
  void defer(Writer writer) {
    writer_ = std::move(writer);
    filled_ = 0;
  }

  void fill(Writer writer, Claim& claim) {
    for (defer(std::move(writer)); writer_ && claim.has_room(); ++filled_) {
      write_piece(filled_);
      // A writer makes room for its longest lines, and the piece holds that memory however short they are.
      claim.add(pieces_[filled_].capacity());
    }
  }

  /// Whether all the text has been made, so that what the writer reads is needed no longer.
  [[nodiscard]] bool is_complete() const { return !writer_; }

  /// Shows the text that has been made ahead, and keeps it.
  template <class Sink>
  void show(const Sink& sink) const {
    for (std::size_t index = 0; index < filled_; ++index) sink(std::string_view(pieces_[index]));
  }

  template <class Sink>
  void drain(const Sink& sink) {
    show(sink);
    for (filled_ = 0; writer_;) sink(write_piece(0));
  }

 private:
  std::string_view write_piece(std::size_t index) {
    if (index == pieces_.size()) pieces_.emplace_back();
    pieces_[index].clear();
    if (!writer_(pieces_[index])) writer_ = nullptr;
    if (encode) encode(pieces_[index]);
    return pieces_[index];
  }

  Writer writer_;
  std::vector<std::string> pieces_;
  std::size_t filled_ = 0;
};

}  // namespace loyd
