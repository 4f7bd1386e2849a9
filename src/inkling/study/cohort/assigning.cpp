#include "inkling/study/cohort/assigning.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "inkling/dataset/local_days.hpp"
#include "inkling/study/spec/modalities.hpp"

namespace inkling {
namespace {

Day monday_of(Day day) { return day - (std::chrono::weekday(day) - std::chrono::Monday); }

std::string visit_name(const SheetRow& visit) {
  return visit.visit.empty() && visit.day ? format_day(*visit.day) : visit.visit;
}

class RowGrouper {
 public:
  RowGrouper(std::span<const SheetRow> visits, const std::vector<UsableVisit>& usable, const RowPlan& plan)
      : visits_(visits), index_(visits), usable_(usable), plan_(plan) {}

  /// Returns why the recording has no row, or nothing.
  std::string add(const std::string& kind, Recording recording) {
    const Origin& origin = recording.origin;
    if (kind == table_kind && origin.visit.empty() && !origin.start) {
      timeless_.push_back(std::move(recording));
      return {};
    }
    if (!origin.start && (plan_.unit == RowUnit::week || plan_.unit == RowUnit::day)) return "without a date";
    if (plan_.unit == RowUnit::week || plan_.unit == RowUnit::day) require_local_day(recording);
    const Pairing pairing = index_.pair(origin, plan_.window_days);
    const auto at = std::ranges::lower_bound(usable_, pairing.visit, {}, &UsableVisit::visit);
    if (pairing.visit && (at == usable_.end() || at->visit != pairing.visit))
      return "from a visit or row that is not used";
    const bool nameless_visit = plan_.unit == RowUnit::visit && origin.visit.empty();
    if (!pairing.visit && (plan_.needs_visits || pairing.outside_window || nameless_visit)) return pairing.reason;

    DraftRow& row = row_for(origin, pairing.visit);
    if (pairing.visit && (!row.paired || at->visit < row.at.visit)) {
      row.at = *at;
      row.paired = true;
    }
    row.recordings[kind].push_back(std::move(recording));
    return {};
  }

  std::vector<DraftRow> finish() && {
    if (rows_.empty() && !timeless_.empty()) add_rows_for_tables();
    std::vector<DraftRow> rows;
    std::map<std::string, int> uses;
    for (auto& [order, row] : rows_) {
      for (const Recording& line : timeless_) row.recordings[std::string(table_kind)].push_back(line);
      if (const int use = ++uses[row.key.occasion]; use > 1) row.key.occasion += fmt::format(" ({})", use);
      rows.push_back(std::move(row));
    }
    return rows;
  }

 private:
  /// Time, the visit's position, and what tells apart rows that tie in those.
  using Order = std::tuple<LocalTime, std::ptrdiff_t, std::string, std::size_t>;

  DraftRow& row_for(const Origin& origin, const SheetRow* visit) {
    RowKey key{.participant = visits_[0].participant};
    Order order;
    const std::ptrdiff_t position = visit ? visit - visits_.data() : std::ssize(visits_);
    const std::optional<Day> day = origin.start ? std::optional(day_of(*origin.start)) : std::nullopt;
    switch (plan_.unit) {
      case RowUnit::participant:
        break;
      case RowUnit::visit: {
        const bool in_sheet = visit && !visit_name(*visit).empty();
        key.occasion = in_sheet ? visit_name(*visit) : origin.visit;
        key.day = in_sheet && visit->day ? visit->day : day;
        // Padding puts visit 2 before visit 10.
        order = {{}, position, fmt::format("{:>40}", visit_key(key.occasion)), 0};
        break;
      }
      case RowUnit::recording:
        key.occasion = origin.session.empty() && origin.start ? format_time(*origin.start) : origin.session;
        key.day = day;
        order = {origin.start.value_or(LocalTime::max()), position, "", rows_.size()};
        break;
      case RowUnit::week:
      case RowUnit::day:
        key.day = plan_.unit == RowUnit::week ? monday_of(*day) : *day;
        key.occasion = format_day(*key.day);
        order = {*key.day, 0, "", 0};
        break;
    }
    return rows_.try_emplace(order, DraftRow{key, usable_[0]}).first->second;
  }

  /// A table without visits or dates holds for the person, who has no other data.
  void add_rows_for_tables() {
    if (plan_.unit == RowUnit::week || plan_.unit == RowUnit::day) return;
    for (const UsableVisit& at : usable_) {
      DraftRow& row = row_for({}, at.visit);
      if (!row.paired) row.at = at;
      row.paired = true;
      if (plan_.unit != RowUnit::visit && !plan_.needs_visits) return;
    }
  }

  std::span<const SheetRow> visits_;
  VisitIndex index_;
  const std::vector<UsableVisit>& usable_;
  const RowPlan& plan_;

  std::map<Order, DraftRow> rows_;
  std::vector<Recording> timeless_;
};

}  // namespace

std::vector<DraftRow> group_into_rows(RecordingsByKind recordings, std::span<const SheetRow> visits,
                                      const std::vector<UsableVisit>& usable, const RowPlan& plan, ReadTotals& read,
                                      std::string& reason) {
  RowGrouper grouper(visits, usable, plan);
  for (auto& [kind, of_kind] : recordings) {
    for (Recording& recording : of_kind) {
      const std::string refusal = grouper.add(kind, std::move(recording));
      if (refusal.empty()) continue;
      read.by_kind[kind].quality.drop((kind == table_kind ? "line " : "recording ") + refusal);
      reason = "only data " + refusal;
    }
  }
  return std::move(grouper).finish();
}

}  // namespace inkling
