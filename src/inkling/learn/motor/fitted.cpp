#include "inkling/learn/motor/fitted.hpp"

#include <algorithm>

#include "inkling/base/missing.hpp"
#include "inkling/learn/define.hpp"
#include "inkling/learn/saved.hpp"

namespace inkling::motor {

Matrix FittedMotor::estimate(const Predictors& rows) const {
  Eigen::ArrayXXd sums = Eigen::ArrayXXd::Zero(rows.rows(), std::ssize(networks.front().names));
  Eigen::ArrayXXd counts = sums;
  for (const MotorNetwork& network : networks) {
    const Eigen::ArrayXXd estimates = network.estimate(rows);
    sums += estimates.isNaN().select(0, estimates);
    counts += 1 - estimates.isNaN().cast<double>();
  }
  return sums / counts;
}

Json FittedMotor::save_as(std::string_view step) const {
  Json saved = Json::array();
  for (const MotorNetwork& network : networks) saved.push_back(network.save());
  return Saving(step).index("inputs", inputs).put("networks", std::move(saved)).done();
}

void FittedMotor::load(const Json& json) {
  const Saved saved(json);
  inputs = saved.index("inputs");
  for (const Json& item : saved.list("networks")) {
    networks.push_back(MotorNetwork::load(item));
    expect_intact(networks.back().names == networks.front().names, "names");
  }
  expect_intact(!networks.empty(), "networks");
}

FittedPtr FittedIndices::from(const Json& json) {
  auto fitted = std::make_shared<FittedIndices>();
  fitted->load(json);
  return fitted;
}

Predictors FittedIndices::apply(const Predictors& rows) const {
  expect_columns(rows, inputs);
  Matrix estimates = estimate(rows);
  for (Index row = 0; row < rows.rows(); ++row) {
    if (!has_windows(rows, row)) estimates.row(row).setConstant(missing);
  }
  std::vector<Column> columns = rows.columns;
  for (const std::string& name : networks.front().names) columns.push_back({"motor." + name, "motor", "typing"});
  Matrix values(rows.rows(), std::ssize(columns));
  values.leftCols(inputs) = rows.values;
  values.rightCols(estimates.cols()) = estimates;
  return rows.with_columns(std::move(columns), std::move(values));
}

FittedPtr FittedMotorModel::from(const Json& json) {
  auto fitted = std::make_shared<FittedMotorModel>();
  fitted->load(json);
  fitted->classes = Saved(json).flag("classes");
  return fitted;
}

Predictors FittedMotorModel::apply(const Predictors& rows) const {
  expect_columns(rows, inputs);
  Matrix values = estimate(rows);
  if (classes) {
    // A floor above zero, so that there is always something to share out. Missing values stay so.
    values = (values.array() < 1e-15).select(1e-15, values);
    values.array().colwise() /= values.rowwise().sum().eval().array();
  }
  return as_predictions(rows, networks.front().names, std::move(values));
}

Json FittedMotorModel::save() const {
  Json saved = save_as("motor_network");
  saved["classes"] = classes;
  return saved;
}

std::set<Participant> people_known_to(const Fitted& model, const Predictors& rows) {
  const FittedMotor* fitted = model.motor_network();
  std::set<Participant> people;
  for (Index row = 0; fitted && row < rows.rows(); ++row) {
    const auto has_seen = [&](const MotorNetwork& network) { return network.has_seen(rows, row); };
    if (std::ranges::all_of(fitted->networks, has_seen)) people.insert(rows.participants[row]);
  }
  return people;
}

}  // namespace inkling::motor
