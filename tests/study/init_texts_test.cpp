#include "inkling/study/init/init.hpp"
#include "study/study_folder.hpp"

namespace inkling {
namespace {

using namespace inkling::testing;
using namespace ::testing;

class InitTexts : public StudyFolder {
 protected:
  InitTexts() {
    sheet("id,group\nP1,MCI\nP2,Control\nP3,MCI\nP4,Control\nP5,MCI\n");
    request.sets = {"lexical"};
  }

  /// A Zoom transcript in which the first speaker says 3 words, and the second `answer`.
  void meeting(std::string_view id, std::string_view first, std::string_view second,
               std::string_view answer = "I was at the lake with my dog.") const {
    folder.write(fmt::format("zoom/{}/GMT20260304-101500_Recording.transcript.vtt", id),
                 fmt::format("WEBVTT\n\n1\n00:00:01.000 --> 00:00:02.000\n{}: Where were you?\n\n"
                             "2\n00:00:03.000 --> 00:00:06.000\n{}: {}\n",
                             first, second, answer));
  }
};

TEST_F(InitTexts, FindsTheInterviewerAndTheLanguageOfZoomTranscripts) {
  meeting("P1", "Sam Roe", "Ann Lee");
  meeting("P2", "Sam Roe", "Bo Chen");
  meeting("P3", "Sam Roe", "iPad");
  meeting("P4", "Sam Roe", "iPad");
  meeting("P5", "Sam Roe", "Cy Day");
  EXPECT_THAT(init_study(folder.path()).text, mentions("exclude_speakers = [\"Sam Roe\"]", "\nlanguage = \"en\""));
  EXPECT_THAT(measure_named(labelled(), "words"), ElementsAre(8, 8, 8, 8, 8));
}

TEST_F(InitTexts, NeverTakesALabelThatAllParticipantsShareForTheInterviewer) {
  meeting("P1", "Sam Roe", "P");
  meeting("P2", "Sam Roe", "P");
  meeting("P3", "Kim Poe", "P");
  const StudyDraft draft = init_study(folder.path());
  EXPECT_THAT(draft.text, Not(HasSubstr("\nexclude_speakers")));
  EXPECT_THAT(draft.guesses, Contains(mentions("unclear who the participant is in 3 files", "Sam Roe")));
}

TEST_F(InitTexts, KnowsAnInterviewerByRoleAndDoesNotTakeSpanishForPortuguese) {
  for (const char* id : {"P1", "P2"})
    meeting(id, "Entrevistadora", "Paciente", "Fuimos al lago con el perro y comimos en la casa de mi hermana.");
  const StudyDraft draft = init_study(folder.path());
  EXPECT_THAT(draft.text, HasSubstr("exclude_speakers = [\"Entrevistadora\"]"));
  EXPECT_THAT(draft.guesses, Contains(HasSubstr("Language: Spanish")));
}

}  // namespace
}  // namespace inkling
