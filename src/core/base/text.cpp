#include "base/text.hpp"

#include <fmt/format.h>

namespace loyd {
namespace {

/// The length of the printable multi-byte UTF-8 character that `bytes` starts with, or 0.
std::size_t wide_character_length(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (bytes.size() < length || !std::ranges::all_of(bytes.substr(1, length - 1), is_continuation_byte)) return 0;
  const auto second = static_cast<unsigned char>(bytes[1]);
  const bool is_control = lead == 0xC2 && second < 0xA0;
  const bool is_overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
  const bool is_no_character = (lead == 0xED && second >= 0xA0) || (lead == 0xF4 && second >= 0x90);
  return is_control || is_overlong || is_no_character ? 0 : length;
}

}  // namespace

std::string escape(std::string_view bytes) {
  constexpr std::string_view kSpecial = "\\\t\n\r";
  constexpr std::string_view kLetters = "\\tnr";
  std::string text;
  while (!bytes.empty()) {
    const char byte = bytes[0];
    const std::size_t length = std::max<std::size_t>(wide_character_length(bytes), 1);
    if (const std::size_t special = kSpecial.find(byte); special != std::string_view::npos) {
      text += {'\\', kLetters[special]};
    } else if (length > 1 || (byte >= ' ' && byte <= '~')) {
      text += bytes.substr(0, length);
    } else {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    }
    bytes.remove_prefix(length);
  }
  return text;
}

std::string printable(std::string_view bytes) { return with_replacements(escape(bytes), {{{"\\\\", "\\"}}}); }

std::string tsv_file_name(std::string_view name) {
  // A lone dash names no file, and spreadsheets leave it as it is.
  return (name.find_first_of("=+-@\"") == 0 && name != "-" ? "./" : "") + escape(name);
}

std::string json_string(std::string_view bytes) {
  std::string text = "\"";
  while (!bytes.empty()) {
    const auto byte = static_cast<unsigned char>(bytes[0]);
    const std::size_t length = std::max<std::size_t>(wide_character_length(bytes), 1);
    if (byte == '"' || byte == '\\') text += '\\';
    if (length > 1 || (byte >= ' ' && byte <= '~')) {
      text += bytes.substr(0, length);
    } else {
      text += byte < 0x80 ? fmt::format("\\u{:04x}", byte) : fmt::format("\\\\x{:02x}", byte);
    }
    bytes.remove_prefix(length);
  }
  return text + '"';
}

std::string quote(std::string_view bytes) {
  constexpr std::size_t kLongest = 24;
  std::size_t size = 0;  // Of whole characters.
  while (size < std::min(bytes.size(), kLongest))
    size += std::max<std::size_t>(wide_character_length(bytes.substr(size)), 1);
  return fmt::format("\"{}{}\"", escape(bytes.substr(0, size)), bytes.size() > size ? "..." : "");
}

std::string plural(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string one_of(const std::vector<std::string>& choices) {
  std::string text;
  for (std::size_t index = 0; index < choices.size(); ++index) {
    if (index > 0) text += index + 1 == choices.size() ? " or " : ", ";
    text += choices[index];
  }
  return text;
}

std::string with_replacements(std::string_view text, std::span<const Replacement> replacements) {
  std::string result;
  while (!text.empty()) {
    const auto found = std::ranges::find_if(replacements, [&](Replacement one) { return text.starts_with(one.first); });
    const auto [from, to] = found != replacements.end() ? *found : Replacement(text.substr(0, 1), text.substr(0, 1));
    result += to;
    text.remove_prefix(from.size());
  }
  return result;
}

std::string_view without_ends(std::string_view text, std::string_view bytes) {
  text.remove_prefix(std::min(text.find_first_not_of(bytes), text.size()));
  return text.substr(0, text.find_last_not_of(bytes) + 1);
}

std::vector<std::string_view> split_at(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  parts.push_back(text);
  return parts;
}

bool has_control_byte(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char byte) { return byte < ' '; });
}

std::string_view last_line_of(std::string_view text) {
  // A row of a large board has thousands of bytes, which this loop passes with vectors.
  constexpr std::size_t kStride = 64;
  std::size_t start = text.size();
  for (; start >= kStride; start -= kStride) {
    unsigned char line_ends = 0;
    for (const char byte : std::string_view(&text[start - kStride], kStride))
      line_ends |= static_cast<unsigned char>(static_cast<int>(byte == '\n') | static_cast<int>(byte == '\r'));
    if (line_ends != 0) break;
  }
  while (start > 0 && !is_line_end(text[start - 1])) --start;
  return text.substr(start);
}

std::string_view environment_variable(const char* name, std::string_view otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

}  // namespace loyd
