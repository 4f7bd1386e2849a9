#include "inkling/collect/store/questions.hpp"

#include <algorithm>

#include "inkling/collect/refusal.hpp"
#include "inkling/collect/store/labels.hpp"
#include "inkling/collect/store/people.hpp"
#include "inkling/io/number.hpp"

namespace inkling::collect {

Json open_questions(Sql& sql, const Protocol& protocol, const std::string& participant) {
  Json open = Json::array();
  for (const Json& question : protocol.settings["questions"]) {
    const Json known = sql.value(
        "SELECT 1 FROM answered WHERE participant = ?1 AND name = ?2 UNION SELECT 1 FROM labels WHERE participant = ?1 "
        "AND name = ?2",
        {participant, question["name"]});
    if (known.is_null()) open.push_back(question);
  }
  return open;
}

void take_answer(Sql& sql, const std::string& participant, const std::string& name, const std::string& answer) {
  const Protocol protocol = load_protocol(sql);
  const Json consent = consent_in_force(sql, participant);
  if (consent.is_null() || consent["version"] != consent_for(protocol).version()) {
    throw Refusal(Status::forbidden, "You have not agreed to take part, or you have stopped.");
  }
  for (const Json& question : open_questions(sql, protocol, participant)) {
    if (question["name"] != name) continue;
    sql.run("INSERT INTO answered VALUES (?, ?)", {participant, name});
    if (answer.empty()) return;
    const Json& choices = question["choices"];
    if (choices.empty() ? !parse_number(answer) : std::ranges::count(choices, Json(answer)) == 0) {
      throw Refusal(Status::bad_request, "This is not an answer that the question offers.");
    }
    try {
      set_label(sql, {participant, "", name, answer});
    } catch (const DataError&) {
      // Its words could tell the participant their other scores.
      throw Refusal(Status::bad_request, "This is not an answer that the question offers.");
    }
  }
}

}  // namespace inkling::collect
