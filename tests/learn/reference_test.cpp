/// Against scikit-learn and SciPy. scripts/reference/learn.py writes the fixture.
#include <numeric>

#include "inkling/base/missing.hpp"
#include "inkling/stats/correlation.hpp"
#include "learn/cohorts.hpp"

namespace inkling::testing {
namespace {

Matrix reference_matrix(const Json& rows) {
  Matrix matrix(rows.size(), rows[0].size());
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index j = 0; j < matrix.cols(); ++j) matrix(i, j) = rows[i][j].is_null() ? missing : rows[i][j].get<double>();
  }
  return matrix;
}

void turn_columns_into_words(Predictors& rows) {
  for (Index row = 0; row < rows.rows(); ++row) {
    TokenCounts counts;
    for (Index j = 0; j < rows.values.cols(); ++j) {
      if (rows.values(row, j) > 0) counts.emplace_back(rows.columns[j].name, rows.values(row, j));
    }
    rows.tokens.push_back(std::make_shared<TokenCounts>(counts));
  }
  rows = rows.take_columns({});
}

Dataset reference_data(const Json& set, const std::string& outcome) {
  const int classes = (outcome == "two" ? 2 : 0) + (outcome == "three" ? 3 : 0);
  Dataset data = dataset_of(reference_matrix(set["values"]), reference_matrix(set["outcomes"][outcome]), classes);
  for (Index row = 0; row < data.rows(); ++row) {
    data.predictors.participants[row] = static_cast<Participant>(set["people"][row].get<int>());
  }
  if (set["name"] == "words") turn_columns_into_words(data.predictors);
  return data;
}

double disagreement(const std::string& by, Matrix ours, const Matrix& theirs) {
  if (by == "log_odds") {
    for (Index i = 0; i < ours.rows(); ++i) ours(i, 0) = std::log(ours(i, 1) / ours(i, 0));
    return 1 - pearson(view(ours, 0), view(theirs, 0));
  }
  if (ours.cols() != theirs.cols()) return HUGE_VAL;
  if (by == "mean") return (ours - theirs).cwiseAbs().mean();
  for (Index j = 0; by == "either_sign" && j < ours.cols(); ++j) ours.col(j) *= ours(0, j) * theirs(0, j) < 0 ? -1 : 1;
  return distance(ours, theirs);
}

TEST(Reference, EveryStepAgreesWithScikitLearnOrSciPy) {
  const Json reference = Json::parse(contents(fixture("learn/reference.json")));
  ASSERT_GT(reference["cases"].size(), 100);
  for (const Json& item : reference["cases"]) {
    const auto set = std::ranges::find_if(reference["data"], [&](const Json& s) { return s["name"] == item["data"]; });
    const Dataset data = reference_data(*set, item["outcome"]);
    const Matrix expected = reference_matrix(item["expected"]);
    Indices rows(data.rows());
    std::iota(rows.begin(), rows.end(), 0);
    const auto steps = item["steps"].get<std::string>();
    const Matrix ours = fit_and_apply(steps, data.take_rows(std::span(rows).first(rows.size() - expected.rows())),
                                      data.take_rows(std::span(rows).last(expected.rows())));
    EXPECT_LT(disagreement(item["by"], ours, expected), item["tolerance"].get<double>())
        << steps << " on " << item["data"].dump() << " for " << item["outcome"].dump();
  }
}

}  // namespace
}  // namespace inkling::testing
