#pragma once

#include <vector>

#include "inkling/base/random.hpp"
#include "inkling/dataset/dataset.hpp"

namespace inkling {

/// Row numbers, ascending. No participant is on both sides.
struct Split {
  Indices train;
  Indices test;
};

/// The rows of each person, grouped by class; a person whose class varies goes with their rarest one. With numbers
/// there is one group. Classes that nobody has are left out.
std::vector<std::vector<Indices>> people_by_class(const Dataset& data);

/// The most folds that leave someone of each class in every test fold.
int most_folds(const Dataset& data);

/// `folds` splits that test each person once, with the classes, or the range of a number, spread evenly. There are
/// never more splits than people.
std::vector<Split> stratified_folds(const Dataset& data, int folds, Random random);

/// Tests about `test_share` of the people of each class; at least one, and never all.
Split stratified_holdout(const Dataset& data, double test_share, Random random);

/// Tests these people and trains on all the others.
Split hold_out(const Dataset& data, const std::vector<Indices>& people);

}  // namespace inkling
