#pragma once

#include <span>
#include <string>
#include <vector>

#include "inkling/scales/scores.hpp"

namespace inkling {

/// A row of a cohort: a person, or one of their visits.
struct Assessment {
  std::string participant;
  /// Such as the diagnosis; empty for none.
  std::string group;
  Scores scores;
};

/// The subdomains with only the items that count: those that 80 % of the people have, overall and in every group.
/// Otherwise a score would mean different things for different people, or give their group away. A person has an item
/// if any of their rows does. People with no score at all were not assessed, and are left out.
std::vector<Subdomain> counted_subdomains(const ScaleBook& book, std::span<const Assessment> cohort);

/// The mean impairment of the subdomain's items, in [0, 1]. Missing if any is missing, or it has none.
double subdomain_score(const Subdomain& subdomain, const Scores& scores);
std::vector<double> subdomain_scores(std::span<const Subdomain> subdomains, const Scores& scores);

}  // namespace inkling
