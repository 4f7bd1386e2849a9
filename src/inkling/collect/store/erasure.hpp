#pragma once

#include <string>

#include "inkling/collect/store/store.hpp"

namespace inkling::collect {

/// Removes all that the server holds of a participant: rows, files, reports and their traces in the journal. Only the
/// random id stays, in the audit log and the list of erasures. Call it under `Store::hold`, with no job running.
void erase_participant(Store& store, const std::string& participant);

/// Completes erasures that a crash or a full disk cut short.
void finish_erasures(Store& store);

/// Each erasure, with the exports, backups and downloads that were made while the person was enrolled.
Json list_erasures(Sql& sql);

}  // namespace inkling::collect
