#include "inkling/text/sets/sets.hpp"

#include "inkling/stats/summary.hpp"

namespace inkling::text {

Measurer mean_over_texts(std::vector<Feature> features, std::function<std::vector<double>(const Transcript&)> measure) {
  const std::size_t count = features.size();
  return {std::move(features), [count, measure = std::move(measure)](std::span<const Recording> recordings) {
            std::vector<std::vector<double>> by_feature(count);
            for (const Recording& recording : recordings) {
              const std::vector<double> values = measure(recording.as<Transcript>());
              for (std::size_t i = 0; i < count; ++i) by_feature[i].push_back(values[i]);
            }
            Measures measures;
            for (const std::vector<double>& values : by_feature) measures.values.push_back(mean(values));
            return measures;
          }};
}

Feature length_dependent(Feature feature) {
  feature.definition += " Depends on text length.";
  feature.tracked = false;
  return feature;
}

std::string length_independent(std::string_view definition) {
  return std::string(definition) + " Does not depend on text length.";
}

}  // namespace inkling::text
