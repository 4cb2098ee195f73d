// The values of options. Each function throws FaultError for one that is malformed.
#pragma once

#include <span>

#include "commands/command.hpp"
#include "files/paths.hpp"
#include "formats/bounds.hpp"
#include "problem/limits.hpp"
#include "questions/answer_text.hpp"

namespace loyd {

/// Far enough from 2^64 for sums.
constexpr std::uint64_t kLargestCount = std::uint64_t{1} << 56;

std::optional<std::uint64_t> parse_number(const Arguments::Text& text, std::string_view option, std::uint64_t least,
                                          std::uint64_t most);

/// From 1 to kLargestCount.
std::optional<std::uint64_t> parse_count(const Arguments::Text& text, std::string_view option);

/// "100", "64K", "100M", "2G" or "1T", perhaps with "B" or "iB" after it.
std::optional<std::uint64_t> parse_bytes(const Arguments::Text& text, std::string_view option = "--bytes");

/// "2", "0.25s", "500ms", "10m" or "1h".
std::optional<double> parse_seconds(const Arguments::Text& text, std::string_view option);

/// --time, --memory and --stack.
Limits limits_for(const Arguments& arguments);

/// "N" or "LOW..HIGH".
std::optional<Range> parse_distance(const Arguments::Text& text);
std::optional<ValueRange> parse_values(const Arguments::Text& text);

std::uint64_t parse_seed(const Arguments::Text& text);

/// Empty for "mixed" too.
std::optional<bool> parse_solvable(const Arguments::Text& text);

/// The value of --ext, with its dot.
std::string parse_suffix(const Arguments::Text& text);

/// Where `text` stands among `choices`; 0 if it is not given.
std::size_t parse_choice(const Arguments::Text& text, std::string_view option,
                         std::span<const std::string_view> choices);

PrintStyle parse_print(const Arguments::Text& text);
AnswerWords parse_words(const Arguments::Text& text);

/// As many as are asked for, or as there are CPUs, if the memory allows it.
unsigned parse_threads(const Arguments::Text& text);

Shard parse_shard(const std::string& text);

}  // namespace loyd
