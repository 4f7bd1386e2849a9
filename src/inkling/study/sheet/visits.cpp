#include "inkling/study/sheet/visits.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "inkling/base/text.hpp"

namespace inkling {
namespace {

std::string checked_visit(const Stated& setting, const Sheet& sheet) {
  std::string name = setting.text;
  std::set<std::string> known;
  for (const SheetRow& row : sheet.rows) {
    if (row.visit.empty()) continue;
    if (visit_key(row.visit) == visit_key(name)) return name;
    known.insert(row.visit);
  }
  if (sheet.has_dates) known.insert({"first", "last"});
  if (known.contains(name)) return name;
  if (known.empty()) setting.fail("the sheet has no visits. Name its `visit` or `date` column under [participants].");
  setting.fail(fmt::format("there is no visit '{}'. {}", name, suggest(name, std::vector(known.begin(), known.end()))));
}

/// By name; or the first or last dated one that is `eligible`.
template <class Eligible>
const SheetRow* visit_named(std::span<const SheetRow> visits, const std::string& name, const Eligible& eligible) {
  const SheetRow* by_date = nullptr;
  for (const SheetRow& row : visits) {
    if (visit_key(row.visit) == visit_key(name)) return eligible(row) ? &row : nullptr;
    if (row.day && eligible(row) && (name == "last" || (name == "first" && !by_date))) by_date = &row;
  }
  return by_date;
}

}  // namespace

VisitChoice::VisitChoice(const Sheet& sheet, const OutcomeSpec& spec, const OutcomeColumns& outcome)
    : outcome_(outcome) {
  const Stated& target = spec.visit;
  const Stated& predictors = spec.predictors_from;
  timed_ = spec.time.present();
  follows_ = spec.is_event() && !sheet.holds_measures;
  if (!target.present() && !predictors.present()) return;
  target_ = checked_visit(target.present() ? target : predictors, sheet);
  predictors_ = predictors.present() ? checked_visit(predictors, sheet) : target_;
}

std::vector<UsableVisit> VisitChoice::follow(std::span<const SheetRow> visits, std::string& reason) const {
  const SheetRow* start =
      predictors_.empty() ? visits.data() : visit_named(visits, predictors_, [](const SheetRow&) { return true; });
  if (!start || (!timed_ && !start->day)) {
    reason = start ? "no date for the first visit" : fmt::format("no visit '{}'", predictors_);
    return {};
  }
  const SheetRow* end = nullptr;
  for (const SheetRow& row : visits) {
    if (timed_) {
      if (outcome_.known(row)) end = &row;
    } else if (row.day && row.day <= start->day && outcome_.shows_event(row)) {
      reason = fmt::format("{} was already {} at the start", outcome_.name(), outcome_.event_class());
      return {};
    } else if (row.day > start->day && outcome_.recorded(row)) {
      end = &row;
      if (outcome_.shows_event(row)) break;
    }
  }
  return {{start, end}};
}

std::vector<UsableVisit> VisitChoice::choose(std::span<const SheetRow> visits, std::string& reason) const {
  if (follows_) return follow(visits, reason);
  if (!named()) {
    std::vector<UsableVisit> usable;
    for (const SheetRow& row : visits) usable.push_back({&row, outcome_.known(row) ? &row : nullptr});
    return usable;
  }
  const SheetRow* source = visit_named(visits, predictors_, [](const SheetRow&) { return true; });
  if (!source) {
    reason = fmt::format("no visit '{}'", predictors_);
    return {};
  }
  if (target_ == predictors_) return {{source, outcome_.known(*source) ? source : nullptr}};
  return {{source, visit_named(visits, target_, [&](const SheetRow& row) {
             return outcome_.recorded(row) && &row != source && !(row.day && source->day && row.day < source->day);
           })}};
}

std::string VisitChoice::no_outcome() const {
  if (follows_) return "no follow-up";
  if (!named()) return fmt::format("no value for {}", outcome_.name());
  return fmt::format("no value for {} at {}visit '{}'", outcome_.name(), target_ == predictors_ ? "" : "a later ",
                     target_);
}

VisitIndex::VisitIndex(std::span<const SheetRow> visits) : visits_(visits) {
  for (const SheetRow& row : visits) {
    if (!row.visit.empty()) named_.try_emplace(visit_key(row.visit), &row);
  }
}

Pairing VisitIndex::pair(const Origin& origin, std::optional<int> window) const {
  if (!named_.empty() && !origin.visit.empty()) {
    const auto found = named_.find(visit_key(origin.visit));
    return found == named_.end() ? Pairing{.reason = "from a visit that is not in the sheet"} : Pairing{found->second};
  }
  const auto dated = std::ranges::count_if(visits_, [](const SheetRow& row) { return row.day.has_value(); });
  if (dated > 0 && origin.start) {
    const auto distance = [&](const SheetRow& row) {
      return row.day ? std::chrono::abs(*row.day - day_of(*origin.start)) : std::chrono::days::max();
    };
    const SheetRow& nearest = *std::ranges::min_element(visits_, {}, distance);
    if (!window || distance(nearest).count() <= *window) return {&nearest};
    return {.reason = fmt::format("more than {} from any visit", count_of(*window, "day")), .outside_window = true};
  }
  if (visits_.size() == 1 || (dated == 1 && named_.empty())) return {visits_.data()};
  return {.reason = "with no visit or date that pairs it with the sheet"};
}

}  // namespace inkling
