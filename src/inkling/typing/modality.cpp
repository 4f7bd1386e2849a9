#include "inkling/typing/modality.hpp"

#include "inkling/dataset/weekend.hpp"
#include "inkling/typing/cleaning.hpp"
#include "inkling/typing/formats/formats.hpp"
#include "inkling/typing/sets/sets.hpp"

namespace inkling {

const Modality& typing_modality() {
  static const Modality modality{
      .kind = "typing",
      .unit = "keystroke",
      .options = {{"keyboard", R"("physical" or "touch", where the files do not say.)"}, weekend_option()},
      .formats = {tappy_format(), neuroqwerty_format(), aalto_format(), biaffect_format(), inputlog_format(),
                  iprognosis_format(), key_table_format()},
      .sets = {timing_set(), adams2017_set(), keystroke_set(), composition_set(), precision_set(), sentence_set(),
               windows_set()},
      .combine = combine_typing};
  return modality;
}

}  // namespace inkling
