#pragma once

#include <string>

#include "inkling/base/random.hpp"
#include "inkling/dataset/dataset.hpp"

namespace inkling::testing {

/// People who differ from each other far more than from themselves, so that a split by row would show.
struct TableShape {
  int people = 40;
  int rows_each = 1;
  int columns = 3;
  /// 0 for a numeric outcome. Person i is in class i % classes.
  int classes = 2;
  /// How far a unit of the outcome moves each of the first `informative` columns, in SDs between people.
  double effect = 0;
  int informative = 1;
  /// The SD of a person's rows about their own mean.
  double row_noise = 0.3;
};

inline Dataset random_table(const TableShape& shape, Random random) {
  const Index rows = Index{shape.people} * shape.rows_each;
  Dataset data{.predictors = {.values = Matrix(rows, shape.columns)}, .outcome = {.values = Matrix(rows, 1)}};
  for (int column = 0; column < shape.columns; ++column) {
    data.predictors.columns.push_back({"x" + std::to_string(column), "table", "table"});
  }
  if (shape.classes > 0) data.outcome.kind = Outcome::Kind::classes;
  for (int i = 0; i < std::max(shape.classes, 1); ++i) data.outcome.names.push_back("y" + std::to_string(i));
  for (int person = 0; person < shape.people; ++person) {
    const double outcome = shape.classes > 0 ? person % shape.classes : random.normal();
    const Index first = Index{person} * shape.rows_each;
    data.predictors.participants.resize(first + shape.rows_each, static_cast<Participant>(person));
    data.outcome.values.middleRows(first, shape.rows_each).setConstant(outcome);
    for (int column = 0; column < shape.columns; ++column) {
      const double own = random.normal(column < shape.informative ? shape.effect * outcome : 0);
      for (int row = 0; row < shape.rows_each; ++row) {
        data.predictors.values(first + row, column) = random.normal(own, shape.row_noise);
      }
    }
  }
  return data;
}

}  // namespace inkling::testing
