#include "inkling/audio/words.hpp"

#include <atomic>
#include <filesystem>
#include <span>

#include <fmt/ranges.h>

#include "audio/voices.hpp"
#include "inkling/audio/alignment.hpp"
#include "inkling/audio/spectrogram.hpp"
#include "inkling/audio/transcribe.hpp"
#include "inkling/io/json.hpp"
#include "inkling/text/transcript.hpp"

namespace inkling::testing {
namespace {

using ::testing::HasSubstr;

/// Says a word every 1.6 s, which is a phrase of 1 s with its padding, and loops on more than `most_s`.
struct CountingRecogniser : audio::Recogniser {
  double most_s = 30;
  mutable std::atomic<int> calls = 0;

  audio::Hearing hear(std::span<const float> samples, const std::string& /*language*/) const override {
    ++calls;
    audio::Hearing hearing{.language = "en", .looped = samples.size() > most_s * audio::whisper_rate};
    for (int frame = 30; frame + 50 < std::ssize(samples) / 160; frame += 160)
      hearing.words.push_back({" word.", {frame + 20, frame + 50}});
    return hearing;
  }
};

Json words_in(const Samples& samples, const audio::Recogniser& recogniser) {
  Quality quality;
  Progress quiet;
  return audio::recognise_words(audio::own_sound(wav_file(samples), {}, quality), recogniser, "", quality, quiet);
}

TEST(Words, SilenceNoiseAndTonesNeverReachTheRecogniser) {
  const CountingRecogniser recogniser;
  for (const Samples& samples : {silence(3), with_noise(silence(3), 0.1), vowel(3, 100)})
    EXPECT_EQ(words_in(samples, recogniser)["text"], "");
  EXPECT_EQ(recogniser.calls, 0);
}

TEST(Words, TakeTheirPausesFromTheSoundAcrossWindowsAndLoops) {
  const Samples samples = joined(std::vector(20, joined({silence(1), syllables(4, 120), silence(0.5)})));
  for (const double most_s : {30, 10}) {
    CountingRecogniser recogniser;
    recogniser.most_s = most_s;
    const Json segments = words_in(samples, recogniser)["segments"];
    ASSERT_EQ(segments.size(), 20);
    for (int i = 0; i < 20; ++i) {
      EXPECT_NEAR(segments[i]["start"].get<double>(), 2.5 * i + 1, 0.03);
      EXPECT_NEAR(segments[i]["end"].get<double>(), 2.5 * i + 2, 0.03);
    }
  }
}

TEST(Words, AlignmentFollowsTheAttention) {
  Eigen::ArrayXXf attention = Eigen::ArrayXXf::Zero(10, 3);
  attention.col(0).head(2).setOnes();
  attention.col(1).segment(2, 5).setOnes();
  attention.col(2).tail(3).setOnes();
  EXPECT_THAT(audio::align_tokens({attention}), ::testing::ElementsAre(0, 2, 7));
}

TEST(Words, AFolderWithoutAModelIsNamed) {
  const Scratch folder;
  EXPECT_THAT(error_of([&] { audio::Recogniser::open(folder.path()); }), HasSubstr("inkling download"));
  for (const char* name : {"config.json", "generation_config.json", "vocab.json", "model.safetensors"})
    folder.write(name, "<html>Not found</html>");
  EXPECT_THAT(error_of([&] { audio::Recogniser::open(folder.path()); }), HasSubstr("not the whole of a Whisper model"));
}

TEST(Words, WhisperReadsASentenceAndKeepsItsCorrections) {
  REQUIRE_PUBLIC_DATA();
  const char* model = std::getenv("INKLING_WHISPER");
  if (!model) GTEST_SKIP() << "INKLING_WHISPER does not name a folder from `inkling download whisper-tiny`";
  const Scratch folder;
  const File file =
      File::on_disk(folder.write("sound/a.flac", contents(public_data("speech/read/61-70968-0000.flac"))));
  Source source = entry_with(
      {{"monologue", true}, {"recogniser", std::filesystem::absolute(model).string()}, {"transcripts", "words"}});
  source.folder = folder.path();
  const auto words = [&] {
    Quality quality;
    return fmt::to_string(
        fmt::join(words_of(recognised_speech_format().read(file, source, quality).at(0).as<text::Transcript>()), " "));
  };
  EXPECT_THAT(words(), HasSubstr("began a confused complaint against the wizard"));

  Json kept = read_json(File::on_disk(folder.path() / "words/sound/a.json"));
  EXPECT_EQ(kept["language"], "en");
  kept["segments"][0]["text"] = "He began a clear complaint.";
  folder.write("words/sound/a.json", kept.dump());
  EXPECT_THAT(words(), HasSubstr("a clear complaint"));

  folder.write("sound/a.flac", contents(public_data("speech/read/61-70968-0001.flac")));
  EXPECT_THAT(error_of([&] {
                Quality quality;
                recognised_speech_format().read(File::on_disk(file.path()), source, quality);
              }),
              HasSubstr("was not made from"));
}

}  // namespace

}  // namespace inkling::testing
