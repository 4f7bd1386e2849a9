#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "inkling/collect/store/sql.hpp"

namespace inkling::collect {

/// The token is shown once, in the participant's link. The database keeps only its hash.
struct Invitation {
  std::string id;
  std::string token;
};

/// Refused until the study has its consent text.
Invitation enrol(Sql& sql);
/// The earlier link stops working.
Invitation renew_link(Sql& sql, const std::string& id);
void revoke_link(Sql& sql, const std::string& id);
std::optional<std::string> holder_of(Sql& sql, std::string_view token);

/// "invited", "active", "stopped" or "wants_erasure". An unknown id is a Refusal.
std::string state_of(Sql& sql, const std::string& id);

/// `version` is that of the consent that the participant was shown.
void give_consent(Sql& sql, const std::string& id, const std::string& version);
/// `version`, `covers_text` and `covers_everyday` of the consent in force; null for anyone who is not taking part.
Json consent_in_force(Sql& sql, const std::string& id);

/// Nothing more is accepted until they consent again. Who wants erasure is at once left out of exports and analyses.
void stop_taking_part(Sql& sql, const std::string& id, bool wants_erasure, std::string_view actor);

}  // namespace inkling::collect
