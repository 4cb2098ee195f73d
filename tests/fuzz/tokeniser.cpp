// Each level's tokeniser against the scalar scanner, for boards and for sequences, as text and as a table.
#include "fuzz/fuzz.hpp"
#include "support/tokenising.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace loyd;
  using namespace loyd::test;
  FuzzInput input(data, size);
  const Dialect dialect{.is_sequence = input.choose_flag(),
                        .row_end = "\0]/"[input.choose(3)],
                        .marks_rows = input.choose_flag(),
                        .checks_spelling = input.choose_flag(),
                        .reads_past_bad_words = input.choose_flag(),
                        .is_lenient = size % 2 == 0};
  const bool starts_in_comment = input.choose_flag();
  const bool ends_file = input.choose_flag();
  const char byte_before = " \r]7\xBF"[input.choose(6)];
  // Numbers before the text move it to the end of a kernel's first strip, which a short input would never reach.
  std::string text;
  for (std::size_t rows = input.choose_flag() ? 50 : 0; rows > 0; --rows) text += "1 23 4 56\n";
  text += input.rest();
  require_equal(std::string(), disagreement_on({text, starts_in_comment, ends_file}, dialect, byte_before), "levels");

  const InputTable table{.first = size % 2, .last = size % 2 + size / 2 % 2, .width = 3};
  Dialect of_table = dialect;
  of_table.is_digits = !dialect.is_sequence && starts_in_comment;
  require_equal(std::string(), disagreement_on({input.rest(), false, ends_file}, of_table, byte_before, &table),
                "table");
  return 0;
}
