// Many files, which are read side by side, give their answers and faults in input order.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "files/compress.hpp"
#include "pipeline/ordered_map.hpp"
#include "pipeline/pipeline.hpp"
#include "support/files.hpp"
#include "support/oracles.hpp"

namespace loyd::test {
namespace {

/// Short and long files by turns: plain, one compressed stream, or many members.
class Folders : public testing::TestWithParam<unsigned> {
 protected:
  static constexpr std::size_t kFiles = 14;
  using Counts = std::vector<std::uint64_t>;

  struct FileRead {
    Counts counts;
    bool has_error = false;
    bool operator==(const FileRead&) const = default;
  };

  Folders() {
    for (std::size_t index = 0; index < kFiles; ++index) {
      FileRead& file = sound.emplace_back();
      std::string& text = texts.emplace_back();
      while (file.counts.size() < (index % 4 < 2 ? 2U : 60U)) {
        const Tiles tiles = random_board(9, random);
        text += poj_case_text(tiles, 3);
        file.counts.push_back(count_tile_pairs(tiles));
      }
      inputs.push_back({store(index, text + "0 0\n")});
    }
  }

  [[nodiscard]] std::string store(std::size_t index, const std::string& text, std::string_view after = "") const {
    const std::size_t member_bytes = index % 3 == 1 ? text.size() : 150;
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); at += member_bytes) {
      std::string member = text.substr(at, member_bytes);
      compress(index % 3 == 0 ? Compression::kNone : index % 2 == 0 ? Compression::kGzip : Compression::kZstd, member);
      bytes += member;
    }
    return folder.write(fmt::format("{}{}.in", index, after.size() + text.size()), bytes.append(after));
  }

  /// Checks the order of the batches on the way.
  [[nodiscard]] static std::vector<FileRead> read(const std::vector<InputPath>& paths, std::size_t chunk_bytes,
                                                  Flow after_error) {
    std::vector<FileRead> files;
    const ReadOptions options{.format = &find_format("poj2893"), .chunk_bytes = chunk_bytes, .map_from_bytes = 100};
    for_each_batch({paths, options, {}, GetParam()}, [&](Cases& cases) {
      if (cases.starts_file()) files.emplace_back();
      EXPECT_EQ(cases.file_index() + 1, files.size());
      files.back().counts.insert(files.back().counts.end(), cases.inversions().begin(), cases.inversions().end());
      files.back().has_error = !cases.faults().empty();
      return files.back().has_error ? after_error : Flow::kGoOn;
    });
    return files;
  }

  void expect_fault_in(std::size_t index, const std::string& path, Counts before) const {
    std::vector<InputPath> paths = inputs;
    paths[index].path = path;
    std::vector<FileRead> expected = sound;
    expected[index] = {std::move(before), true};
    for (const std::size_t chunk_bytes : {60U, 400U, 1U << 20}) {
      SCOPED_TRACE(fmt::format("file {}, pieces of {}", index, chunk_bytes));
      ASSERT_EQ(read(paths, chunk_bytes, Flow::kNextFile), expected);
      ASSERT_EQ(read(paths, chunk_bytes, Flow::kStop),
                std::vector(expected.begin(), expected.begin() + static_cast<std::ptrdiff_t>(index) + 1));
    }
  }

  TempFolder folder;
  std::mt19937_64 random{1};
  std::vector<std::string> texts;
  std::vector<InputPath> inputs;
  std::vector<FileRead> sound;
};

INSTANTIATE_TEST_SUITE_P(Threads, Folders, testing::Values(1U, 2U, 8U), testing::PrintToStringParamName());

TEST_P(Folders, AreReadInOrder) {
  for (const std::size_t chunk_bytes : {1U, 60U, 400U, 100'000U, 1U << 20})
    EXPECT_EQ(read(inputs, chunk_bytes, Flow::kStop), sound) << chunk_bytes;
}

TEST_P(Folders, HaveABadBoardInAnyFile) {
  for (std::size_t index = 0; index < kFiles; ++index)
    expect_fault_in(index, store(index, texts[index] + "1 2\n1 1\n" + texts[index] + "0 0\n"), sound[index].counts);
}

TEST_P(Folders, HaveRubbishAfterTheEndOfAnyFile) {
  for (std::size_t index = 0; index < kFiles; ++index)
    expect_fault_in(index, store(index, texts[index] + "0 0\n", "not a member"), sound[index].counts);
}

TEST_P(Folders, LackAnyFile) {
  for (std::size_t index = 0; index < kFiles; ++index) expect_fault_in(index, folder.path("missing.in"), {});
}

TEST_P(Folders, AreFinishedInTheirTurnWhenTheBudgetIsUsedUp) {
  class GreedyTask final : public Task {
   public:
    explicit GreedyTask(Counts& counts) : counts_(counts) {}
    void process(Cases& /*cases*/, Claim& claim) override { claim.add(1000 * kBudgetBytesPerThread); }
    Flow commit(Cases& cases) override {
      counts_.insert(counts_.end(), cases.inversions().begin(), cases.inversions().end());
      return Flow::kGoOn;
    }

   private:
    Counts& counts_;
  };
  Counts expected;
  for (const FileRead& file : sound) expected.insert(expected.end(), file.counts.begin(), file.counts.end());
  for (const std::size_t chunk_bytes : {200U, 1U << 20}) {
    Counts found;
    run_tasks<GreedyTask>({inputs, {.chunk_bytes = chunk_bytes}, {}, GetParam()}, {}, found);
    EXPECT_EQ(found, expected);
  }
}

}  // namespace
}  // namespace loyd::test
