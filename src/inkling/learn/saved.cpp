#include "inkling/learn/saved.hpp"

#include <fmt/format.h>

#include "inkling/base/missing.hpp"

namespace inkling {
namespace {

Index saved_index(const Json& value, Index bound, std::string_view key) {
  expect_intact(value.is_number_integer() && value.get<Index>() >= 0 && value.get<Index>() < bound, key);
  return value.get<Index>();
}

double saved_number(const Json& value, std::string_view key) {
  expect_intact(value.is_number() || value.is_null(), key);
  return value.is_null() ? missing : value.get<double>();
}

std::string saved_text(const Json& value, std::string_view key) {
  expect_intact(value.is_string(), key);
  return value.get<std::string>();
}

}  // namespace

void expect_intact(bool intact, std::string_view key) {
  if (intact) return;
  throw DataError(fmt::format("The saved model is damaged at '{}'. Copy the file again, or train it again.", key));
}

const Json& Saved::at(std::string_view key) const {
  const auto found = table_->find(key);
  expect_intact(found != table_->end(), key);
  return *found;
}

const Json::array_t& Saved::list(std::string_view key) const {
  expect_intact(at(key).is_array(), key);
  return at(key).get_ref<const Json::array_t&>();
}

std::string Saved::text(std::string_view key) const { return saved_text(at(key), key); }

std::vector<std::string> Saved::texts(std::string_view key) const {
  std::vector<std::string> values;
  for (const Json& item : list(key)) values.push_back(saved_text(item, key));
  return values;
}

bool Saved::flag(std::string_view key) const {
  expect_intact(at(key).is_boolean(), key);
  return at(key).get<bool>();
}

double Saved::number(std::string_view key) const { return saved_number(at(key), key); }

Index Saved::index(std::string_view key, Index bound) const { return saved_index(at(key), bound, key); }

Indices Saved::indices(std::string_view key, Index bound) const {
  Indices values;
  for (const Json& item : list(key)) values.push_back(saved_index(item, bound, key));
  return values;
}

Vector Saved::vector(std::string_view key, Index size) const {
  const Json::array_t& items = list(key);
  expect_intact(size == any || std::ssize(items) == size, key);
  Vector values(std::ssize(items));
  for (Index i = 0; i < values.size(); ++i) values[i] = saved_number(items[i], key);
  return values;
}

Matrix Saved::matrix(std::string_view key, Index rows, Index columns) const {
  const Saved table(at(key));
  const Index height = table.index("rows");
  const Index width = table.index("columns");
  expect_intact((rows == any || height == rows) && (columns == any || width == columns), key);
  // Otherwise the values would not vouch for the size, and a damaged one could exhaust memory.
  expect_intact((height > 0 || columns != any || width == 0) && (width > 0 || rows != any || height == 0), key);
  const Vector values = table.vector("values", height * width);
  return Eigen::Map<const Matrix>(values.data(), height, width);
}

std::vector<FittedPtr> Saved::steps(std::string_view key) const {
  std::vector<FittedPtr> fitted;
  for (const Json& item : list(key)) fitted.push_back(load_fitted(item));
  return fitted;
}

Saving& Saving::put(std::string_view key, Json value) {
  table_[key] = std::move(value);
  return *this;
}

Saving& Saving::text(std::string_view key, std::string_view value) { return put(key, value); }
Saving& Saving::texts(std::string_view key, const std::vector<std::string>& values) { return put(key, values); }
Saving& Saving::flag(std::string_view key, bool value) { return put(key, value); }
Saving& Saving::number(std::string_view key, double value) { return put(key, value); }
Saving& Saving::index(std::string_view key, Index value) { return put(key, value); }
Saving& Saving::indices(std::string_view key, const Indices& values) { return put(key, values); }

Saving& Saving::vector(std::string_view key, std::span<const double> values) {
  return put(key, Json::array_t(values.begin(), values.end()));
}

Saving& Saving::matrix(std::string_view key, const Matrix& values) {
  const std::span<const double> all(values.data(), values.size());
  return put(key, Saving().index("rows", values.rows()).index("columns", values.cols()).vector("values", all).done());
}

Saving& Saving::steps(std::string_view key, const std::vector<FittedPtr>& steps) {
  Json items = Json::array();
  for (const FittedPtr& step : steps) items.push_back(step->save());
  return put(key, std::move(items));
}

}  // namespace inkling
