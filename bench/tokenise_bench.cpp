// The tokeniser alone, on one chunk that stays in the cache.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <array>
#include <random>

#include "benchmarks.hpp"
#include "kernels/kernels.hpp"
#include "text/tokenise.hpp"

namespace loyd::bench {
namespace {

struct TextKind {
  std::string_view name;
  std::uint64_t numbers_below;
  std::size_t per_line;
  std::string_view line_end = "\n";
  std::string_view zero = "0";
  Dialect dialect{};
};

constexpr auto kTextKinds = std::to_array<TextKind>({
    {"4x4", 16, 4},
    {"4x4-crlf", 16, 4, "\r\n"},
    {"4x4-comments", 16, 4, " # a row\n"},
    {"4x4-x-blank", 16, 4, "\n", "x"},
    {"4x4-validated", 16, 4, "\n", "0", {.marks_rows = true, .checks_spelling = true}},
    {"30x30", 900, 30},
    {"999x999", 998001, 999},
    {"9-digit-values", 1'000'000'000, 1, "\n", "0", {.is_sequence = true}},
    {"63-bit-values", std::uint64_t{1} << 63, 1, "\n", "0", {.is_sequence = true}},
});

void time_tokeniser(benchmark::State& state, SimdLevel level, const TextKind& kind) {
  constexpr std::size_t kChunkBytes = std::size_t{128} << 10;
  std::mt19937_64 random(1);
  std::string text(kTextPadding, ' ');
  for (std::size_t count = 1; text.size() < kChunkBytes; ++count) {
    const std::uint64_t number = random() % kind.numbers_below;
    text += number == 0 ? std::string(kind.zero) : std::to_string(number);
    text += count % kind.per_line == 0 ? kind.line_end : " ";
  }
  text.append(kTextPadding, ' ');

  const Passage passage{std::string_view(text).substr(kTextPadding, text.size() - 2 * kTextPadding)};
  Tokens tokens;
  for ([[maybe_unused]] const auto iteration : state) tokenise(passage, kind.dialect, *kernels_for(level).text, tokens);
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(passage.text.size()));
}

}  // namespace

void register_tokenise_benchmarks() {
  for (const SimdLevel level : supported_levels()) {
    for (const TextKind& kind : kTextKinds) {
      benchmark::RegisterBenchmark(fmt::format("tokenise/{}/{}", name_of(level), kind.name).c_str(), time_tokeniser,
                                   level, kind)
          ->UseRealTime();
    }
  }
}

}  // namespace loyd::bench
