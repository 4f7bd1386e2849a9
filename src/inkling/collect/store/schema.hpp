#pragma once

#include <span>

#include "inkling/collect/store/sql.hpp"

namespace inkling::collect {

/// Step n takes the database from version n to n + 1. For each change add a step, and a sample of the new version
/// to tests/collect/samples. Never edit a step that was released.
std::span<const char* const> schema_steps();

/// Applies the steps that the database lacks, each whole or not at all. A newer database is a DataError.
void migrate(Sql& sql, std::span<const char* const> steps);

}  // namespace inkling::collect
