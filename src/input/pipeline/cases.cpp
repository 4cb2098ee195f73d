#include "pipeline/cases.hpp"

namespace loyd {

Cases::Cases(Batch& batch, Diagnosis diagnosis, std::shared_ptr<Evaluation> evaluation)
    : batch_(batch),
      evaluation_(std::move(evaluation)),
      diagnosis_(std::move(diagnosis)),
      size_(evaluation_->sound_cases) {
  // Bytes are summed with vectors, and bools are not.
  std::uint32_t count = 0;
#pragma GCC unroll 4
  for (const std::byte each : std::as_bytes(solvable())) count += std::to_integer<std::uint32_t>(each);
  solvable_count_ = count;
}

void Cases::forget_cases() {
  batch_.chunks.clear();
  evaluation_.reset();
}

std::size_t Cases::bytes() const {
  std::size_t bytes = evaluation_ ? batch_.case_count * sizeof(Verdict) : 0;
  for (const auto& chunk : batch_.chunks) bytes += chunk->bytes();
  return bytes;
}

const Fault* Cases::first_error(const WarningSink& warn) {
  for (const Fault& fault : faults()) {
    if (!fault.is_warning()) return &fault;
    warn(fault);
  }
  return nullptr;
}

void Cases::throw_first_error(const WarningSink& warn) {
  if (const Fault* error = first_error(warn)) throw FaultError(*error);
}

}  // namespace loyd
