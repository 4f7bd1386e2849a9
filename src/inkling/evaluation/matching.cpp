#include "inkling/evaluation/matching.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/dataset/splits.hpp"
#include "inkling/evaluation/units.hpp"

namespace inkling {

Indices matched_rows(const Dataset& data, Values covariate, double caliper, Random random) {
  const auto groups = people_by_class(data);
  if (groups.size() != 2) return {};
  struct Candidate {
    double distance;
    const Indices* first;
    const Indices* second;
  };
  std::vector<Candidate> candidates;
  for (const Indices& first : groups[0]) {
    for (const Indices& second : groups[1]) {
      const double distance = std::abs(mean_over(covariate, first) - mean_over(covariate, second));
      if (distance <= caliper) candidates.push_back({distance, &first, &second});
    }
  }
  random.shuffle(candidates);
  std::ranges::stable_sort(candidates, {}, &Candidate::distance);

  std::vector<bool> taken(data.rows());
  Indices rows;
  for (const Candidate& pair : candidates) {
    if (taken[pair.first->front()] || taken[pair.second->front()]) continue;
    for (const Indices* person : {pair.first, pair.second}) {
      taken[person->front()] = true;
      rows.insert(rows.end(), person->begin(), person->end());
    }
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace inkling
