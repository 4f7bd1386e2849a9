#pragma once

#include "inkling/study/study.hpp"

namespace inkling::tracking {

/// A plain table with its lines dated by its `date` or `day` column. Without one, or with a bad date, a DataError.
Study with_dated_lines(Study study);

}  // namespace inkling::tracking
