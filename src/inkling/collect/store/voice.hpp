#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "inkling/collect/store/protocol.hpp"
#include "inkling/collect/store/store.hpp"

namespace inkling::collect {

/// Whether the person has agreed to have their voice recorded, in the study's present words. Empty until they answer.
std::optional<bool> voice_consent(Sql& sql, const Protocol& protocol, const std::string& participant);

/// `text` is what they were shown.
void answer_voice_consent(Sql& sql, const std::string& participant, bool agreed, const std::string& text);

/// Keeps a 16-bit mono WAV file of a voice task that is due. False where it is there already.
bool receive_voice(Store& store, const Actor& actor, const std::string& participant, const std::string& task,
                   std::string_view wav);

}  // namespace inkling::collect
