#pragma once

#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inkling/learn/step.hpp"

namespace inkling {

/// A DataError that says that the saved model is damaged at `key`, unless `intact`.
void expect_intact(bool intact, std::string_view key);

/// Reads the table that a fitted step saved. Whatever is absent, or of the wrong type, size or range, is a DataError.
class Saved {
 public:
  static constexpr Index any = -1;

  explicit Saved(const Json& table) : table_(&table) {}

  bool has(std::string_view key) const { return table_->contains(key); }
  const Json& at(std::string_view key) const;
  const Json::array_t& list(std::string_view key) const;
  std::string text(std::string_view key) const;
  std::vector<std::string> texts(std::string_view key) const;
  bool flag(std::string_view key) const;
  double number(std::string_view key) const;
  /// In [0, bound).
  Index index(std::string_view key, Index bound = std::numeric_limits<int>::max()) const;
  Indices indices(std::string_view key, Index bound) const;
  Vector vector(std::string_view key, Index size = any) const;
  Matrix matrix(std::string_view key, Index rows = any, Index columns = any) const;
  std::vector<FittedPtr> steps(std::string_view key) const;

 private:
  const Json* table_;
};

/// Writes what `Saved` reads.
class Saving {
 public:
  Saving() = default;
  /// `step` names the entry of the catalogue that loads it.
  explicit Saving(std::string_view step) { text("step", step); }

  Saving& put(std::string_view key, Json value);
  Saving& text(std::string_view key, std::string_view value);
  Saving& texts(std::string_view key, const std::vector<std::string>& values);
  Saving& flag(std::string_view key, bool value);
  Saving& number(std::string_view key, double value);
  Saving& index(std::string_view key, Index value);
  Saving& indices(std::string_view key, const Indices& values);
  Saving& vector(std::string_view key, std::span<const double> values);
  Saving& vector(std::string_view key, const Vector& values) { return vector(key, view(values)); }
  Saving& matrix(std::string_view key, const Matrix& values);
  Saving& steps(std::string_view key, const std::vector<FittedPtr>& steps);
  Json done() { return std::move(table_); }

 private:
  Json table_ = Json::object();
};

}  // namespace inkling
