#pragma once

#include <vector>

#include "cli/command.hpp"
#include "inkling/study/cohort.hpp"

namespace inkling::cli {

/// A command's own parameters, then INPUT, --include, --threads, the readers' options and those of a plain table.
std::vector<Parameter> with_study_parameters(std::vector<Parameter> own);

Overrides overrides_from(const Arguments& arguments);

/// `--by`.
RowUnit chosen_unit(const Arguments& arguments);

/// The study that INPUT names.
Study open_input(const Arguments& arguments);

}  // namespace inkling::cli
