#include "inkling/io/date_order.hpp"

namespace inkling {

void DateOrderEvidence::add(std::string_view text) {
  if (text.size() > 4 && text[4] == '-' && text[1] != '-' && text[2] != '-') return;  // ISO needs no parsing here.
  const bool day_first = parse_timestamp(text, DateOrder::day_first).has_value();
  const bool month_first = parse_timestamp(text, DateOrder::month_first).has_value();
  if (day_first != month_first) (day_first ? day_first_ : month_first_) = true;
}

DateOrder DateOrderEvidence::order() const {
  if (day_first_ == month_first_) return DateOrder::unknown;
  return day_first_ ? DateOrder::day_first : DateOrder::month_first;
}

bool is_ambiguous_date(std::string_view text) {
  return !parse_timestamp(text) && parse_timestamp(text, DateOrder::day_first);
}

DateOrder settle_date_order(std::span<const std::string> texts) {
  DateOrderEvidence evidence;
  for (const std::string& text : texts) evidence.add(text);
  return evidence.order();
}

}  // namespace inkling
