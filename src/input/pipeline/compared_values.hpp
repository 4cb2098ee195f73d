// Decimals, pairs of columns and lists with a goal, turned into integers that have the inversions which are asked for.
#pragma once

#include "diagnose/diagnosis.hpp"
#include "pipeline/query.hpp"

namespace loyd {

/// Stands in for the tokens of a batch of such sequences. It keeps its memory from batch to batch.
class ComparedValues {
 public:
  /// Adds to the diagnosis what cannot be compared. It does nothing for boards, or for plain sequences of integers.
  void prepare(const Query& query, Workspace& workspace, Diagnosis& diagnosis);

  /// What is counted of the batch's tokens [first, end). Of two columns, that is the first half of their tokens.
  Fragments fragments(const Batch& batch, std::uint64_t first, std::uint64_t end, std::vector<Numbers>& room) const;
  /// The same for the batch's last chunk, to which its runs refer.
  [[nodiscard]] Numbers of_last_chunk(const Batch& batch) const;

  /// Whether the values of the last case stand for doubles, by `ordered_value`.
  [[nodiscard]] bool are_decimal() const { return are_decimal_; }

 private:
  [[nodiscard]] Value* at(std::uint64_t token) const { return values_.data<Value>() + (token - first_token_); }

  Buffer values_;
  std::uint64_t first_token_ = 0;
  bool is_in_use_ = false;
  bool are_decimal_ = false;
};

}  // namespace loyd
