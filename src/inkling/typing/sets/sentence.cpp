#include "inkling/dataset/local_days.hpp"
#include "inkling/dataset/weekend.hpp"
#include "inkling/typing/sets/measuring.hpp"
#include "inkling/typing/sets/sets.hpp"

namespace inkling {
namespace {

struct SentenceMeasure {
  Feature feature;
  double (*of)(const TypedSentence&);
};

std::array<double, 3> sentence_means(std::span<const Recording> recordings, const SentenceMeasure& measure,
                                     const Weekend& weekend) {
  std::vector<DayValue> all;
  std::vector<DayValue> dated;
  for (const Recording& recording : recordings) {
    // A day in UTC may not be the person's own.
    const auto start = recording.notes.contains(dated_in_utc) ? std::nullopt : recording.origin.start;
    for (const TypedSentence& sentence : recording.as<Typing>().sentences) {
      // Undated sentences count as one more day, which is neither a weekday nor of the weekend.
      all.push_back({start ? day_of(*start) : Day{}, measure.of(sentence)});
      if (start) dated.push_back(all.back());
    }
  }
  std::array<double, 3> means = weekend.means(dated);
  means[0] = weekend.means(all)[0];
  return means;
}

Measurer prepare_sentence(const Source& source) {
  using S = const TypedSentence&;
  const std::string paper = "Hossain et al. 2021";
  const std::vector<SentenceMeasure> measures{
      {{"sentence_words", "words", "Words typed in a sentence", paper}, [](S s) { return s.words; }},
      {{"sentence_time", "s", "Time from a sentence's first press to its last release", paper},
       [](S s) { return s.total_ms / 1000; }},
      {{"sentence_wrong_words", "words", "Words changed, left out or added, against the prompt", paper},
       [](S s) { return s.wrong_words; }},
      {{"sentence_time_per_word", "s", "A sentence's time over its words", paper},
       [](S s) { return ratio(s.total_ms / 1000, s.words); }}};
  Measurer measurer;
  for (const SentenceMeasure& measure : measures) {
    for (const Feature& feature : by_part_of_week(measure.feature)) measurer.features.push_back(feature);
  }
  measurer.measure = [measures, weekend = Weekend(source)](std::span<const Recording> recordings) {
    Measures row;
    for (const SentenceMeasure& measure : measures) {
      for (const double value : sentence_means(recordings, measure, weekend)) row.values.push_back(value);
    }
    return row;
  };
  return measurer;
}

}  // namespace

FeatureSet sentence_set() {
  return {"sentence", "A daily sentence task over all days, weekdays and weekends", prepare_sentence};
}

}  // namespace inkling
