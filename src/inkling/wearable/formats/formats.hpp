#pragma once

#include <string>

#include "inkling/dataset/modality.hpp"

namespace inkling {

Format apple_health_format();
Format fitbit_takeout_format();
Format fitbit_api_format();
Format fitabase_format();
Format daily_table_format();
/// The rest of an Apple or Takeout export, which is passed over.
Format export_extras_format();

/// Everyone's export has the same file names, so outside a study it is named after the folder or zip that holds it:
/// "P01" for P01.zip/apple_health_export/export.xml. Empty in a study, whose pattern names people.
std::string owner_of_export(const File& file, const Source& source);

}  // namespace inkling
