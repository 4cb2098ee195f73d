// Runs the examples of the manual and of --help.
//
// In a page's ```console blocks, a line that starts with "$ " is a command. It goes on after a final backslash and
// through a here-document. The lines below it are its output and messages, where "..." stands for any lines. The
// commands of a page share one shell, in a folder that holds a copy of examples/.
#include <algorithm>
#include <filesystem>
#include <span>
#include <sstream>
#include <vector>

#include "support/program.hpp"

namespace loyd::test {
namespace {

struct ManualExample {
  std::size_t line = 0;
  std::string command;
  std::string output;
};

/// The word that ends the here-document which `command` opens, if it opens one.
std::string here_document_end(std::string command) {
  const std::size_t start = command.find("<<");
  if (start == std::string::npos || command.compare(start, 3, "<<<") == 0) return "";
  std::erase_if(command, [](char byte) { return byte == '\'' || byte == '"'; });
  std::string word;
  std::istringstream(command.substr(command.find("<<") + 2)) >> word;
  return word;
}

std::vector<ManualExample> examples_in(const std::string& page) {
  const std::vector<std::string> lines = lines_of(page);
  std::vector<ManualExample> examples;
  bool is_in_block = false;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (lines[index].starts_with("```")) {
      is_in_block = lines[index] == "```console";
    } else if (is_in_block && lines[index].starts_with("$ ")) {
      ManualExample example{index + 1, lines[index].substr(2), ""};
      while (example.command.ends_with('\\')) example.command += '\n' + lines.at(++index);
      const std::string end = here_document_end(example.command);
      while (!end.empty() && lines[index] != end) example.command += '\n' + lines.at(++index);
      examples.push_back(example);
    } else if (is_in_block) {
      examples.at(examples.size() - 1).output += lines[index] + '\n';
    }
  }
  return examples;
}

bool lines_match(std::span<const std::string> expected, std::span<const std::string> found) {
  if (expected.empty()) return found.empty();
  if (expected.front() == "...")
    return lines_match(expected.subspan(1), found) || (!found.empty() && lines_match(expected, found.subspan(1)));
  return !found.empty() && expected.front() == found.front() && lines_match(expected.subspan(1), found.subspan(1));
}

std::vector<std::string> pages_with_examples() {
  namespace fs = std::filesystem;
  std::vector<std::string> pages;
  for (const std::string place : {"", "docs/"}) {
    for (const auto& entry : fs::directory_iterator(fs::path(LOYD_SOURCE_DIR) / place)) {
      if (entry.path().extension() == ".md" && read_file(entry.path()).find("\n```console\n") != std::string::npos)
        pages.push_back(place + entry.path().filename().native());
    }
  }
  std::ranges::sort(pages);
  return pages;
}

std::string test_name_for_page(const testing::TestParamInfo<std::string>& page) {
  std::string name = std::filesystem::path(page.param).stem();
  std::ranges::replace(name, '-', '_');
  return name;
}

class ManualPage : public ProgramTest, public testing::WithParamInterface<std::string> {};

TEST_P(ManualPage, ShowsWhatItsCommandsPrint) {
  const std::vector<ManualExample> examples = examples_in(read_file(LOYD_SOURCE_DIR "/" + GetParam()));
  ASSERT_FALSE(examples.empty());
  std::filesystem::copy(LOYD_SOURCE_DIR "/examples", folder.path("examples"), std::filesystem::copy_options::recursive);
  // A zero byte ends each command's output, and the next command still sees its status.
  std::string script = "exec 2>&1\nend_example() { local status=$?; printf '\\0'; return $status; }\n";
  for (const ManualExample& example : examples) script += example.command + "\nend_example\n";

  std::istringstream outputs(run(script).out);
  for (const ManualExample& example : examples) {
    std::string output;
    ASSERT_TRUE(std::getline(outputs, output, '\0')) << "the shell ended at line " << example.line;
    EXPECT_TRUE(lines_match(lines_of(example.output), lines_of(output)))
        << GetParam() << ':' << example.line << ": " << example.command << "\n--- the page says\n"
        << example.output << "--- but it prints\n"
        << output;
  }
}

INSTANTIATE_TEST_SUITE_P(Manual, ManualPage, testing::ValuesIn(pages_with_examples()), test_name_for_page);

TEST(ManualLines, MatchExactlyExceptAtDots) {
  const auto match = [](const std::string& expected, const std::string& found) {
    return lines_match(lines_of(expected), lines_of(found));
  };
  EXPECT_TRUE(match("a\n...\nd\n", "a\nb\nc\nd\n"));
  EXPECT_TRUE(match("a\n...\nd\n", "a\nd\n"));
  EXPECT_FALSE(match("a\n...\nd\n", "a\nd\ne\n"));
  EXPECT_FALSE(match("a\n", "a \n"));
  EXPECT_FALSE(match("", "a\n"));
}

class HelpExamples : public ProgramTest, public testing::WithParamInterface<std::string> {};

TEST_P(HelpExamples, Run) {
  ASSERT_EQ(run("set -e; mkdir data; loyd gen --size 2..9x2..9 --cases 10 -o big.in --answers big.ans\n"
                "cp big.in big.ans data; printf '2\\n1 2\\n0 3\\n' >puzzle.txt"),
            Outcome{});
  const std::vector<std::string> examples =
      lines_of(run("loyd " + GetParam() + " --help | sed -n '/^Examples:/,/^$/s/^  //p'").out);
  ASSERT_FALSE(examples.empty());
  for (const std::string& example : examples) {
    const Outcome outcome = run(example);
    EXPECT_EQ(outcome.status, 0) << example << '\n' << outcome;
  }
}

INSTANTIATE_TEST_SUITE_P(Manual, HelpExamples,
                         testing::Values("", "solve", "count", "bench", "validate", "gen", "answers", "check", "split",
                                         "pick"),
                         [](const auto& command) { return command.param.empty() ? "loyd" : command.param; });

}  // namespace
}  // namespace loyd::test
