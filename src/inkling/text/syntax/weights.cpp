#include "inkling/text/syntax/weights.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace inkling::text {
namespace {

// Rows are padded to a multiple of one of these, so that the compiler adds them with vector instructions.
constexpr std::size_t narrow_lanes = 4;
constexpr std::size_t wide_lanes = 16;
constexpr std::size_t slots_per_row = 3;

template <std::size_t Lanes>
void sum_rows(std::span<const std::int16_t* const> rows, std::size_t stride, Weights::Scores& scores) {
  for (std::size_t first = 0; first < stride; first += Lanes) {
    std::array<int, Lanes> sums{};
    for (const std::int16_t* row : rows)
      for (std::size_t lane = 0; lane < Lanes; ++lane) sums[lane] += row[first + lane];
    std::ranges::copy(sums, scores.begin() + first);
  }
}

}  // namespace

Weights::Weights(int classes, std::size_t expected_rows)
    : classes_(classes),
      stride_(classes <= narrow_lanes ? narrow_lanes : (classes + wide_lanes - 1) / wide_lanes * wide_lanes),
      slots_(slots_per_row * (expected_rows + 1)),
      values_(stride_) {
  values_.reserve(stride_ * (expected_rows + 1));
}

std::size_t Weights::find(Features::Key key) const {
  std::size_t slot = home_of(key);
  while (slots_[slot].row != 0 && slots_[slot].key != key)
    if (++slot == slots_.size()) slot = 0;
  return slot;
}

Weights::Scores Weights::score(const Features& features) const {
  // The time goes on waiting for memory, so each step asks for all that the next one will read.
  for (const Features::Key key : features.keys()) __builtin_prefetch(&slots_[home_of(key)]);
  std::array<const std::int16_t*, Features::capacity> rows;
  std::size_t found = 0;
  for (const Features::Key key : features.keys()) {
    const std::size_t row = slots_[find(key)].row;
    rows[found] = &values_[row * stride_];
    __builtin_prefetch(rows[found]);
    __builtin_prefetch(rows[found] + stride_ / 2);
    __builtin_prefetch(rows[found] + stride_ - 1);
    found += row != 0 ? 1 : 0;
  }
  Scores scores;
  if (stride_ == narrow_lanes) {
    sum_rows<narrow_lanes>({rows.data(), found}, narrow_lanes, scores);
  } else {
    sum_rows<wide_lanes>({rows.data(), found}, stride_, scores);
  }
  return scores;
}

Choice Weights::choose(const Scores& scores) const {
  int best = 0;
  int second = classes_ > 1 ? 1 : 0;
  for (int i = 1; i < classes_; ++i) {
    if (scores[i] > scores[best]) {
      second = std::exchange(best, i);
    } else if (scores[i] > scores[second]) {
      second = i;
    }
  }
  return {best, second, scores[best] - scores[second]};
}

Decide Weights::decider() const {
  return [this](const Features& features, std::size_t) { return choose(score(features)); };
}

std::size_t Weights::insert(Features::Key key) {
  if (slots_per_row * rows_ >= slots_.size()) {
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size())))
      if (slot.row != 0) slots_[find(slot.key)] = slot;
  }
  Slot& slot = slots_[find(key)];
  if (slot.row == 0) {
    slot = {key, static_cast<std::uint32_t>(++rows_)};
    values_.resize(values_.size() + stride_);
  }
  return slot.row;
}

std::vector<Weights::Slot> Weights::used_slots() const {
  std::vector<Slot> used = slots_;
  std::erase_if(used, [](Slot slot) { return slot.row == 0; });
  std::ranges::sort(used, {}, &Slot::key);
  return used;
}

// A row is its key's distance from the last key, then one number for each weight that is not zero, holding its
// size, sign and class, then 0.
void Weights::write(ByteWriter& writer) const {
  writer.number(rows_);
  Features::Key last = 0;
  for (const Slot slot : used_slots()) {
    writer.number(slot.key - std::exchange(last, slot.key));
    for (int i = 0; i < classes_; ++i)
      if (const int weight = row(slot.row)[i]; weight != 0)
        writer.number((weight > 0 ? 2 * weight - 1 : -2 * weight) * classes_ + i);
    writer.number(0);
  }
}

Weights Weights::read(ByteReader& reader, int classes) {
  reader.require(classes > 0 && classes <= max_classes);
  const std::size_t rows = reader.count();
  const int max_code = (2 * std::numeric_limits<std::int16_t>::max() + 1) * classes - 1;
  Weights weights(classes, rows);
  Features::Key key = 0;
  for (std::size_t i = 0; i < rows; ++i) {
    key += reader.number(std::numeric_limits<Features::Key>::max() - key);
    const std::span<std::int16_t> row = weights.row(weights.insert(key));
    while (const int code = static_cast<int>(reader.number(max_code))) {
      const int weight = code / classes;
      row[code % classes] = static_cast<std::int16_t>(weight % 2 == 1 ? (weight + 1) / 2 : -weight / 2);
    }
  }
  return weights;
}

}  // namespace inkling::text
