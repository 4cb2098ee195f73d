#include "diagnose/sequence_faults.hpp"

namespace loyd {
namespace {

void check_doubted_lines(Diagnosis& diagnosis, const Chunk& chunk) {
  const Batch& batch = diagnosis.batch;
  auto line = chunk.tokens.doubted_lines.begin();
  const auto token_of_line = [&] { return chunk.start.token + line->token; };
  const auto has_line_before = [&](std::uint64_t end) {
    return line != chunk.tokens.doubted_lines.end() && token_of_line() < end;
  };
  while (has_line_before(batch.first_token)) ++line;
  batch.for_each_case([&](const Case& each) {
    if (!has_line_before(each.end_token)) return has_line_before(batch.end_token);
    if (token_of_line() != each.first_tile || line->word.value != each.shape.rows) return false;
    ++line;
    return true;
  });
  if (!has_line_before(batch.end_token)) return;
  diagnosis.add(diagnosis.fatal_at(token_of_line(), unexpected_word(line->word, "a value")));
}

}  // namespace

void check_sequences(Diagnosis& diagnosis) {
  for (const auto& chunk : diagnosis.batch.chunks) {
    if (!chunk->tokens.doubted_lines.empty()) check_doubted_lines(diagnosis, *chunk);
  }
}

}  // namespace loyd
