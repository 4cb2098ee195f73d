#include "process/program.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "files/temporary.hpp"

namespace loyd {
namespace {

TEST(SplitCommand, ReadsQuotesAsAShellDoesAndExpandsNothing) {
  EXPECT_EQ(split_command(" python3\t a.py "), CommandWords({"python3", "a.py"}));
  EXPECT_EQ(split_command(R"(a 'b c'd "e\"\f" g\ h '' '\')"), CommandWords({"a", "b cd", "e\"\\f", "g h", "", "\\"}));
  EXPECT_EQ(split_command("echo $HOME *;x \"it's\""), CommandWords({"echo", "$HOME", "*;x", "it's"}));
  EXPECT_EQ(split_command(" "), CommandWords());
  EXPECT_EQ(split_command("a 'b"), std::nullopt);
}

TEST(Ending, NamesTheSignalOrTheStatus) {
  EXPECT_EQ((Ending{3, 0}.text()), "status 3");
  EXPECT_EQ((Ending{0, SIGSEGV}.text()), "SIGSEGV");
}

TEST(Process, TalksToItsParentAndTellsHowItEnded) {
  Process child([](Channel& parent) {
    std::string text;
    int status = 0;
    parent.receive(text, status);
    parent.send(text + text);
    _exit(status);
  });
  const std::string long_text(1'000'000, 'a');
  std::string answer;
  ASSERT_TRUE(child.channel().send(long_text, 7));
  ASSERT_TRUE(child.channel().receive(answer));
  EXPECT_TRUE(answer == long_text + long_text);
  EXPECT_FALSE(child.channel().receive(answer));
  siginfo_t unused{};
  waitid(P_PID, static_cast<id_t>(child.id()), &unused, WEXITED | WNOWAIT);
  EXPECT_EQ(child.end().text(), "status 7");
}

TEST(Process, EndsWithItsOwner) {
  pid_t id = 0;
  {
    const Process child([](Channel& /*parent*/) { pause(); });
    id = child.id();
    EXPECT_EQ(kill(id, 0), 0);
  }
  EXPECT_NE(kill(id, 0), 0);
}

TEST(ScratchFolder, IsPrivateAndGoesWithAllThatItHolds) {
  std::string path;
  {
    const ScratchFolder folder;
    path = folder.path();
    EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms::owner_all);
    EXPECT_NE(path, ScratchFolder().path());
    EXPECT_TRUE(std::filesystem::create_directories(folder.path("a/b")));
  }
  EXPECT_FALSE(std::filesystem::exists(path));
}

}  // namespace
}  // namespace loyd
