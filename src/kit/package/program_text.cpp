#include "package/program_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <set>

#include "base/named_rows.hpp"
#include "package/constants.hpp"

namespace loyd {
namespace {

struct ProgramFile {
  std::string_view name;
  std::string_view text;
};

constexpr auto kProgramFiles = std::to_array<ProgramFile>({
#include "package_programs.inc"
});

/// Puts each header in the place where it is first included, and gathers the standard ones for the top.
class SingleFile {
 public:
  explicit SingleFile(const standalone::Problem& problem) : constants_(constants_header(problem)) {}

  std::string text_of(std::string_view name) {
    const std::string_view source = file(name);
    const std::size_t comment_size = source.find("\n#include") + 1;
    add(source.substr(comment_size));
    return fmt::format("{}\n{}\n\n{}", source.substr(0, comment_size), fmt::join(standard_includes_, "\n"), body_);
  }

 private:
  static constexpr std::string_view kOwnInclude = "#include \"";

  [[nodiscard]] std::string_view file(std::string_view name) const {
    return name == "this_problem.hpp" ? constants_ : find_row(kProgramFiles, "program", name).text;
  }

  void add(std::string_view source) {
    source.remove_suffix(1);
    for (const std::string_view line : split_at(source, "\n")) {
      if (line.starts_with(kOwnInclude)) {
        const std::string_view name = line.substr(kOwnInclude.size(), line.size() - kOwnInclude.size() - 1);
        if (included_.insert(name).second) add(file(name));
      } else if (line.starts_with("#include")) {
        standard_includes_.insert(line);
      } else if (line != "#pragma once") {
        add_line(line);
      }
    }
  }

  /// Leaves out a second empty line, and joins the namespaces of two headers.
  void add_line(std::string_view line) {
    constexpr std::string_view kClosing = "}  // namespace standalone\n\n";
    if (line == "namespace standalone {" && body_.ends_with(kClosing)) {
      body_.resize(body_.size() - kClosing.size());
    } else if (!line.empty() || !(body_.empty() || body_.ends_with("\n\n"))) {
      body_.append(line) += '\n';
    }
  }

  std::string constants_;
  std::set<std::string_view> included_;
  std::set<std::string_view> standard_includes_;
  std::string body_;
};

}  // namespace

std::string program_text(std::string_view name, const standalone::Problem& problem) {
  return SingleFile(problem).text_of(name);
}

}  // namespace loyd
