#include "frame/framer.hpp"

#include <algorithm>
#include <limits>

namespace loyd {

namespace {

/// With --blank 16, a count or a side of 16 is still a number.
std::optional<Value> count_in(const Word& word) {
  if (word.kind == Word::Kind::kBlankMark) return word.value > 0 ? std::optional(word.value) : std::nullopt;
  return word.kind == Word::Kind::kNumber && !is_decimal(word.form) && word.value >= 0 ? std::optional(word.value)
                                                                                       : std::nullopt;
}

}  // namespace

Framer::Framer(std::shared_ptr<const InputFile> file) : file_(std::move(file)), end_(file_->start) {
  if (framing().format != nullptr && format().starts_with_count) state_ = State::kCaseCount;
}

void Framer::frame(const std::shared_ptr<Chunk>& chunk, const Guess& guess, Batch& batch) {
  if (is_done()) return;
  batch.cases_before = cases_;
  header_locator_.reset();
  if (framing().format != nullptr && state_ != State::kDraining) {
    chunk->cut.first_byte = text_bytes_;
    chunk->cut.end_byte = text_bytes_ += chunk->text().size();
    chunk->start_at(end_);
    hold(chunk);
    // A guess was made from tokens that are wrong if the chunk starts in a comment.
    const Guess none;
    read_tokens(*chunk, chunk->start.is_in_comment ? none : guess, batch);
    mark_rows_of_oblong_boards(*chunk, guess, batch);
    keep_sizes_from_passing_for_tiles(*chunk, batch);
    end_ = end_.after(chunk->tokens);
  }
  if (chunk->cut.failure && !is_done()) {
    ending_ = chunk->cut.failure;
    state_ = State::kDone;
  }
  if (chunk->cut.passage.ends_file && !is_done()) read_end_of_file(batch);
  if (cases_ > batch.cases_before || is_done()) {
    finish_batch(batch);
  } else if (!held_.empty() && held_.back() == chunk) {
    chunk->give_up_spare_room();
    if (holds_long_case()) trim_text(*chunk);
  }
}

void Framer::hold(const std::shared_ptr<Chunk>& chunk) {
  // Endless white space must not fill the memory. Messages need only the start of a gap.
  constexpr std::uint64_t kGapBytesKept = 4096;
  const bool has_tokens = chunk->token_count() > 0;
  if (has_tokens || gap_bytes_ < kGapBytesKept || chunk->cut.passage.ends_file || chunk->cut.has_watched_byte())
    held_.push_back(chunk);
  gap_bytes_ = has_tokens ? 0 : gap_bytes_ + chunk->text().size();
}

void Framer::read_tokens(const Chunk& chunk, const Guess& guess, Batch& batch) {
  available_ = chunk.end_token() - (chunk.tokens.stopped_at_bad_word ? 1 : 0);
  left_out_ += chunk.tokens.left_out;
  const std::optional<ListGrammar::Refusal> refusal = grammar_.read(chunk);
  if (refusal) available_ = std::min(available_, refusal->next_token);
  if (state_ == State::kCaseCount && available_ > 0) read_case_count();
  if (format().has_case_on_each_line)
    read_lines(chunk, guess, refusal && refusal->line_has_value ? refusal->next_token - 1 : available_, batch);
  if (format().is_list() && !is_done()) refuse_long_list(available_ - start_of_list());

  // Each round takes the plain cases of this chunk, and then one that lies on a seam or has an unusual header.
  while (state_ == State::kCases && !format().is_list()) {
    if (!open_shape_ && next_ >= chunk.start.token) read_whole_cases(chunk, guess, batch);
    if (!open_shape_ && state_ == State::kCases) read_header();
    if (!open_shape_ || next_ + framing().spacing().stride(*open_shape_) > available_) break;
    add_case(*std::exchange(open_shape_, std::nullopt), batch);
  }

  if (state_ == State::kAfterLastCase && chunk.end_token() > next_) read_extra_token();
  if (state_ >= State::kAfterLastCase) return;
  if (refusal) {
    stop(refusal->place, refusal->message);
  } else if (chunk.tokens.stopped_at_bad_word) {
    stop_at_word(available_);
  }
}

/// Takes the lines that end among the file's first `most_tokens`.
void Framer::read_lines(const Chunk& chunk, const Guess& guess, std::uint64_t most_tokens, Batch& batch) {
  const std::uint64_t start = chunk.start.token;
  // Each round takes one line, which may lie on the seam or have a wrong length, and then the plain ones after it.
  while (!is_done()) {
    const std::uint64_t line = start_of_list();
    const std::optional<std::size_t> end = next_line_start(chunk.tokens, line < start ? 0 : line - start + 1);
    if (!end || start + *end > most_tokens) return;
    add_list(start + *end - line, batch);
    if (is_done() || *end == 0 || framing().orders_per_case > 1) continue;
    if (guess.chain.cases > 0 && guess.chain.first == *end && start + guess.chain.end <= most_tokens)
      take_guess(guess, batch);
    pass_chain(follow_lines(chunk.tokens, framing(), next_ - start, most_tokens - start, batch.runs), batch);
  }
}

void Framer::refuse_long_list(std::uint64_t tokens) {
  const std::uint64_t most = file_->has_pair_of_columns() ? kMaxCells / 2 : kMaxCells;
  if (tokens > most) stop(start_of_list() + most, fmt::format("a list has {} values at most", kMaxCells));
}

void Framer::add_list(std::uint64_t values, Batch& batch) {
  refuse_long_list(values);
  if (is_done()) return;
  const Shape shape{static_cast<std::uint32_t>(values), 1};
  if (const std::optional<Shape> wanted = open_shape_ ? open_shape_ : framing().shape; wanted && wanted != shape)
    return stop(start_of_list(), fmt::format("the list has {}, but {} {}", plural(values, "value"),
                                             open_shape_ ? "the first of its pair has" : "--size says", wanted->rows));
  open_shape_ = framing().orders_per_case > 1 && !open_shape_ ? std::optional(shape) : std::nullopt;
  if (!open_shape_) add_case(shape, batch);
}

void Framer::take_guess(const Guess& guess, Batch& batch) {
  batch.guessed_runs_at = batch.runs.size();
  pass_chain(guess.chain, batch);
}

void Framer::pass_chain(const Chain& chain, Batch& batch) {
  batch.most_cells = std::max(batch.most_cells, chain.most_cells);
  pass_cases(chain.cases, chain.end - chain.first);
}

void Framer::read_case_count() {
  const Word word = Locator(held_).word(0);
  const std::optional<Value> count = count_in(word);
  if (!count) return stop_at_word(0);
  announced_ = *count;
  state_ = State::kCases;
  pass_cases(0, 1);
}

void Framer::read_whole_cases(const Chunk& chunk, const Guess& guess, Batch& batch) {
  const Numbers tokens = chunk.tokens_among(0, available_);
  const auto cases_left = [this] { return announced_.value_or(std::numeric_limits<std::uint64_t>::max()) - cases_; };
  const auto follow_up_to = [&](std::size_t stop) {
    pass_chain(follow_chain(tokens, framing(), next_ - chunk.start.token, stop, cases_left(), batch.runs), batch);
  };
  const Chain& guessed = guess.chain;
  if (guessed.cases > 0 && guessed.end <= size_of(tokens)) {
    follow_up_to(guessed.first);
    if (next_ == chunk.start.token + guessed.first && guessed.cases <= cases_left()) take_guess(guess, batch);
  }
  follow_up_to(size_of(tokens));
}

void Framer::add_case(Shape shape, Batch& batch) {
  const Spacing spacing = framing().spacing();
  const std::uint64_t chunk_start = held_.back()->start.token;
  if (next_ >= chunk_start) {
    batch.runs.push_back({static_cast<std::uint32_t>(next_ - chunk_start), 1, shape});
  } else {
    batch.seam = Case{cases_ + 1, shape, next_, next_ + spacing.lead, next_ + spacing.stride(shape)};
  }
  batch.most_cells = std::max(batch.most_cells, shape.cells());
  pass_cases(1, spacing.stride(shape));
}

void Framer::pass_cases(std::uint64_t cases, std::uint64_t tokens) {
  next_ += tokens;
  cases_ += cases;
  if (cases_ == announced_) state_ = State::kAfterLastCase;
}

/// A number of a header, and whether it is half of a size such as 3x4. It is negative if the token is no plain number.
std::pair<Value, bool> Framer::header_number(std::uint64_t token) {
  const Chunk& chunk = chunk_of(held_, token);
  const std::size_t index = token - chunk.start.token;
  if (format().is_sequence) {
    const bool is_key = !chunk.tokens.forms.empty() && is_decimal(chunk.tokens.forms[index]);
    return {is_key ? -1 : number_at(chunk.tokens.numbers, index), false};
  }
  const std::optional<BoardToken> read = board_token_at(chunk.tokens.numbers, index);
  if (!read) return {-1, false};
  if (read->value != 0 || read->is_size || !chunk.tokens.has_blank_marks) return {read->value, read->is_size};
  if (!header_locator_) header_locator_.emplace(held_);
  return {count_in(header_locator_->word(token)).value_or(-1), false};
}

/// Reads the header at `next_`, wherever it lies and whatever it holds, if all of it has come.
void Framer::read_header() {
  const unsigned header_tokens = format().header_tokens();
  if (available_ < next_ + std::max(header_tokens, 1U)) return;
  if (header_tokens == 0) {
    open_shape_ = framing().shape;
    return;
  }
  const auto [first, first_is_size] = header_number(next_);
  const auto [last, last_is_size] = header_number(next_ + header_tokens - 1);
  const bool is_one_size = first_is_size && last_is_size && header_tokens == 2;
  if (first < 0 || (first_is_size && !is_one_size)) return stop_at_word(next_);
  if (last < 0 || (last_is_size && !is_one_size)) return stop_at_word(next_ + 1);

  const bool is_zero = first == 0 && last == 0;
  if (is_zero && format().end_marker != Format::EndMarker::kNone) {
    end_marker_ = std::exchange(next_, next_ + header_tokens);
    state_ = State::kAfterLastCase;
    return;
  }
  const auto rows = static_cast<std::uint64_t>(first);
  const std::uint64_t columns = format().is_sequence ? 1 : static_cast<std::uint64_t>(last);
  const Shape shape{static_cast<std::uint32_t>(rows), static_cast<std::uint32_t>(columns)};
  // Where 0 is no end marker, it is the length of an empty sequence.
  if (is_zero && !format().is_sequence) {
    stop(next_, "expected a board or the end of the file, found an end marker");
  } else if (!is_zero && (first == 0 || last == 0)) {
    stop(first == 0 ? next_ : next_ + 1, "a side of a board is 0, but the other is not");
  } else if (rows * columns > kMaxCells) {
    stop(next_,
         fmt::format("the header asks for more than {} {}s, the most in a case", kMaxCells, format().item_noun()));
  } else if (framing().shape && shape != framing().shape) {
    stop(next_, fmt::format("the header says {}, but --size says {}", format().size_text(shape),
                            format().size_text(*framing().shape)));
  } else {
    open_shape_ = shape;
  }
}

void Framer::read_extra_token() {
  const auto refuse = [this](std::string message) {
    ending_ = {.place = Locator(held_).place(next_), .message = std::move(message), .kind = FaultKind::kEnding};
  };
  available_ = next_;
  state_ = State::kDone;
  if (announced_)
    return refuse(fmt::format("more data after the {} that the first line announces", plural(cases_, "case")));
  if (cases_ == 0) return refuse("more data after an end marker that comes before any case");
  if (!file_->options.forgives()) return refuse("expected the end of the file, found more data after the end marker");
  if (!file_->options.as_is)
    return refuse("more data after the end marker; to leave it without answers, as a judge would, give --as-is");
  if (file_->is_compressed) state_ = State::kDraining;
}

void Framer::read_end_of_file(Batch& batch) {
  const auto end_with = [this](Severity severity, std::string message) {
    ending_ = {severity, end_.place(file_->name), std::move(message)};
  };
  const std::uint64_t tokens = available_ - next_;
  if (state_ >= State::kAfterLastCase) {
    // All is as it should be.
  } else if (available_ == 0) {
    end_with(Severity::kFatal,
             file_->options.columns ? "no row has data in the chosen cells" : "there is no case in the input");
  } else if (format().is_list()) {
    if (available_ > start_of_list()) add_list(available_ - start_of_list(), batch);
    if (open_shape_ && !is_done()) stop(available_ - 1, "the input ends before the second line of a pair");
    if (const std::uint64_t left_out = left_out_ + grammar_.left_out(); left_out > 0 && !is_done()) {
      ending_ = {Severity::kWarning, Place(file_->name),
                 file_->has_pair_of_columns() ? fmt::format("left out {} with a missing value", plural(left_out, "row"))
                                              : fmt::format("left out {}", plural(left_out, "missing value"))};
    }
  } else if (open_shape_) {
    const std::size_t wanted = open_shape_->cells() * framing().orders_per_case;
    stop(available_ - 1, fmt::format("the input ends after {} of {}", tokens - framing().spacing().lead,
                                     plural(wanted, format().item_noun())));
  } else if (tokens > 0) {
    stop(next_, "the input ends inside a header");
  } else if (announced_) {
    end_with(Severity::kFatal, fmt::format("the input ends after {}, but its first line announces {}",
                                           plural(cases_, "case"), *announced_));
  } else if (format().end_marker == Format::EndMarker::kExpected) {
    end_with(file_->options.forgives() ? Severity::kWarning : Severity::kFatal,
             fmt::format("the end marker \"{}\" is missing; the file may be cut short",
                         format().header_tokens() == 2 ? "0 0" : "0"));
  }
  if (ending_ && !format().is_list()) ending_->kind = FaultKind::kEnding;
  state_ = State::kDone;
}

/// Only its rows show that a board is transposed. Marking them takes time, which a file of square boards is spared.
void Framer::mark_rows_of_oblong_boards(Chunk& chunk, const Guess& guess, const Batch& batch) {
  if (!file_->refuses_transposed_boards()) return;
  has_oblong_ = has_oblong_ || (batch.guessed_runs_at && guess.has_oblong) ||
                is_oblong_board(open_shape_.value_or(Shape{})) || batch.has_shape(is_oblong_board);
  if (!has_oblong_) return;
  chunk.wants_rows = true;
  chunk.start_at(chunk.start);
}

/// In a narrow token, the flag of a size such as 3x4 makes a number that a large board has as a tile.
void Framer::keep_sizes_from_passing_for_tiles(Chunk& chunk, const Batch& batch) const {
  if (!chunk.tokens.has_sizes) return;
  const std::size_t cells = std::max(open_shape_.value_or(Shape{}).cells(), batch.most_cells);
  const auto flag_of = []<class Token>(std::span<const Token>) { return static_cast<std::size_t>(kSizeFlag<Token>); };
  if (cells > std::visit(flag_of, chunk.tokens.numbers)) widen(chunk.tokens);
}

void Framer::finish_batch(Batch& batch) {
  batch.file = file_;
  batch.case_count = cases_ - batch.cases_before;
  batch.starts_file = !std::exchange(has_batch_, true);
  batch.first_token = reported_;
  batch.end_token = reported_ = next_;
  batch.end_marker = std::exchange(end_marker_, std::nullopt);
  batch.ends_file = is_done();
  std::swap(batch.chunks, held_);
  if (!batch.ends_file) {
    // The gap before the next token starts in the chunk of the last.
    const auto is_passed = [this](const auto& chunk) { return chunk->end_token() < next_; };
    held_.assign(std::ranges::partition_point(batch.chunks, is_passed), batch.chunks.end());
    return;
  }

  batch.ending = ending_;
  if (std::optional<Fault> lost = file_->lost_text()) {
    batch.ending = std::move(lost);
  } else if (open_shape_) {
    batch.end_token = available_;
    batch.unfinished = Case{cases_ + 1, *open_shape_, next_, next_ + framing().spacing().lead, available_};
  }
}

void Framer::stop(const Place& place, std::string message) {
  ending_ = {Severity::kFatal, place.in_case(cases_ + 1), std::move(message)};
  state_ = State::kDone;
}

void Framer::stop_at_word(std::uint64_t token) {
  stop(token, unexpected_word(Locator(held_).word(token), expected_at(token)));
  ending_->kind = FaultKind::kBadNumber;
  if (token == 0 && format().starts_with_count) ending_->place.case_number = 0;
}

std::string_view Framer::expected_at(std::uint64_t token) const {
  using enum Format::Header;
  if (state_ == State::kCaseCount) return "the number of cases";
  if (token >= next_ + framing().spacing().lead) return format().is_sequence ? "a value" : "a tile";
  if (format().header == kRowsAndColumns) return token == next_ ? "the number of rows" : "the number of columns";
  if (format().header == kNone) return "a running number";
  return format().header == kSide ? "the side of a board" : "the length of a sequence";
}

}  // namespace loyd
