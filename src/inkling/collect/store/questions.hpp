#pragma once

#include <string>

#include "inkling/collect/store/protocol.hpp"

namespace inkling::collect {

/// The study's questions that this person has not been asked, and for which the sheet has no value.
Json open_questions(Sql& sql, const Protocol& protocol, const std::string& participant);

/// An answer becomes a label with no date. An empty one declines the question, and a repeated one changes nothing.
void take_answer(Sql& sql, const std::string& participant, const std::string& name, const std::string& answer);

}  // namespace inkling::collect
