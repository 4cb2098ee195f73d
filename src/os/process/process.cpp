#include "process/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/fault.hpp"

namespace loyd {
namespace {

constexpr std::string_view kStarting = "start a process";

/// Makes a pipe, and returns the end to write to. `from` becomes the other end, on which a read never waits.
Descriptor open_pipe(Descriptor& from) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_system("", kStarting);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  from = {ends[0], ""};
  return {ends[1], ""};
}

/// The child must never unwind into the frames that it has inherited, whose destructors remove the parent's files.
[[noreturn]] void run_as_child(const Process::Body& body, Channel& parent, int output, int errors) noexcept {
  std::set_terminate(std::abort);
  setsid();
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(errors, STDERR_FILENO);
  body(parent);
  _exit(EXIT_FAILURE);
}

}  // namespace

std::string Ending::text() const {
  using Name = std::pair<int, std::string_view>;
  constexpr std::array kNames = {
      Name{SIGABRT, "ABRT"}, Name{SIGALRM, "ALRM"}, Name{SIGBUS, "BUS"},   Name{SIGFPE, "FPE"},   Name{SIGHUP, "HUP"},
      Name{SIGILL, "ILL"},   Name{SIGINT, "INT"},   Name{SIGKILL, "KILL"}, Name{SIGPIPE, "PIPE"}, Name{SIGQUIT, "QUIT"},
      Name{SIGSEGV, "SEGV"}, Name{SIGSYS, "SYS"},   Name{SIGTERM, "TERM"}, Name{SIGTRAP, "TRAP"}, Name{SIGUSR1, "USR1"},
      Name{SIGUSR2, "USR2"}, Name{SIGXCPU, "XCPU"}, Name{SIGXFSZ, "XFSZ"}};
  if (signal == 0) return fmt::format("status {}", status);
  const auto* const found = std::ranges::find(kNames, signal, &Name::first);
  return found != kNames.end() ? fmt::format("SIG{}", found->second) : fmt::format("signal {}", signal);
}

Ending reap(pid_t child) {
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const auto microseconds = [](timeval time) { return time.tv_sec * 1'000'000 + time.tv_usec; };
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 0, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
          static_cast<double>(microseconds(usage.ru_utime) + microseconds(usage.ru_stime)) / 1e6,
          static_cast<std::uint64_t>(usage.ru_maxrss) << 10};
}

bool Channel::receive_one(std::string& text) const {
  std::size_t size = 0;
  if (!receive_one(size)) return false;
  text.resize(size);
  return receive_bytes(text);
}

bool Channel::send_bytes(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t size = ::send(number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (size < 0 && errno != EINTR) return false;
    if (size > 0) bytes.remove_prefix(static_cast<std::size_t>(size));
  }
  return true;
}

bool Channel::receive_bytes(std::span<char> bytes) const {
  while (!bytes.empty()) {
    const ssize_t size = recv(number(), bytes.data(), bytes.size(), 0);
    if (size == 0 || (size < 0 && errno != EINTR)) return false;
    if (size > 0) bytes = bytes.subspan(static_cast<std::size_t>(size));
  }
  return true;
}

Process::Process(const Body& body, Stop how) : how_(how) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_system("", kStarting);
  channel_ = Channel(ends[0]);
  Channel parent(ends[1]);
  const Descriptor output = open_pipe(output_);
  const Descriptor errors = open_pipe(errors_);
  with_clean_up_delayed([this] {
    id_ = fork();
    // The child drops the handlers while signals are still blocked, since they would remove the parent's files.
    for (int number = 1; id_ == 0 && number < NSIG; ++number) std::signal(number, SIG_DFL);
  });
  if (id_ < 0) fail_system("", kStarting);
  if (id_ > 0) return;
  for (const int parents_end : {channel_.number(), output_.number(), errors_.number()}) close(parents_end);
  run_as_child(body, parent, output.number(), errors.number());
}

bool Process::wait_for(const Channel& channel, std::chrono::milliseconds timeout) const {
  sigset_t blocked;
  pthread_sigmask(SIG_SETMASK, nullptr, &blocked);
  sigdelset(&blocked, SIGCHLD);
  const timespec time{timeout.count() / 1000, timeout.count() % 1000 * 1'000'000};
  std::array<pollfd, 3> events = {{{channel.number(), POLLIN}, {output_.number(), POLLIN}, {errors_.number(), POLLIN}}};
  ppoll(events.data(), events.size(), &time, &blocked);
  return events[0].revents != 0;
}

/// A pipe is closed at its end, so that `ppoll` passes over it from then on.
std::string_view Process::read_piece(Descriptor& pipe) {
  const ssize_t size = read(pipe.number(), piece_.data(), piece_.size());
  if (size == 0) pipe = {};
  return {piece_.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
}

bool Process::read_errors(std::string& tail) {
  constexpr std::size_t kKeptBytes = 512;
  const std::string_view piece = read_piece(errors_);
  if (piece.empty()) return false;
  tail.erase(0, tail.size() - std::min(tail.size(), kKeptBytes));
  tail += piece;
  return true;
}

Ending Process::end() {
  const CleanUpDelay delay;
  return stop_and_reap();
}

Ending Process::stop_and_reap() {
  if (id_ <= 0) return {};
  shutdown(channel_.number(), SHUT_RDWR);
  if (how_ == Stop::kKill) {
    kill(id_, SIGKILL);  // The child may not have made its group yet.
    kill(-id_, SIGKILL);
  }
  return reap(std::exchange(id_, 0));
}

std::string_view last_error_line(std::string_view errors) {
  return without_ends(last_line_of(without_ends(errors, " \t\r\n")), " \t");
}

}  // namespace loyd
