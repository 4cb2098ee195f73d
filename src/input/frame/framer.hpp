// Splits the tokens of one file into cases. It is the only part of reading that needs the chunks in their order: it
// joins the case on each seam, and proves or drops the chunk's guess at the rest.
#pragma once

#include "frame/batch.hpp"
#include "frame/chain.hpp"
#include "frame/list_grammar.hpp"
#include "frame/locator.hpp"

namespace loyd {

class Framer {
 public:
  explicit Framer(std::shared_ptr<const InputFile> file);

  /// Takes the next tokenised chunk, and fills the empty `batch`. That gets no file if there is nothing to do with it.
  /// Once the batch has taken the guessed runs, the result does not depend on the guess.
  void frame(const std::shared_ptr<Chunk>& chunk, const Guess& guess, Batch& batch);

  /// A batch has ended the file, and further chunks are ignored.
  [[nodiscard]] bool is_done() const { return state_ == State::kDone; }

  /// Further chunks should be tokenised with `wants_rows`, or the framer has to do that again.
  [[nodiscard]] bool wants_rows() const { return has_oblong_; }

  /// The open case has so much text that its further chunks should keep no more memory than they need.
  [[nodiscard]] bool holds_long_case() const {
    return !held_.empty() &&
           held_.back()->cut.end_byte - held_.front()->cut.first_byte > file_->options.trim_from_bytes;
  }

 private:
  enum class State : std::uint8_t {
    kCaseCount,
    kCases,
    kAfterLastCase,
    kDraining,  ///< the rest is ignored, but an archive's checksum is still to come
    kDone,
  };

  [[nodiscard]] const Framing& framing() const { return file_->framing; }
  [[nodiscard]] const Format& format() const { return *framing().format; }
  /// The first token of the list that is being read. That may be the second line of a pair.
  [[nodiscard]] std::uint64_t start_of_list() const { return next_ + (open_shape_ ? open_shape_->rows : 0); }

  void hold(const std::shared_ptr<Chunk>& chunk);
  void read_tokens(const Chunk& chunk, const Guess& guess, Batch& batch);
  void read_case_count();
  void read_whole_cases(const Chunk& chunk, const Guess& guess, Batch& batch);
  void read_lines(const Chunk& chunk, const Guess& guess, std::uint64_t most_tokens, Batch& batch);
  void refuse_long_list(std::uint64_t tokens);
  void add_list(std::uint64_t values, Batch& batch);
  void take_guess(const Guess& guess, Batch& batch);
  void pass_chain(const Chain& chain, Batch& batch);
  void read_header();
  std::pair<Value, bool> header_number(std::uint64_t token);
  void add_case(Shape shape, Batch& batch);
  void pass_cases(std::uint64_t cases, std::uint64_t tokens);
  void read_extra_token();
  void read_end_of_file(Batch& batch);
  void mark_rows_of_oblong_boards(Chunk& chunk, const Guess& guess, const Batch& batch);
  void keep_sizes_from_passing_for_tiles(Chunk& chunk, const Batch& batch) const;
  void finish_batch(Batch& batch);

  /// Ends the file with an error in the next case.
  void stop(const Place& place, std::string message);
  void stop(std::uint64_t token, std::string message) { stop(Locator(held_).place(token), std::move(message)); }
  void stop_at_word(std::uint64_t token);
  [[nodiscard]] std::string_view expected_at(std::uint64_t token) const;

  std::shared_ptr<const InputFile> file_;
  ListGrammar grammar_{file_->dialect()};
  State state_ = State::kCases;
  ChunkStart end_;               ///< where the next chunk starts
  Chunks held_;                  ///< from the chunk with the last token that a batch has accounted for
  std::uint64_t next_ = 0;       ///< the first token that is in no complete case
  std::uint64_t reported_ = 0;   ///< the first token that no batch has accounted for
  std::uint64_t available_ = 0;  ///< the end of the tokens so far, short of a word that ends the file
  std::uint64_t cases_ = 0;
  std::uint64_t text_bytes_ = 0;
  std::uint64_t gap_bytes_ = 0;  ///< in the chunks since the last that had a token
  std::optional<std::uint64_t> announced_;
  std::optional<Shape> open_shape_;  ///< of the case at `next_`
  std::optional<std::uint64_t> end_marker_;
  std::optional<Fault> ending_;
  std::optional<Locator> header_locator_;  ///< lasts for one chunk, in which each header may need it
  std::uint64_t left_out_ = 0;             ///< the missing values of a table
  bool has_oblong_ = false;
  bool has_batch_ = false;
};

}  // namespace loyd
