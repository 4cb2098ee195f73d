// What is written into a slab stays as it is for as long as someone holds it.
#include "pipeline/slabs.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <random>
#include <thread>

namespace loyd::test {
namespace {

struct SlabPiece {
  std::shared_ptr<const void> slab;
  std::span<std::byte> bytes;
  std::byte mark{};
};

/// Soils all of the room that it asks for, as a kernel may.
SlabPiece append_piece(Slabs& slabs, std::size_t room_bytes, std::size_t kept, std::byte mark) {
  constexpr std::size_t kSlabBytes = 4096;
  SlabPiece piece{.mark = mark};
  piece.slab = slabs.append(room_bytes, kSlabBytes, [&](std::span<std::byte> room) {
    EXPECT_GE(room.size(), room_bytes);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(room.data()) % Buffer::kAlignment, 0U);
    std::ranges::fill(room.first(room_bytes), mark);
    piece.bytes = room.first(kept);
    return kept;
  });
  return piece;
}

TEST(Slabs, PackPiecesAndReuseASlabOnlyWhenAllOfThemAreGone) {
  Slabs slabs(1);
  SlabPiece first = append_piece(slabs, 3000, 1000, std::byte{1});
  SlabPiece second = append_piece(slabs, 3000, 1000, std::byte{2});
  const std::byte* start = first.bytes.data();
  EXPECT_EQ(second.bytes.data(), start + 1024);

  first = {};
  const SlabPiece third = append_piece(slabs, 3000, 3000, std::byte{3});
  EXPECT_NE(third.slab, second.slab);
  second = {};
  EXPECT_EQ(append_piece(slabs, 3000, 3000, std::byte{4}).bytes.data(), start);
}

TEST(Slabs, KeepThePiecesOfManyThreadsApart) {
  Slabs slabs(2);
  const auto append_and_check = [&](unsigned seed) {
    std::mt19937 random(seed);
    std::deque<SlabPiece> pieces;
    for (int round = 0; round < 300; ++round) {
      const std::size_t room_bytes = 1 + random() % (round % 50 == 0 ? 9000 : 900);
      pieces.push_back(append_piece(slabs, room_bytes, random() % (room_bytes + 1), static_cast<std::byte>(random())));
      if (pieces.size() < 20) continue;
      const SlabPiece& oldest = pieces.front();
      ASSERT_EQ(std::ranges::count(oldest.bytes, oldest.mark), std::ssize(oldest.bytes));
      pieces.pop_front();
    }
  };
  std::vector<std::thread> threads;
  for (const unsigned seed : {1U, 2U, 3U, 4U, 5U, 6U, 7U}) threads.emplace_back(append_and_check, seed);
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace loyd::test
