#include <gmock/gmock.h>

#include "commands/job_run.hpp"
#include "commands/strict_reader.hpp"
#include "support/oracles.hpp"

namespace loyd::test {
namespace {

std::string random_values_text(std::size_t count, std::mt19937_64& random) {
  std::string text;
  for (; count > 0; --count) {
    const auto bits = static_cast<std::int64_t>(random());
    text += std::to_string(bits >> random() % 64) + '\n';
  }
  return text;
}

std::string random_valid_file(const std::string& format, std::mt19937_64& random) {
  const auto draw = [&](std::uint32_t least, std::uint32_t most) {
    return least + static_cast<std::uint32_t>(random() % (most - least + 1));
  };
  const std::uint32_t cases = draw(1, 6);
  std::string text = format == "counted" || format == "invcnt" ? std::to_string(cases) + '\n' : "";
  for (std::uint32_t index = 0; index < cases; ++index) {
    const std::uint32_t side = draw(2, 5);
    if (format == "poj2893") {
      const std::size_t rows = draw(1, 2) * 2 + 1;
      text += poj_case_text(random_board(rows * side, random), side);
    } else if (format == "square") {
      text += std::to_string(side) + '\n' + rows_text(random_board(std::size_t{side} * side, random), side);
    } else if (format == "bare" || format == "counted") {
      text += rows_text(random_board(StrictReader::kRows * StrictReader::kColumns, random), StrictReader::kColumns);
    } else {
      text += (format == "list" ? "" : std::to_string(side) + '\n') + random_values_text(side, random);
    }
  }
  if (format == "poj2893") return text + "0 0\n";
  return format == "square" || format == "poj2299" ? text + "0\n" : text;
}

void change_one_byte(std::string& text, std::mt19937_64& random) {
  using namespace std::string_view_literals;
  constexpr std::string_view kLikelyBytes = "00123456789   \n\n\n\r\t-+,#x_.\x1A\0"sv;
  const char byte = random() % 8 == 0 ? static_cast<char>(random()) : kLikelyBytes[random() % kLikelyBytes.size()];
  const std::uint64_t kind = random() % 3;
  // The two ends of a file have rules of their own.
  const std::size_t places = text.size() + (kind == 0 ? 1 : 0);
  const std::size_t reach = random() % 4 == 0 ? std::min<std::size_t>(places, 4) : places;
  const std::size_t distance = random() % reach;
  text.replace(random() % 2 == 0 ? distance : places - 1 - distance, kind == 0 ? 0 : 1, kind == 1 ? 0 : 1, byte);
}

class ValidateChangedFiles : public testing::TestWithParam<std::string> {
 protected:
  ValidateChangedFiles() {
    ReadOptions& options = reading.options;
    options.format = &find_format(GetParam());
    options.strictness = Strictness::kExactLayout;
    options.read_past_bad_words = true;
    if (GetParam() == "bare" || GetParam() == "counted") options.shape = {StrictReader::kRows, StrictReader::kColumns};
    reading.query.bounds.sizes = sizes_for(*options.format, std::nullopt, OddSide::kByFormat);
  }

  void add_file(const std::string& text) {
    reading.inputs.push_back({folder.write(std::to_string(texts.size()), text)});
    texts.push_back(text);
  }

  [[nodiscard]] Outcome validate_all(std::size_t most_faults, bool finds_duplicates) const {
    Settings settings = settings_of(reading);
    settings.reading.query.most_errors = most_faults;
    return run_job([&](Console& console) { return validate(settings, {PrintStyle::kTsv, finds_duplicates}, console); });
  }

  /// Names the first line that differs, and the text of its file.
  void expect_same_lines(const std::string& found, const std::string& expected) const {
    const std::vector<std::string> found_lines = lines_of(found + "the end");
    const std::vector<std::string> expected_lines = lines_of(expected + "the end");
    const auto [first, second] = std::ranges::mismatch(found_lines, expected_lines);
    if (first == found_lines.end()) return;
    const std::string& line = first->starts_with(folder.path()) ? *first : *second;
    ADD_FAILURE() << "found    " << *first << "\nexpected " << *second << "\nfor "
                  << testing::PrintToString(texts.at(std::stoul(line.substr(folder.path().size() + 1))));
  }

  std::mt19937_64 random{2893};
  TempFolder folder;
  std::vector<std::string> texts;
  Reading reading;
};

TEST_P(ValidateChangedFiles, AgreesWithAStrictReaderAtEveryLevel) {
  constexpr std::size_t kFiles = 500;
  for (std::size_t index = 0; index < kFiles; ++index) {
    std::string text = random_valid_file(GetParam(), random);
    ASSERT_TRUE(StrictReader::accepts(GetParam(), text)) << text;
    change_one_byte(text, random);
    add_file(text);
  }
  std::string expected;
  for (std::size_t index = 0; index < kFiles; ++index)
    expected +=
        reading.inputs[index].path + (StrictReader::accepts(GetParam(), texts[index]) ? "\tvalid\n" : "\tinvalid\n");
  ASSERT_THAT(expected, testing::AllOf(testing::HasSubstr("\tvalid"), testing::HasSubstr("\tinvalid")));

  for (const SimdLevel level : supported_levels()) {
    SCOPED_TRACE(name_of(level));
    reading.options.kernels = &kernels_for(level);
    const std::vector<std::string> rows = lines_of(validate_all(1, false).out);
    ASSERT_EQ(rows.size(), kFiles + 2);
    std::string found;
    for (const std::string& row : std::span(rows).subspan(1, kFiles))
      found += row.substr(0, row.find("valid\t")) + "valid\n";
    expect_same_lines(found, expected);
  }
}

TEST_P(ValidateChangedFiles, ReportsTheSameForAnyThreadsAndChunks) {
  constexpr std::size_t kFiles = 60;
  std::string previous;
  for (std::size_t index = 0; index < kFiles; ++index) {
    // Files come in pairs, so that there are duplicates to find.
    if (index % 2 == 0) previous = random_valid_file(GetParam(), random);
    std::string text = previous;
    for (std::uint64_t changes = random() % (index % 2 == 0 ? 2 : 6); changes > 0; --changes)
      change_one_byte(text, random);
    add_file(text);
  }
  reading.options.watched_byte = reading.query.bounds.bytes = 70;
  reading.query.bounds.cases = 5;

  for (const std::size_t most_faults : {2U, 20U}) {
    reading.threads = 1;
    reading.options.chunk_bytes = ReadOptions().chunk_bytes;
    const Outcome expected = validate_all(most_faults, true);
    ASSERT_THAT(expected.err, testing::AllOf(testing::HasSubstr("duplicate"), testing::HasSubstr("70 bytes")));
    for (const auto& [threads, chunk_bytes] : {std::pair(1U, 1U), {1U, 7U}, {2U, 16U}, {8U, 33U}, {8U, 100U}}) {
      SCOPED_TRACE(fmt::format("{} faults, {} threads, chunks of {}", most_faults, threads, chunk_bytes));
      reading.threads = threads;
      reading.options.chunk_bytes = chunk_bytes;
      const Outcome found = validate_all(most_faults, true);
      expect_same_lines(found.err, expected.err);
      EXPECT_TRUE(found.out == expected.out);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Formats, ValidateChangedFiles,
                         testing::Values("poj2893", "square", "bare", "counted", "poj2299", "invcnt", "list"),
                         [](const auto& format) { return format.param; });

}  // namespace
}  // namespace loyd::test
