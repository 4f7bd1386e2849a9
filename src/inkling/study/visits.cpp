#include "inkling/study/visits.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "inkling/base/text.hpp"

namespace inkling {
namespace {

std::string checked_visit(const Settings& setting, const Sheet& sheet) {
  std::string name = setting.text();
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

int window_days(const Study& study) { return study.participants()["window_days"].integer_or(30, {.min = 0}); }

VisitChoice::VisitChoice(const Study& study, const OutcomeColumns& outcome) : outcome_(outcome) {
  const Settings target = study.outcome()["visit"];
  const Settings predictors = study.outcome()["predictors_from"];
  if (!target.present() && !predictors.present()) return;
  target_ = checked_visit(target.present() ? target : predictors, study.sheet);
  predictors_ = predictors.present() ? checked_visit(predictors, study.sheet) : target_;
}

std::vector<UsableVisit> VisitChoice::choose(std::span<const SheetRow> visits, std::string& reason) const {
  if (!named()) {
    std::vector<UsableVisit> usable;
    for (const SheetRow& row : visits) usable.push_back({&row, outcome_.given(row) ? &row : nullptr});
    return usable;
  }
  const SheetRow* source = visit_named(visits, predictors_, [](const SheetRow&) { return true; });
  if (!source) {
    reason = fmt::format("no visit '{}'", predictors_);
    return {};
  }
  if (target_ == predictors_) return {{source, outcome_.given(*source) ? source : nullptr}};
  return {{source, visit_named(visits, target_, [&](const SheetRow& row) {
             return outcome_.recorded(row) && &row != source && !(row.day && source->day && row.day < source->day);
           })}};
}

std::string VisitChoice::no_outcome() const {
  if (!named()) return fmt::format("no value for {}", outcome_.name());
  return fmt::format("no value for {} at {}visit '{}'", outcome_.name(), target_ == predictors_ ? "" : "a later ",
                     target_);
}

Pairing pair_with_visit(const Origin& origin, std::span<const SheetRow> visits, std::optional<int> window) {
  const bool named = std::ranges::any_of(visits, [](const SheetRow& row) { return !row.visit.empty(); });
  const auto dated = std::ranges::count_if(visits, [](const SheetRow& row) { return row.day.has_value(); });
  if (named && !origin.visit.empty()) {
    const auto found =
        std::ranges::find(visits, visit_key(origin.visit), [](const SheetRow& row) { return visit_key(row.visit); });
    return found == visits.end() ? Pairing{.reason = "from a visit that is not in the sheet"} : Pairing{&*found};
  }
  if (dated > 0 && origin.start) {
    const auto distance = [&](const SheetRow& row) {
      return row.day ? std::chrono::abs(*row.day - day_of(*origin.start)) : std::chrono::days::max();
    };
    const SheetRow& nearest = *std::ranges::min_element(visits, {}, distance);
    if (!window || distance(nearest).count() <= *window) return {&nearest};
    return {.reason = fmt::format("more than {} from any visit", count_of(*window, "day")), .outside_window = true};
  }
  if (visits.size() == 1 || (dated == 1 && !named)) return {visits.data()};
  return {.reason = "with no visit or date that pairs it with the sheet"};
}

}  // namespace inkling
