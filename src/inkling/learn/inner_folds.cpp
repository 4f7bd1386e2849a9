#include "inkling/learn/inner_folds.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/base/missing.hpp"
#include "inkling/learn/balanced_accuracy.hpp"
#include "inkling/stats/metrics.hpp"

namespace inkling {
namespace {

/// Where a person's outcome is fixed, their predictions are averaged, as in the evaluation itself.
void average_within_people(const Dataset& test, Matrix& predictions) {
  std::vector<double> own;
  for (const Indices& rows : rows_by_participant(test.predictors.participants)) {
    for (Index j = 0; rows.size() > 1 && j < predictions.cols(); ++j) {
      const Values truth = view(test.outcome.values, test.outcome.has_classes() ? 0 : j);
      if (std::ranges::any_of(rows, [&](Index row) { return truth[row] != truth[rows.front()]; })) continue;
      own.clear();
      for (const Index row : rows) own.push_back(predictions(row, j));
      const double average = mean(own);
      for (const Index row : rows) predictions(row, j) = average;
    }
  }
}

/// People by true class and by likeliest class.
Matrix inner_confusion(const Dataset& test, const Matrix& predictions, const Vector& weights) {
  Matrix confusion = Matrix::Zero(predictions.cols(), predictions.cols());
  for (Index row = 0; row < test.rows(); ++row) {
    if (predictions.row(row).hasNaN()) continue;
    Index likeliest = 0;
    predictions.row(row).maxCoeff(&likeliest);
    confusion(test.outcome.class_of(row), likeliest) += weights[row];
  }
  return confusion;
}

double score_inner_fold(const Dataset& test, Matrix predictions) {
  average_within_people(test, predictions);
  const Outcome& truth = test.outcome;

  const Vector weights = participant_weights(test.predictors.participants);
  if (truth.binary()) return auc(view(truth.values, 0), view(predictions, 1), view(weights));
  if (truth.has_classes()) return balanced_accuracy(inner_confusion(test, predictions, weights));
  std::vector<double> errors(predictions.cols());
  for (Index j = 0; j < predictions.cols(); ++j) {
    errors[j] = mean_squared_error(view(truth.values, j), view(predictions, j), view(weights));
  }
  return -mean(errors);
}

}  // namespace

std::vector<Split> inner_splits(const Dataset& training, int folds, Random random) {
  std::vector<Split> splits = stratified_folds(training, std::clamp(most_folds(training), 2, folds), random);
  if (splits.size() < 2) splits.clear();
  return splits;
}

std::vector<InnerFold> inner_folds(const Dataset& training, int folds, Random random) {
  std::vector<InnerFold> all;
  for (const Split& split : inner_splits(training, folds, random)) {
    all.push_back({training.take_rows(split.train), training.take_rows(split.test)});
  }
  return all;
}

double inner_score(const Step& model, const std::vector<InnerFold>& folds, Random random) {
  std::vector<double> scores(folds.size());
  for (std::size_t i = 0; i < folds.size(); ++i) {
    const auto& [train, test] = folds[i];
    scores[i] = score_inner_fold(test, model.fit(train, random.fork(i))->apply(test.predictors).values);
  }
  int exponent = 0;
  const double fraction = std::frexp(mean(scores), &exponent);
  return is_missing(fraction) ? -HUGE_VAL : std::ldexp(round_score(fraction), exponent);
}

}  // namespace inkling
