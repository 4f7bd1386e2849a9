/// From arguments to the library's options. The Python module shares these, so each default and bound stands once.
#pragma once

#include <vector>

#include "cli/command.hpp"
#include "inkling/study/analysis/run.hpp"
#include "inkling/study/cohort.hpp"
#include "inkling/study/tracking/track.hpp"

namespace inkling::cli {

/// A command's own parameters, then INPUT, --include, --threads, the readers' options and those of a plain table.
std::vector<Parameter> with_study_parameters(std::vector<Parameter> own);

Overrides overrides_from(const Arguments& arguments);

/// `--by`.
RowUnit chosen_unit(const Arguments& arguments);

/// The study that INPUT names. A model fills in what the user left unsaid.
Study open_input(const Arguments& arguments, const std::optional<SavedModel>& model = {});

/// `--threads`; 0 for all.
int chosen_threads(const Arguments& arguments);

Request features_request_from(const Arguments& arguments);
RunOptions run_options_from(const Arguments& arguments);
TrackOptions track_options_from(const Arguments& arguments);

}  // namespace inkling::cli
