#include "text/languages.hpp"

#include "inkling/text/likely_language.hpp"
#include "text/texts.hpp"

namespace inkling::text::texts {
namespace {

std::vector<std::string> words_in_text(const std::string& text) {
  return words_of(Read("a.txt", text, in_language("")).transcript());
}

TEST(Languages, TheBestFitWinsAndNoPartOfATextIsTakenForAnotherLanguage) {
  for (const auto& [code, story] : testing::story_in) {
    const std::vector<std::string> words = words_in_text(story);
    EXPECT_EQ(likely_language(words), code);
    for (std::size_t first = 0; first < words.size(); ++first)
      for (std::size_t count = 1; first + count <= words.size(); ++count)
        EXPECT_THAT(likely_language(std::span(words).subspan(first, count)), ::testing::AnyOf("", code));
    EXPECT_FALSE(is_unlisted_language(words_in_text(repeated(story, 5))));
  }
}

TEST(Languages, RunningTextWithoutListsIsAnotherLanguageButAListOfAnimalsIsNot) {
  EXPECT_EQ(likely_language(words_in_text(testing::story_in_polish)), "");
  EXPECT_TRUE(is_unlisted_language(words_in_text(repeated(testing::story_in_polish, 4))));
  EXPECT_FALSE(
      is_unlisted_language(words_in_text(repeated("cão gato cavalo vaca porco leão tigre zebra girafa pato ", 10))));
}

TEST(Languages, EachHasItsOwnFillersAndAbbreviations) {
  EXPECT_EQ(said("Ähm, er kam um drei, z.B. mit Dr. Roth.", in_language("de")), "er kam um drei z.b mit dr roth");
  EXPECT_EQ(said("Euh, Mme. Roux est là.", in_language("fr")), "mme roux est là");
}

}  // namespace
}  // namespace inkling::text::texts
