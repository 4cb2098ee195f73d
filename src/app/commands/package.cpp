#include "package/package.hpp"
#include "commands/request.hpp"

namespace loyd {
namespace {

struct PackageRequest final : Request {
  JudgeSystem system{};
  std::string title;

  Command describe() override {
    const Options own = {choice("for", "SYSTEM", system, kJudgeSystemNames, "the judge system"),
                         value("title", "TEXT", title, parse_line, "the name of the problem, for its statement"),
                         seed_option()};
    return {
        .summary = "Write a problem that a judge system can run without loyd",
        .details =
            "Writes the suite, its answers, a validator, a checker and an accepted solution. The programs are C++14 "
            "files that need no library. kattis is the legacy problem package format; testlib is for Polygon, Hydro "
            "and DMOJ.",
        .options = join({own, basic_options("the folder, which must be new or empty", "DIR"), named_format(),
                         exact_layout(), bound_options(), question_options(), limit_options()}),
        .examples = {"loyd package --problem sgu139 --for kattis -o helpneeded",
                     "loyd package --problem poj1077 --for testlib -o eight"}};
  }

  Status run(Console& console) override {
    if (!was_given(system)) fail("name the judge system with --for kattis or --for testlib");
    const GenerateOptions data = generate_options(read_target(console));
    if (title.empty()) title = data.answers.question->takes_sequences ? "Counting Inversions" : "Sliding Tiles";
    write_package({system, title, data}, output_folder(), console);
    return Status::kOk;
  }
};

}  // namespace

std::shared_ptr<Request> package_request() { return std::make_shared<PackageRequest>(); }

}  // namespace loyd
