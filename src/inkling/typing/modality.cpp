#include "inkling/typing/modality.hpp"

#include "inkling/dataset/weekend.hpp"
#include "inkling/typing/cleaning.hpp"
#include "inkling/typing/formats/formats.hpp"
#include "inkling/typing/sets/sets.hpp"

namespace inkling {

namespace {

std::set<std::string> keyboards_of(std::span<const Recording> recordings) {
  std::set<std::string> keyboards;
  for (const Recording& recording : recordings) {
    const Keyboard keyboard = recording.as<Typing>().keyboard;
    if (keyboard == Keyboard::touch) keyboards.insert("typing on a touchscreen");
    if (keyboard == Keyboard::physical) keyboards.insert("typing on a physical keyboard");
  }
  return keyboards;
}

void keep_first_keystrokes(Recording& recording, std::size_t amount) {
  auto& typing = std::any_cast<Typing&>(recording.content);
  if (amount >= typing.keystrokes.size()) return;
  const double end_ms = typing.keystrokes[amount].press_ms;
  typing.keystrokes.resize(amount);
  std::erase_if(typing.assists, [&](const Assist& assist) { return assist.time_ms >= end_ms; });
  std::erase_if(typing.sentences, [&](const TypedSentence& sentence) { return sentence.start_ms >= end_ms; });
  recording.amount = static_cast<double>(amount);
}

}  // namespace

const Modality& typing_modality() {
  static const Modality modality{
      .kind = "typing",
      .unit = "keystroke",
      .options = {{"keyboard", R"("physical" or "touch", where the files do not say.)", true},
                  {"layout", R"("qwerty", "qwertz" or "azerty", for logs that name keys by what they write.)"},
                  {"worksheet", "The worksheet of a workbook."},
                  weekend_option()},
      .formats = {tappy_format(), neuroqwerty_format(), aalto_format(), biaffect_format(), inputlog_format(),
                  iprognosis_format(), key_table_format()},
      .sets = {timing_set(), adams2017_set(), keystroke_set(), composition_set(), precision_set(), sentence_set(),
               windows_set()},
      .combine = combine_typing,
      .conditions = keyboards_of,
      .shorten = keep_first_keystrokes,
      .title = "Typing",
      .day_minimum = 100};
  return modality;
}

}  // namespace inkling
