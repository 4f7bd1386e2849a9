#include "inkling/scales/subdomains.hpp"

#include <algorithm>
#include <map>

#include "inkling/base/missing.hpp"

namespace inkling {
namespace {

bool nearly_everyone_has(const ScaleItem& item, std::span<const Assessment> cohort) {
  // Whether each person has it, by group; the empty name stands for the whole cohort.
  std::map<std::string_view, std::map<std::string_view, bool>> groups;
  for (const Assessment& row : cohort) {
    if (row.scores.empty()) continue;
    for (const std::string_view group : {std::string_view(), std::string_view(row.group)}) {
      groups[group][row.participant] |= row.scores.contains(item.name);
    }
  }
  return !groups.empty() && std::ranges::all_of(groups, [](const auto& group) {
    const auto having = std::ranges::count_if(group.second, [](const auto& person) { return person.second; });
    return 5 * having >= 4 * std::ssize(group.second);
  });
}

}  // namespace

std::vector<Subdomain> counted_subdomains(const ScaleBook& book, std::span<const Assessment> cohort) {
  std::vector<Subdomain> subdomains = book.subdomains;
  for (Subdomain& subdomain : subdomains) {
    std::erase_if(subdomain.items, [&](const ScaleItem& item) { return !nearly_everyone_has(item, cohort); });
  }
  return subdomains;
}

double subdomain_score(const Subdomain& subdomain, const Scores& scores) {
  double sum = 0;
  for (const ScaleItem& item : subdomain.items) sum += item.impairment(score_of(scores, item.name));
  return ratio(sum, static_cast<double>(subdomain.items.size()));
}

std::vector<double> subdomain_scores(std::span<const Subdomain> subdomains, const Scores& scores) {
  std::vector<double> values;
  for (const Subdomain& subdomain : subdomains) values.push_back(subdomain_score(subdomain, scores));
  return values;
}

}  // namespace inkling
