// The same answers and the same first error, whatever the threads, the chunks and the way in.
#include "pipeline/pipeline.hpp"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "support/files.hpp"
#include "support/oracles.hpp"
#include "support/reading.hpp"

namespace loyd::test {
namespace {

class Pipeline : public testing::TestWithParam<unsigned> {
 protected:
  void add_random_cases(std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
      // Sizes repeat, as the framer treats runs of equal headers apart.
      if (random() % 3 == 0) shape = {static_cast<Tile>(1 + random() % 5), static_cast<Tile>(1 + random() % 5)};
      add_case(shape);
    }
  }

  void add_case(Shape size) {
    const Tiles tiles = random_board(size.cells(), random);
    text += poj_case_text(tiles, size.columns);
    expected.cases.push_back({size, count_tile_pairs(tiles)});
  }

  [[nodiscard]] std::string line_after(std::size_t lines) const {
    return std::to_string(static_cast<std::size_t>(std::ranges::count(text, '\n')) + lines);
  }

  void expect_everywhere(std::initializer_list<std::size_t> chunk_sizes,
                         const Format& format = find_format("poj2893")) {
    const std::vector<SimdLevel> levels = supported_levels();
    std::size_t turn = 0;
    for (const std::size_t chunk_bytes : chunk_sizes) {
      const ReadOptions options{.format = &format,
                                .kernels = &kernels_for(levels[turn++ % levels.size()]),
                                .chunk_bytes = chunk_bytes,
                                .trim_from_bytes = 1000};
      ASSERT_EQ(read_input(text, options, Via::kMapping, GetParam()), expected)
          << "mapped, in chunks of " << chunk_bytes;
      ASSERT_EQ(read_input(text, options, Via::kPipe, GetParam()), expected) << "piped, in chunks of " << chunk_bytes;
    }
  }

