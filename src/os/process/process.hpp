// The one way to start a child process: for a compiler, gnuplot, a solution, or a user's function.
#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <type_traits>

#include "files/temporary.hpp"

namespace loyd {

/// How a process ended, and what it used together with the children that it waited for.
struct Ending {
  int status = 0;
  int signal = 0;  ///< 0 if the process ended by itself
  double cpu_seconds = 0;
  std::uint64_t peak_bytes = 0;

  [[nodiscard]] bool is_success() const { return status == 0 && signal == 0; }
  /// "status 3" or "SIGSEGV"
  [[nodiscard]] std::string text() const;
};

/// Waits for a child to end, and frees its number.
Ending reap(pid_t child);

/// One end of the connection between a process and its child. A call fails once the other end has closed or run `exec`.
class Channel {
 public:
  explicit Channel(int socket = -1) : socket_(socket, "") {}

  template <class... Messages>
  bool send(const Messages&... messages) {
    return (send_one(messages) && ...);
  }
  template <class... Messages>
  bool receive(Messages&... messages) {
    return (receive_one(messages) && ...);
  }
  [[nodiscard]] int number() const { return socket_.number(); }

 private:
  template <class Plain>
  [[nodiscard]] bool send_one(const Plain& message) const {
    static_assert(std::is_trivially_copyable_v<Plain>);
    return send_bytes({reinterpret_cast<const char*>(&message), sizeof message});
  }
  template <class Plain>
  bool receive_one(Plain& message) const {
    return receive_bytes({reinterpret_cast<char*>(&message), sizeof message});
  }
  [[nodiscard]] bool send_one(const std::string& text) const { return send_one(text.size()) && send_bytes(text); }
  bool receive_one(std::string& text) const;
  [[nodiscard]] bool send_bytes(std::string_view bytes) const;
  [[nodiscard]] bool receive_bytes(std::span<char> bytes) const;

  Descriptor socket_;
};

/// A forked child in a session of its own, with default signals, no input, and a pipe for each of its two outputs. The
/// child and its process group end with this object, and before a fatal signal ends the parent.
class Process {
 public:
  /// What the child runs: it may set limits or variables, and then call `exec` or do the work itself.
  using Body = std::function<void(Channel& parent)>;
  /// How the child is stopped. With kCloseChannel it is left to clean up, and end by itself.
  enum class Stop : std::uint8_t { kKill, kCloseChannel };

  explicit Process(const Body& body, Stop how = Stop::kKill);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { end(); }

  /// 0 after `end`.
  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] Channel& channel() { return channel_; }

  /// Waits for output, a message on `channel`, a handled SIGCHLD or `timeout`. True if `channel` has one or has closed.
  [[nodiscard]] bool wait_for(const Channel& channel, std::chrono::milliseconds timeout) const;
  /// The next piece of standard output, valid until the next read. Empty if there is none for now.
  std::string_view read_output() { return read_piece(output_); }
  [[nodiscard]] bool has_closed_output() const { return output_.number() < 0; }
  /// Adds the next piece of standard error to `tail`, of which only the end stays. False if there is none for now.
  bool read_errors(std::string& tail);

  /// Stops the child unless it has ended by itself. A second call gives an empty Ending.
  Ending end();

 private:
  std::string_view read_piece(Descriptor& pipe);
  Ending stop_and_reap();

  Stop how_;
  pid_t id_ = 0;
  Channel channel_;
  Descriptor output_;
  Descriptor errors_;
  UndoOnSignal stop_on_signal_{[this] { stop_and_reap(); }};
  std::array<char, std::size_t{64} << 10> piece_;
};

/// The last line of a child's standard error that is not blank, without the spaces around it.
std::string_view last_error_line(std::string_view errors);

}  // namespace loyd
