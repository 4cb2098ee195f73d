// Cases as text, in the exact layout of a format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "problem/bounds.hpp"
#include "problem/notation.hpp"

namespace loyd {

/// Throws if the mark of the blank is also a tile of a board with so many cells.
void refuse_blank_among_tiles(const WrittenFormat& format, std::size_t cells);

std::string file_opening(const WrittenFormat& format, std::uint64_t cases);
std::string file_closing(const WrittenFormat& format);

/// Writes one case after another, a slice at a time, so that the text of a large one need never be whole.
class CaseWriter {
 public:
  /// Appends the header. The format and the numbers, those of both boards of a pair, must stay until the case is
  /// written.
  void start(const WrittenFormat& format, Shape shape, Fragments numbers, std::string& text);
  [[nodiscard]] bool has_more() const { return next_ < fragments_.size(); }
  void append_slice(std::string& text);

 private:
  template <class Number>
  void append_marked(std::span<const Number> slice, std::string& text);

  const WrittenFormat* format_ = nullptr;
  std::vector<Numbers> fragments_;  ///< what is left of each
  std::size_t next_ = 0;
  std::size_t line_length_ = 0;
  std::size_t left_in_line_ = 0;
};

/// The bytes of a case that holds `boards` permutations: of 0..n-1, or for a sequence of 1..n.
std::uint64_t case_bytes(const WrittenFormat& format, Shape shape, unsigned boards);
/// The bytes of a sequence of any values.
std::uint64_t sequence_bytes(const WrittenFormat& format, Shape shape, Fragments values);

/// The most bytes of a sequence whose values lie in the range.
std::uint64_t most_sequence_bytes(const WrittenFormat& format, Shape shape, ValueRange values);

/// Fills a file with cases, up to a limit on their number and on its bytes.
class FileRoom {
 public:
  FileRoom(const WrittenFormat& format, std::optional<std::uint64_t> most_cases,
           std::optional<std::uint64_t> most_bytes);

  /// Adds as many of `count` cases of that size as fit, and returns how many.
  std::uint64_t add(std::uint64_t bytes_of_each, std::uint64_t count = 1);
  [[nodiscard]] std::uint64_t cases() const { return cases_; }
  [[nodiscard]] double share_of_bytes() const { return static_cast<double>(bytes_) / static_cast<double>(most_bytes_); }

 private:
  const WrittenFormat* format_;
  std::uint64_t most_cases_;
  std::uint64_t most_bytes_;
  std::uint64_t cases_ = 0;
  std::uint64_t bytes_ = 0;  ///< of the cases alone
};

}  // namespace loyd