  void expect_in_any_chunks() { expect_everywhere({1, 2, 3, 7, 64, 301, 100'000}); }

  std::mt19937_64 random{1};
  Shape shape{2, 2};
  std::string text;
  ReadResult expected;
};

INSTANTIATE_TEST_SUITE_P(Threads, Pipeline, testing::Values(1U, 2U, 8U), testing::PrintToStringParamName());

TEST_P(Pipeline, AnswersInInputOrder) {
  add_random_cases(40);
  add_case({25, 24});  // In more chunks than can be in flight.
  add_random_cases(40);
  text += "0 0\n";
  expect_in_any_chunks();
}

TEST_P(Pipeline, ReportsTheFirstErrorAfterExactlyTheAnswersBeforeIt) {
  add_random_cases(30);
  expected.error = line_after(3) + ":3: error: case 31: tile 2 appears twice (first at line " + line_after(2) +
                   "); tile 3 is missing";
  // The tokeniser and the framer meet their faults sooner than the count meets this one.
  text += "2 2\n1 2\n0 2\n1 1\n5\n2 2\n1 oops\n";
  expect_in_any_chunks();
}

TEST_P(Pipeline, FindsARepeatBeforeABadWordInTheSameCase) {
  add_random_cases(10);
  expected.error = line_after(3) + ":1: error: case 11: tile 1 appears twice (first at line " + line_after(2) + ")";
  text += "3 2\n1 2\n1 4\n5 oops\n";
  expect_in_any_chunks();
}

TEST_P(Pipeline, CountsLinesThroughAGapTooLongToKeep) {
  add_random_cases(3);
  text += "2 2\n1 2" + std::string(20'000, '\n');
  expected.error = line_after(1) + ":3: error: case 4: expected a tile, found \"y\"";
  text += "3 y\n";
  expect_everywhere({100, 5000});
}

TEST_P(Pipeline, KeepsThePlacesOfACaseWhoseWhiteSpaceIsDropped) {
  text = "3 3";
  for (const char* tile : {"1", "2", "3", "004", "5", "6", "4", "8"})
    text += "\r\n# 7 7\n" + std::string(700, ' ') + tile + " \t";
  text += std::string(3000, ' ') + "0\n0 0\n";
  expected.error = "15:701: error: case 1: tile 4 appears twice (first at line 9); tile 7 is missing";
  expect_everywhere({100, 1000, 2000, 100'000});
}

TEST_P(Pipeline, TakesNoSizeForATileOfALargeBoard) {
  // In a chunk of bytes, the tokens of 1x2 have the bits of 129 and 130.
  Tiles tiles = solved_board(132);
  std::erase_if(tiles, [](Tile tile) { return tile == 129 || tile == 130; });
  text = "1 132\n1x2 " + rows_text(tiles, 130) + "0 0\n";
  expected.error = "2:1: error: case 1: expected a tile, found \"1x2\"";
  expect_everywhere({20, 100, 100'000});
}

// The last tile of each board equals the side, so the cases also fit when read from one token earlier.
TEST_P(Pipeline, IsNotMisledByTilesThatLookLikeHeaders) {
  for (int board = 0; board < 2000; ++board) {
    Tiles tiles = {0, 1, 3};
    std::ranges::shuffle(tiles, random);
    tiles.push_back(2);
    text += "2\n" + rows_text(tiles, 2);
    expected.cases.push_back({{2, 2}, count_tile_pairs(tiles)});
  }
  expect_everywhere({64, 301, 1000, 4099}, find_format("square"));
}

TEST_P(Pipeline, IsNotMisledByValuesThatLookLikeLengths) {
  for (int sequence = 0; sequence < 2000; ++sequence) {
    const std::vector<Value> values = {3, random() % 50 == 0 ? 7 : 3, 3};
    text += "3\n" + rows_text({values.begin(), values.end()}, 1);
    expected.cases.push_back({{3, 1}, count_pairs(values)});
  }
  expect_everywhere({64, 301, 1000, 4099}, find_format("poj2299"));
}

TEST_P(Pipeline, IsNotMisledByCasesInAComment) {
  for (int round = 0; round < 4; ++round) {
    add_random_cases(300);
    text += '#';
    for (int board = 0; board < 1000; ++board) text += " 2 2 1 2 3 0";
    text += '\n';
  }
  text += "0 0\n";
  expect_everywhere({301, 4099});
}

TEST_P(Pipeline, SharesOneLargeCaseAmongThreads) {
  constexpr std::uint32_t kSide = 300;
  Tiles tiles = solved_board(std::size_t{kSide} * kSide);
  // Each of the last 1000 tiles now stands before all the others.
  std::rotate(tiles.begin(), tiles.end() - 1001, tiles.end() - 1);
  text = poj_case_text(tiles, kSide) + "0 0\n";
  expected.cases = {{{kSide, kSide}, 1000 * (tiles.size() - 1001)}};
  expect_everywhere({16'384});
}

// Their tokens lie side by side in slabs, and single digits next to a wide value take the most room there.
TEST_P(Pipeline, KeepsTheTokensOfLargeCasesApart) {
  for (int sequence = 0; sequence < 12; ++sequence) {
    std::vector<Value> values(sequence % 4 == 3 ? 2 : 300 + random() % 600);
    for (Value& value : values) value = random() % 40 == 0 ? -1 : static_cast<Value>(random() % 10);
    text += fmt::format("{}\n{}\n", values.size(), fmt::join(values, "\n"));
    expected.cases.push_back({{static_cast<Tile>(values.size()), 1}, count_pairs(values)});
  }
  text += "0\n";
  expect_everywhere({64, 150, 301}, find_format("poj2299"));
}

TEST_P(Pipeline, FindsARepeatInALargeCaseThatSpansChunks) {
  constexpr std::uint32_t kSide = 257;
  add_random_cases(2);
  Tiles tiles = solved_board(std::size_t{kSide} * kSide);
  tiles[tiles.size() - kSide] = 5;
  expected.error = line_after(1 + kSide) + ":1: error: case 3: tile 5 appears twice (first at line " + line_after(2) +
                   "); tile 65793 is missing";
  text += poj_case_text(tiles, kSide) + "0 0\n";
  expect_everywhere({16'384});
}

TEST_P(Pipeline, CountsSequences) {
  for (std::uint32_t length = 1; length < 60; length += 7) {
    std::vector<Value> values(length);
    text += std::to_string(length) + '\n';
    for (Value& value : values) {
      value = static_cast<Value>(random()) >> random() % 64;
      text += std::to_string(value) + '\n';
    }
    expected.cases.push_back({{length, 1}, count_pairs(values)});
  }
  expect_everywhere({1, 50, 700}, find_format("poj2299"));
}

TEST_P(Pipeline, GoesFromFileToFileAndDropsTheRestOfOneThatIsSkipped) {
  const TempFolder folder;
  add_random_cases(50);
  const std::string path = folder.write("a.in", text + "0 0\n");
  const Reading reading{{{path}, {folder.path("missing.in")}, {path}, {path}}, {.chunk_bytes = 1}, {}, GetParam()};
  std::vector<std::size_t> cases(4);
  std::string events;
  for_each_batch(reading, [&](Cases& batch) {
    cases.at(batch.file_index()) += batch.size();
    if (batch.starts_file()) events += std::to_string(batch.file_index());
    if (batch.ends_file()) events += batch.faults().empty() ? '.' : '!';
    return batch.file_index() == 2 ? Flow::kNextFile : Flow::kGoOn;
  });
  EXPECT_EQ(events, "0.1!23.");
  EXPECT_EQ(cases, (std::vector<std::size_t>{50, 0, 1, 50}));
}

}  // namespace
}  // namespace loyd::test
