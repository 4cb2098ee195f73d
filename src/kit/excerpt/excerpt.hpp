// Cases that have been read, written again in the exact layout of their format.
#pragma once

#include "formats/case_text.hpp"
#include "pipeline/cases.hpp"
#include "pipeline/spool.hpp"

namespace loyd {

/// Writes the sound cases for whose numbers `is_wanted` holds. `cases` must outlive it.
template <class IsWanted>
Spool::Writer excerpt_writer(Cases& cases, const WrittenFormat& format, const IsWanted& is_wanted) {
  std::vector<Case> wanted(cases.size());
  std::size_t count = 0;
  cases.for_each([&, last_sound = cases.before() + cases.size()](const Case& each) {
    if (each.number > last_sound) return false;
    // Whether a case is wanted cannot be predicted, so each is stored, and only the wanted ones are counted.
    wanted[count] = each;
    count += is_wanted(each.number) ? 1U : 0U;
    return true;
  });
  if (count == 0) return nullptr;
  wanted.resize(count);
  return [&cases, &format, wanted = std::move(wanted), next = std::size_t{0},
          writer = CaseWriter()](std::string& piece) mutable {
    return writer.append_cases(format, piece, Spool::kPieceBytes, [&]() -> std::optional<CaseView> {
      if (next == wanted.size()) return std::nullopt;
      const Case& each = wanted[next++];
      return CaseView{each.shape, cases.numbers_of(each)};
    });
  };
}

}  // namespace loyd
