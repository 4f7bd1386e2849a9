#pragma once

#include "inkling/dataset/modality.hpp"

namespace inkling {

/// A row for each person or visit, and a column for each item or total.
Format scale_table_format();

}  // namespace inkling
