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

struct OwnAnswerFiles {
  const std::vector<std::string>& stems;
  const StagedFolder& folder;
  std::optional<OutputFile> current;
};

class OwnAnswersTask final : public AnsweringTask {
 public:
  OwnAnswersTask(Answering& answering, OwnAnswerFiles& files, Monitor& monitor)
      : AnsweringTask(answering), files_(files), monitor_(monitor) {}

  Flow commit(Cases& cases) override {
    cases.throw_first_error(monitor_.warning_sink());
    if (!files_.current) files_.current.emplace(files_.folder.create(files_.stems[cases.file_index()] + ".ans"));
    OutputFile& file = *files_.current;
    throw_if_any(deliver(cases, {std::bind_front(&OutputFile::write, &file)}));
    if (cases.ends_file()) {
      file.finish();
      files_.current.reset();
    }
    return Flow::kGoOn;
  }

 private:
  OwnAnswerFiles& files_;
  Monitor& monitor_;
};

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
  OwnAnswerFiles answers{stems, folder};
  Monitor monitor(tests, console);
  run_tasks<OwnAnswersTask>(tests, monitor.progress_sink(), answering, answers, monitor);
  for (std::size_t index = 0; index < stems.size(); ++index)
    copy_unpacked(tests.inputs[index].path, folder.create(stems[index] + ".in"));
}

}  // namespace loyd
