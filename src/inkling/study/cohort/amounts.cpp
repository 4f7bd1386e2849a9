#include "inkling/study/cohort/amounts.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/study/cohort/measuring.hpp"
#include "inkling/study/spec/modalities.hpp"

namespace inkling {
namespace {

/// The earliest data of each medium, up to `most`.
void keep_first(const Modality& modality, std::vector<Recording>& recordings, double most) {
  std::map<std::string, double> taken;
  for (Recording& recording : std::exchange(recordings, {})) {
    double& used = taken[medium_of(recording)];
    if (most - used < 1) continue;
    if (recording.amount > most - used && modality.shorten)
      modality.shorten(recording, static_cast<std::size_t>(most - used));
    used += recording.amount;
    recordings.push_back(std::move(recording));
  }
}

}  // namespace

std::string unit_of(const std::string& kind) { return kind == table_kind ? "row" : find_modality(kind)->unit; }

double AmountLimits::least(const std::string& kind) const {
  return request_.minimum.contains(kind) ? request_.minimum.at(kind) : 0;
}

/// A medium that is measured apart needs the minimum too, where another has it.
void AmountLimits::drop_scant_media(DraftRow& row) const {
  for (auto& [kind, recordings] : row.recordings) {
    const auto selection = request_.selections.find(kind);
    if (selection == request_.selections.end() || selection->second.media.size() < 2) continue;
    const double needed = least(kind);
    std::map<std::string, double> amounts;
    for (const Recording& recording : recordings) amounts[medium_of(recording)] += recording.amount;
    if (std::ranges::all_of(amounts, [&](const auto& item) { return item.second < needed; })) continue;
    std::erase_if(recordings, [&](const Recording& recording) { return amounts[medium_of(recording)] < needed; });
  }
}

void AmountLimits::apply(DraftRow& row, Exclusion& shortfall, ReadTotals& read) {
  drop_scant_media(row);
  const bool per_person = unit_ == RowUnit::participant;
  std::map<std::string, std::string> too_little;
  std::erase_if(row.recordings, [&](const auto& item) {
    const auto& [kind, recordings] = item;
    const double amount = total_amount(recordings);
    if (amount == 0) return true;
    if (amount >= least(kind)) return false;
    too_little[kind] = "fewer than " + count_of(std::llround(std::ceil(least(kind))), unit_of(kind));
    if (amount <= largest_short_) return true;
    largest_short_ = amount;
    shortfall.reason = too_little[kind] + (per_person ? "" : fmt::format(" in any {}", unit_name(unit_)));
    shortfall.detail = fmt::format("has {}{}", per_person ? "" : "at most ", fmt::group_digits(std::llround(amount)));
    return true;
  });
  if (row.recordings.empty()) return;
  // The row stays for its other data, so nothing else would tell of this.
  for (const auto& [kind, reason] : too_little)
    read.by_kind[kind].quality.drop(fmt::format("{} with {}", unit_name(unit_), reason));
  for (const auto& [kind, limit] : request_.most) {
    if (row.recordings.contains(kind)) keep_first(*find_modality(kind), row.recordings.at(kind), limit);
  }
}

}  // namespace inkling
