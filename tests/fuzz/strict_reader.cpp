// The exact layout, as `validate` reads it: levels and chunk sizes agree, and so does a plain reader of poj2893.
#include <algorithm>
#include <optional>
#include <sstream>

#include "fuzz/fuzz.hpp"
#include "support/oracles.hpp"

namespace loyd::test {
namespace {

/// A file is exact if writing out the boards that it holds gives the same bytes.
std::optional<std::vector<CaseRead>> read_exact_poj2893(const std::string& text) {
  std::istringstream numbers(text);
  std::vector<CaseRead> cases;
  std::string rewritten;
  for (Shape shape; numbers >> shape.rows >> shape.columns && shape.cells() > 0 && shape.cells() < text.size();) {
    Tiles tiles(shape.cells());
    for (Tile& tile : tiles) numbers >> tile;
    if (!std::ranges::is_permutation(tiles, solved_board(tiles.size()))) return std::nullopt;
    cases.push_back({shape, count_tile_pairs(tiles)});
    rewritten += poj_case_text(tiles, shape.columns);
  }
  return rewritten + "0 0\n" == text ? std::optional(cases) : std::nullopt;
}

}  // namespace
}  // namespace loyd::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace loyd;
  using namespace loyd::test;
  FuzzInput input(data, size);
  const std::size_t chunk_bytes = input.choose(256) + 1;
  const ReadOptions options{
      .format = &find_format("poj2893"), .strictness = Strictness::kExactLayout, .read_past_bad_words = true};
  const ReadResult found = read_in_all_ways(input.rest(), options, chunk_bytes);
  if (may_be_compressed(input.rest())) return 0;
  if (const auto cases = read_exact_poj2893(std::string(input.rest()))) {
    require_equal(ReadResult{*cases}, found, "a valid file");
  } else {
    require_equal(false, found.error.empty(), "an invalid file is accepted");
  }
  return 0;
}
