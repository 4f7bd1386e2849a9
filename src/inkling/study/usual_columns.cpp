#include "inkling/study/usual_columns.hpp"

#include <algorithm>
#include <array>

#include "inkling/io/table.hpp"

namespace inkling {

std::string usual_covariate(std::string_view name) {
  // Brackets hold a unit or a coding.
  std::string key = column_key(name.substr(0, name.find_first_of("([")));
  for (const std::string_view unit : {"_in_years", "_years", "_yrs", "_y"}) {
    if (key.ends_with(unit)) key.resize(key.size() - unit.size());
  }
  if (key == "gender") return "sex";
  if (key == "years_of_education") return "education";
  return key == "age" || key == "sex" || key == "education" || key == "site" ? key : "";
}

bool names_a_numbering(std::string_view name) {
  constexpr std::array keys{
      "#",         "no", "nr",  "s_no",     "sl_no",     "serial",     "row",        "row_number",
      "unnamed_0", "id", "mrn", "study_id", "record_id", "subject_id", "patient_id", "participant_id"};
  // R's readr calls a first column without a name `...1`.
  return name == "...1" || std::ranges::find(keys, column_key(name)) != keys.end();
}

}  // namespace inkling
