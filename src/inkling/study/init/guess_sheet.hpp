#pragma once

#include <string>
#include <vector>

#include "inkling/io/file.hpp"
#include "inkling/study/init/guess_patterns.hpp"
#include "inkling/study/init/init.hpp"

namespace inkling {

/// The line that sets `encoding`, if any of these files is not UTF-8. Set for a whole study, it would garble the
/// others.
std::string encoding_line(const std::vector<const File*>& files, const std::string& encoding);

/// How much a table's columns are those of a participant sheet: an outcome above all, then events and covariates.
int sheet_likeness(const File& file, const std::string& encoding);

/// Adds `[participants]` and `[outcome]` for this sheet, at `path` from the study file, and returns its ids and visits.
PathClues draft_sheet(const File& file, const std::string& path, const std::string& dictionary,
                      const std::string& encoding, StudyDraft& draft);

/// Adds an entry of the user's own measures, if most of this table's ids are the sheet's.
bool draft_table(const File& file, const std::string& path, const PathClues& clues, const std::string& encoding,
                 StudyDraft& draft);

}  // namespace inkling
