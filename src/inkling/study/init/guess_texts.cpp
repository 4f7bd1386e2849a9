#include "inkling/study/init/guess_texts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "inkling/base/parallel.hpp"
#include "inkling/base/text.hpp"
#include "inkling/io/toml.hpp"
#include "inkling/text/likely_language.hpp"
#include "inkling/text/speakers.hpp"
#include "inkling/text/word_lists.hpp"

namespace inkling {
namespace {

struct TextSurvey {
  std::string participant;
  /// Only where there are several to choose from.
  std::vector<std::string> speakers;
  std::vector<std::string> words;
};

std::vector<TextSurvey> survey_texts(std::span<const SeenText> texts, const Source& source) {
  return parallel_map(texts.size(), [&](std::size_t i) {
    TextSurvey survey{texts[i].participant};
    Quality quality;
    try {
      survey.words = words_of(texts[i].format->read(*texts[i].file, source, quality).at(0).as<text::Transcript>());
    } catch (const text::SeveralSpeakers& refusal) {
      survey.speakers = refusal.speakers;
    } catch (const DataError&) {  // NOLINT(bugprone-empty-catch): `check` will name the file and the cause.
    }
    return survey;
  });
}

struct SpeakerHabits {
  std::string label;
  std::set<std::string> participants;
  int files = 0;
  /// Files in which another speaker is heard with that one participant only.
  int beside_own_name = 0;
  /// Whether, in some file, nobody else is heard with fewer participants.
  bool may_be_participant = false;
};

bool is_interviewer(std::string_view key, const SpeakerHabits& speaker) {
  const std::string_view role = key.substr(0, key.find_first_of("0123456789"));
  if (text::common_words("interviewers").contains(role)) return true;
  if (text::common_words("roles").contains(role)) return false;
  return !speaker.may_be_participant && 2 * speaker.beside_own_name > speaker.files;
}

/// Those labelled as such, and those who meet several participants while the others go by names of their own.
std::vector<std::string> likely_interviewers(const std::vector<TextSurvey>& surveys) {
  std::map<std::string, SpeakerHabits> speakers;
  const auto habits_of = [&](const std::string& label) -> SpeakerHabits& {
    return speakers.try_emplace(text::speaker_key(label), SpeakerHabits{label}).first->second;
  };
  for (const TextSurvey& survey : surveys) {
    for (const std::string& label : survey.speakers) habits_of(label).participants.insert(survey.participant);
  }
  const auto reach = [&](const std::string& label) { return habits_of(label).participants.size(); };
  for (const TextSurvey& survey : surveys) {
    for (const std::string& label : survey.speakers) {
      const std::size_t least = reach(std::ranges::min(survey.speakers, {}, reach));
      SpeakerHabits& speaker = habits_of(label);
      ++speaker.files;
      speaker.beside_own_name += least == 1 ? 1 : 0;
      speaker.may_be_participant = speaker.may_be_participant || reach(label) == least;
    }
  }
  std::vector<std::string> interviewers;
  for (const auto& [key, speaker] : speakers) {
    if (is_interviewer(key, speaker)) interviewers.push_back(speaker.label);
  }
  return interviewers;
}

void draft_language(const std::vector<TextSurvey>& surveys, StudyDraft& draft) {
  std::vector<std::string> words;
  for (const TextSurvey& survey : surveys) words.insert(words.end(), survey.words.begin(), survey.words.end());
  const std::string code = text::likely_language(words);
  if (code.empty()) {
    draft.guesses.emplace_back("The texts' language is unclear: set `language`.");
    return;
  }
  constexpr std::string_view unset = "# language = \"en\"";
  draft.text.replace(draft.text.find(unset), unset.size(), "language = " + toml_value(code));
  draft.guesses.push_back(fmt::format("Language: {}.", text::language_name(code)));
}

}  // namespace

void draft_text_settings(std::span<const SeenText> texts, const Source& source, StudyDraft& draft) {
  std::vector<TextSurvey> surveys = survey_texts(texts, source);
  if (const std::vector<std::string> interviewers = likely_interviewers(surveys); !interviewers.empty()) {
    draft.text += fmt::format("exclude_speakers = {}\n", toml_value(interviewers));
    draft.guesses.push_back(fmt::format("Interviewers, whose words are left out: {}.", list_of(interviewers)));
    Source narrowed = source;
    narrowed.options = Settings(Json{{"exclude_speakers", interviewers}});
    surveys = survey_texts(texts, narrowed);
  }
  const auto unclear = [](const TextSurvey& survey) { return !survey.speakers.empty(); };
  if (const auto first = std::ranges::find_if(surveys, unclear); first != surveys.end()) {
    draft.guesses.push_back(
        fmt::format("It is unclear who the participant is in {}, such as one with {}: set `speaker`, "
                    "`speaker_column` or `exclude_speakers`.",
                    count_of(std::ranges::count_if(surveys, unclear), "file"), list_of(first->speakers)));
  }
  draft_language(surveys, draft);
}

}  // namespace inkling
