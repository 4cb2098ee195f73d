#include "frame/batch.hpp"

#include <algorithm>

namespace loyd {

void Batch::clear() {
  Batch empty{.chunks = std::move(chunks), .runs = std::move(runs)};
  empty.chunks.clear();
  empty.runs.clear();
  *this = std::move(empty);
}

void Batch::take_guessed_runs(std::span<const Run> guessed) {
  if (const std::optional<std::size_t> at = std::exchange(guessed_runs_at, std::nullopt))
    runs.insert(runs.begin() + static_cast<std::ptrdiff_t>(*at), guessed.begin(), guessed.end());
}

Fragments Batch::fragments(std::uint64_t first, std::uint64_t end, std::vector<Numbers>& room) const {
  room.clear();
  if (const Chunk& last = last_chunk(); first >= last.start.token) {
    room.push_back(slice(last.tokens.numbers, first - last.start.token, end - first));
    return room;
  }
  for (const auto& chunk : chunks) {
    if (chunk->start.token < end && chunk->end_token() > first) room.push_back(chunk->tokens_among(first, end));
  }
  return room;
}

}  // namespace loyd
