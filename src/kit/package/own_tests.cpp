#include "package/own_tests.hpp"

#include <algorithm>
#include <cctype>

#include "files/reader.hpp"
#include "questions/answering.hpp"
#include "report/printer.hpp"

namespace loyd {
namespace {

void copy_unpacked(const std::string& path, OutputFile copy) {
  constexpr std::size_t kBlockBytes = 1 << 20;
  Reader reader(path, std::nullopt);
  for (std::string_view block; !(block = reader.peek(kBlockBytes, 1).text).empty(); reader.skip(block.size()))
    copy.write(block);
  throw_if_any(reader.failure());
  copy.finish();
}

}  // namespace

std::vector<std::string> own_test_stems(const std::filesystem::path& place, const std::vector<InputPath>& inputs) {
  constexpr std::size_t kLongestPart = 40;
  const std::size_t digits = std::to_string(inputs.size()).size();
  std::vector<std::string> names;
  for (const InputPath& input : inputs) {
    std::string part = std::filesystem::path(input.path).filename();
    part.resize(std::min({part.size(), part.find('.'), kLongestPart}));
    std::erase_if(part, [](unsigned char byte) { return std::isalnum(byte) == 0 && byte != '_'; });
    names.push_back(place / fmt::format("own-{:0{}}{}{}", names.size() + 1, digits, part.empty() ? "" : "-", part));
  }
  return names;
}

void write_own_tests(const Reading& tests, const AnswerStyle& style, const std::vector<std::string>& stems,
                     const StagedFolder& folder, Console& console) {
  if (stems.empty()) return;
  Answering answering(tests, style, console);
  Monitor monitor(tests, console);
  std::optional<OutputFile> file;
  const auto sinks = [&](const Cases& cases) {
    if (cases.starts_file()) {
      if (file) file->finish();
      file.emplace(folder.create(stems[cases.file_index()] + ".ans"));
    }
    return AnswerSinks{std::bind_front(&OutputFile::write, &*file)};
  };
  write_answers(tests, answering, sinks, monitor.warning_sink(), monitor.progress_sink());
  file->finish();
  for (std::size_t index = 0; index < stems.size(); ++index)
    copy_unpacked(tests.inputs[index].path, folder.create(stems[index] + ".in"));
}

}  // namespace loyd
