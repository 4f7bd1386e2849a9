#include "inkling/dataset/weekend.hpp"

#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/stats/summary.hpp"

namespace inkling {
namespace {

/// From Sunday, as `std::chrono::weekday` counts. Three letters are enough.
std::size_t weekday_named(const Settings& setting) {
  const std::vector<std::string> names{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
  const std::string given = setting.text();
  const std::string folded = fold(trim(given));
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (folded.size() >= 3 && fold(names[i]).starts_with(folded)) return i;
  }
  setting.fail(fmt::format("'{}' is not a day of the week. {}", given, suggest(given, names)));
}

}  // namespace

Weekend::Weekend(const Settings& given) {
  if (!given.present()) days_.set(std::chrono::Saturday.c_encoding()).set(std::chrono::Sunday.c_encoding());
  for (const Settings& name : given.items()) days_.set(weekday_named(name));
}

bool Weekend::includes(Day day) const { return days_[std::chrono::weekday(day).c_encoding()]; }

std::array<double, 3> Weekend::means(std::span<const DayValue> values) const {
  std::map<Day, std::vector<double>> by_day;
  for (const auto& [day, value] : values) by_day[day].push_back(value);
  std::vector<double> all;
  std::vector<double> weekdays;
  std::vector<double> weekend_days;
  for (const auto& [day, of_day] : by_day) {
    all.push_back(mean(of_day));
    (includes(day) ? weekend_days : weekdays).push_back(all.back());
  }
  return {mean(all), mean(weekdays), mean(weekend_days)};
}

Option weekend_option() {
  return {"weekend", R"(The days of the weekend, such as ["Friday", "Saturday"]. By default, Saturday and Sunday.)",
          true};
}

Feature averaged_over(Feature daily, std::string_view days) {
  if (daily.definition.ends_with('.')) daily.definition.pop_back();
  daily.of_one_day = daily.definition;
  daily.definition += fmt::format("; mean over {}", days);
  return daily;
}

std::array<Feature, 3> by_part_of_week(const Feature& daily) {
  const auto over = [&](std::string_view suffix, std::string_view days) {
    Feature feature = averaged_over(daily, days);
    feature.name += suffix;
    feature.tracked = daily.tracked && suffix.empty();
    return feature;
  };
  return {over("", "all days"), over("_weekday", "weekdays"), over("_weekend", "weekend days")};
}

}  // namespace inkling
