// Runs text through the tokeniser, inside this process. The fuzzer uses it too.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "simd/level.hpp"
#include "table/read_table.hpp"

namespace loyd::test {

/// All that the tokeniser finds in a passage, in a form that can be compared.
struct Tokenised {
  std::size_t token_bytes = 1;
  std::vector<Value> tokens;
  std::vector<std::size_t> row_starts;
  std::vector<std::pair<std::size_t, Word::Kind>> bad_words;
  std::vector<NumberForm> forms;
  std::size_t left_out = 0;
  std::size_t line_ends = 0;
  bool row_pending = false;
  bool ends_in_comment = false;
  bool has_blank_marks = false;
  bool has_sizes = false;

  bool operator==(const Tokenised&) const = default;
};

std::ostream& operator<<(std::ostream& stream, const Tokenised& tokenised);

/// With no kernels, the scalar scanner reads everything.
constexpr TextKernels kScannerAlone{};

const TextKernels& text_kernels_for(SimdLevel level);

/// `text` between paddings of digits, which a kernel may read but must not take for text.
std::string with_padding(std::string_view text, char byte_before = ' ');

/// The passage needs no padding. It is plain text unless a table is given.
Tokens tokens_of(const Passage& passage, const Dialect& dialect, const TextKernels& kernels, char byte_before = ' ',
                 const InputTable* table = nullptr);

Tokenised summary_of(const Tokens& tokens);

/// Says how some level reads the passage otherwise than the scanner, or wrongly calls it canonical. Else empty.
std::string disagreement_on(const Passage& passage, const Dialect& dialect, char byte_before = ' ',
                            const InputTable* table = nullptr);

}  // namespace loyd::test
