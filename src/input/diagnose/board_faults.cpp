// What is wrong with the tiles of one case.
#include <algorithm>
#include <bitset>
#include <unordered_map>

#include "diagnose/checks.hpp"

namespace loyd {
namespace {

/// A bit for each tile below some limit.
class TileSet {
 public:
  explicit TileSet(std::size_t limit) : limit_(limit), words_(memory_.reserve<std::uint64_t>(limit / 64 + 1)) {
    std::fill_n(words_, limit / 64 + 1, 0);
  }

  [[nodiscard]] bool contains(std::size_t tile) const {
    return tile < limit_ && (words_[tile / 64] >> tile % 64 & 1) != 0;
  }

  /// Adds tiles, and calls `reject(index)` for each that is there already or not below the limit.
  template <class Token, class Reject>
  void insert(std::span<const Token> tiles, const Reject& reject) {
    // The set of a large board outgrows the cache.
    constexpr std::size_t kFetchAhead = 24;
    const std::size_t limit = limit_;
    std::uint64_t* words = words_;
    for (std::size_t index = 0; index < tiles.size(); ++index) {
      const auto ahead = static_cast<std::size_t>(tiles[std::min(index + kFetchAhead, tiles.size() - 1)]);
      __builtin_prefetch(words + std::min(ahead, limit) / 64);
      const auto tile = static_cast<std::size_t>(tiles[index]);
      const std::uint64_t bit = std::uint64_t{1} << tile % 64;
      if (tile >= limit || (std::exchange(words[tile / 64], words[tile / 64] | bit) & bit) != 0) [[unlikely]]
        reject(index);
    }
  }

 private:
  std::size_t limit_;
  Buffer memory_;
  std::uint64_t* words_;
};

/// One more than the largest tile that is not too large. Memory must follow that, and not what a header claims.
std::size_t limit_of(Fragments tiles, std::size_t cells) {
  std::size_t limit = 0;
  for_each_number(tiles, [&](auto tile) {
    if (static_cast<std::size_t>(tile) < cells) limit = std::max(limit, static_cast<std::size_t>(tile) + 1);
  });
  return limit;
}

/// One or two passes over a board, which may have fewer tiles than cells.
class BoardCheck {
 public:
  BoardCheck(Diagnosis& diagnosis, Shape shape, std::uint64_t first_token, std::uint64_t end_token)
      : diagnosis_(diagnosis),
        shape_(shape),
        first_token_(first_token),
        is_complete_(end_token - first_token == shape.cells()),
        tiles_(diagnosis.batch.fragments(first_token, end_token, fragments_)),
        present_(is_complete_ ? shape.cells() : limit_of(tiles_, shape.cells())) {}

  std::size_t run(std::size_t most) {
    find_wrong_tiles(most);
    find_first_of_repeated();
    std::size_t missing = 0;
    for (const auto& [token, tile] : wrong_) {
      std::string message = describe(token, tile);
      if (is_complete_) {
        while (present_.contains(missing)) ++missing;
        message += fmt::format("; tile {} is missing", missing++);
      }
      diagnosis_.add(diagnosis_.fault_at(Severity::kError, token, std::move(message)));
    }
    return wrong_.size();
  }

 private:
  void find_wrong_tiles(std::size_t most) {
    std::uint64_t first = first_token_;
    const auto search = [&]<class Token>(std::span<const Token> tiles) {
      present_.insert(tiles, [&](std::size_t index) {
        const auto tile = static_cast<std::size_t>(tiles[index]);
        // A word that is no number may have been meant for any tile, so none can be called missing.
        const bool is_word = tile >= shape_.cells() && (tiles[index] & kSizeFlag<Token>) != 0;
        is_complete_ = is_complete_ && !is_word;
        if (wrong_.size() < most && !(is_word && ends_reported_size(first + index)))
          wrong_.emplace_back(first + index, tile);
      });
      first += tiles.size();
    };
    for (const Numbers& fragment : tiles_) std::visit(search, fragment);
  }

  [[nodiscard]] bool ends_reported_size(std::uint64_t token) const {
    return token > first_token_ && diagnosis_.locator.word(token).kind == Word::Kind::kSizeColumns;
  }

  void find_first_of_repeated() {
    // The low bits of the repeated tiles rule out nearly all others without a look at the map.
    std::bitset<4096> filter;
    for (const auto& [token, tile] : wrong_) {
      if (tile < shape_.cells() && first_tokens_.emplace(tile, token).second) filter.set(tile % filter.size());
    }
    if (first_tokens_.empty()) return;
    for_each_number(tiles_, [&, token = first_token_](auto number) mutable {
      const auto tile = static_cast<std::size_t>(number);
      if (filter[tile % filter.size()]) {
        if (const auto first = first_tokens_.find(tile); first != first_tokens_.end())
          first->second = std::min(first->second, token);
      }
      ++token;
    });
  }

  [[nodiscard]] std::string describe(std::uint64_t token, std::size_t tile) const {
    if (const std::string& blank = diagnosis_.batch.file->options.notation.blank; tile == 0 && !blank.empty()) {
      return fmt::format("the blank appears twice (first at line {}); beside --blank {}, the tiles count from 1",
                         diagnosis_.locator.line(first_tokens_.at(tile)), escape(blank));
    }
    if (tile < shape_.cells())
      return fmt::format("tile {} appears twice (first at line {})", tile,
                         diagnosis_.locator.line(first_tokens_.at(tile)));
    const Word word = diagnosis_.locator.word(token);
    if (word.kind != Word::Kind::kNumber) return unexpected_word(word, "a tile");
    return fmt::format("tile {} is too large; a {} board holds 0 to {}", word.value, shape_.text(), shape_.cells() - 1);
  }

  Diagnosis& diagnosis_;
  Shape shape_;
  std::uint64_t first_token_;
  bool is_complete_;
  std::vector<Numbers> fragments_;
  Fragments tiles_;
  TileSet present_;
  std::vector<std::pair<std::uint64_t, std::size_t>> wrong_;  ///< tokens, and the tiles that they hold
  std::unordered_map<std::size_t, std::uint64_t> first_tokens_;
};

}  // namespace

std::size_t check_tiles(Diagnosis& diagnosis, const Case& which, std::size_t most) {
  const std::size_t cells = which.shape.cells();
  std::size_t found = 0;
  for (std::uint64_t first = which.first_tile; first < which.end_token && found < most; first += cells)
    found += BoardCheck(diagnosis, which.shape, first, std::min(first + cells, which.end_token)).run(most - found);
  return found;
}

}  // namespace loyd
