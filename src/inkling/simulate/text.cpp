#include <algorithm>

#include <fmt/format.h>

#include "inkling/simulate/kinds.hpp"
#include "inkling/simulate/voice.hpp"

namespace inkling::simulated {
namespace {

/// How someone speaks on one day.
struct Delivery {
  double words_per_s = 2.8;
  /// Chances before each word.
  double filler = 0;
  double repetition = 0;
  double pause = 0;
};

std::string spelled_word(std::string_view word, bool first) {
  std::string spelled(word);
  if (first || word == "i") spelled[0] += 'A' - 'a';
  return spelled;
}

std::string written_text(const std::vector<Words>& sentences) {
  std::string text;
  for (const Words& sentence : sentences) {
    for (std::size_t i = 0; i < sentence.size(); ++i) {
      text += spelled_word(sentence[i], i == 0) + (i + 1 < sentence.size() ? " " : ". ");
    }
  }
  text.back() = '\n';
  return text;
}

std::string cue_clock(double seconds) {
  const auto ms = std::llround(seconds * 1000);
  return fmt::format("{:02}:{:02}:{:02}.{:03}", ms / 3'600'000, ms / 60'000 % 60, ms / 1000 % 60, ms % 1000);
}

/// WebVTT in which a cue ends at each silence.
class Conversation {
 public:
  explicit Conversation(Random random) : random_(random) {}

  void speak(std::string_view speaker, const Words& sentence, char stop, const Delivery& delivery) {
    for (std::size_t i = 0; i < sentence.size(); ++i) {
      if (i > 0 && random_.chance(delivery.pause)) end_cue(speaker, delivery, 0.9);
      const bool filled = random_.chance(delivery.filler);
      if (filled) cue_ += ' ' + spelled_word(random_.chance(0.5) ? "um," : "uh,", i == 0);
      cue_ += ' ' + spelled_word(sentence[i], i == 0 && !filled);
      if (random_.chance(delivery.repetition)) cue_ += ' ' + spelled_word(sentence[i], false);
    }
    cue_ += stop;
    end_cue(speaker, delivery, 0.5);
  }

  const std::string& vtt() const { return vtt_; }

 private:
  void end_cue(std::string_view speaker, const Delivery& delivery, double silence_s) {
    const double end_s = now_s_ + std::ranges::count(cue_, ' ') / delivery.words_per_s * log_normal(random_, 0.15);
    vtt_ += fmt::format("\n{} --> {}\n{}:{}\n", cue_clock(now_s_), cue_clock(end_s), speaker, cue_);
    now_s_ = end_s + silence_s * log_normal(random_, 0.5);
    cue_.clear();
  }

  Random random_;
  std::string vtt_ = "WEBVTT\n";
  std::string cue_;
  double now_s_ = 1;
};

std::string interview(const Person& person, const Voice& voice, int day, double words, Random random) {
  constexpr int questions = 8;
  const Delivery delivery{person.course({"speech_rate", 2.6, 0.13, -slight, Ability::attention})[day],
                          person.course({"fillers", 0.03, 0.5, slight, Ability::language})[day],
                          person.course({"repetitions", 0.01, 0.5, slight, Ability::memory})[day],
                          person.course({"silences", 0.05, 0.35, marked, Ability::memory})[day]};
  const Voice interviewer;
  Conversation conversation(random.fork("delivery"));
  for (int i = 0; i < questions; ++i) {
    conversation.speak("Interviewer", interviewer.say("QUESTION", day, random), '?', {});
    for (const Words& sentence : voice.passage(words / questions * log_normal(random, 0.4), day, random)) {
      conversation.speak("Participant", sentence, '.', delivery);
    }
  }
  return conversation.vtt();
}

std::vector<OutputFile> text_files(const Person& person) {
  const Voice voice(person);
  const std::vector<double> talkativeness = person.course({"talkativeness", 1, 0.3});
  std::vector<OutputFile> files;
  const auto add_series = [&](std::string_view folder, std::string_view extension, int count, const auto& write) {
    for (int i = 0; i < count; ++i) {
      Random random = person.random.fork(folder).fork(i);
      if (i > 0 && random.chance(0.05)) continue;
      const int day = i * person.days / count;
      files.push_back({fmt::format("{}/{}/{}_{}.{}", folder, person.id, format_day(date_of(day)), i + 1, extension),
                       write(day, random)});
    }
  };
  add_series("texts", "txt", std::max(4, person.days / 7), [&](int day, Random random) {
    return written_text(voice.passage(120 * talkativeness[day], day, random));
  });
  add_series("conversations", "vtt", std::max(2, person.days / 28),
             [&](int day, Random random) { return interview(person, voice, day, 500 * talkativeness[day], random); });
  return files;
}

}  // namespace

Kind text_kind() {
  return {"text", R"(
# Short written texts.
[[data]]
kind = "text"
files = "texts/{participant}/{date}_{session}.txt"
task = "writing"
medium = "written"

# Conversations, in which only the participant's words count.
[[data]]
kind = "text"
files = "conversations/{participant}/{date}_{session}.vtt"
task = "conversation"
exclude_speakers = ["Interviewer"]
)",
          text_files};
}

}  // namespace inkling::simulated
