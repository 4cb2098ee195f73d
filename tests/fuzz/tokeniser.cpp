// Each vector level's tokeniser against the scalar one, for boards and for sequences.
#include "fuzz/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace loyd;
  using namespace loyd::test;
  static const std::vector<SimdLevel> levels = supported_levels();
  FuzzInput input(data, size);
  const TokeniserMode mode{input.choose_flag(), input.choose_flag(), input.choose_flag(), input.choose_flag()};
  const Tokenised expected = tokenise_text(input.rest(), mode, SimdLevel::kScalar);
  for (const SimdLevel level : levels) {
    if (level != SimdLevel::kScalar) require_equal(expected, tokenise_text(input.rest(), mode, level), name_of(level));
  }
  return 0;
}
