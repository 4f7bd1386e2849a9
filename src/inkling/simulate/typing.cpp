#include <algorithm>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inkling/base/text.hpp"
#include "inkling/simulate/kinds.hpp"
#include "inkling/simulate/typist.hpp"

namespace inkling::simulated {
namespace {

/// The four tasks of Holmes et al. 2022.
struct SetTask {
  std::string_view name;
  bool touch;
  bool copied;
  double words;
};

constexpr auto set_tasks = std::to_array<SetTask>({{"physical_copy", false, true, 140},
                                                   {"physical_description", false, false, 120},
                                                   {"touch_copy", true, true, 90},
                                                   {"touch_conversation", true, false, 70}});

Device own_device(const Person& person, bool touch) {
  constexpr std::array ticks_ms{1, 1, 4, 8, 16};
  constexpr std::array<std::string_view, 4> names{"laptop", "desktop", "phone", "tablet"};
  Random random = person.random.fork("device").fork(touch ? 1 : 0);
  return {names[2 * touch + random.chance(0.25)], touch, ticks_ms[random.below(ticks_ms.size())],
          (touch ? 0.85 : 1) * log_normal(random, 0.06)};
}

std::string_view logged_key(const char& key) {
  if (key == ' ') return "space";
  if (key == '.') return "period";
  return key == '\b' ? "backspace" : std::string_view(&key, 1);
}

/// One person's sessions of one task, as a table of keystrokes.
class KeyLog {
 public:
  KeyLog(const Person& person, const Device& device, std::string_view task, bool prompted = false)
      : file_{fmt::format("typing/{}/{}/{}.csv", person.id, device.name, task),
              fmt::format("session,key,press_ms,release_ms{}{}\n", device.touch ? ",tap_distance,assist" : "",
                          prompted ? ",prompt,typed" : "")},
        touch_(device.touch) {}

  void add(const Typed& typed, int day, double hour, const Words& prompt = {}) {
    const std::int64_t start_ms = LocalTime(date_of(day)).time_since_epoch().count() + std::llround(hour * 3600) * 1000;
    std::string& csv = file_.bytes;
    for (const Stroke& stroke : typed.strokes) {
      if (stroke.assist.empty()) {
        fmt::format_to(std::back_inserter(csv), "{},{},{},{}", day + 1, logged_key(stroke.key),
                       start_ms + stroke.press_ms, start_ms + stroke.release_ms);
        if (touch_) fmt::format_to(std::back_inserter(csv), ",{:.2f},", stroke.tap_distance);
      } else {
        csv += fmt::format("{},,{},,,{}", day + 1, start_ms + stroke.press_ms, stroke.assist);
      }
      if (!prompt.empty()) {
        const bool first = &stroke == &typed.strokes.front();
        csv += first ? fmt::format(",{}.,{}", fmt::join(prompt, " "), trim(typed.text)) : ",,";
      }
      csv += '\n';
    }
  }

  OutputFile file() && { return std::move(file_); }

 private:
  OutputFile file_;
  bool touch_;
};

/// The daily sentence of Hossain et al. 2021, whose time and errors followed the MMSE more closely than other typing.
Typist under_test(Typist typist, const Person& person) {
  const std::vector<double> time = person.course({"sentence_time", 1, 0.3, strong, Ability::attention});
  const std::vector<double> errors = person.course({"sentence_errors", 1, 0.6, strong, Ability::attention});
  for (int day = 0; day < person.days; ++day) {
    typist.latency_ms[day] *= time[day];
    typist.typo[day] = std::min(typist.typo[day] * errors[day], 0.3);
  }
  return typist;
}

std::vector<OutputFile> typing_files(const Person& person) {
  const Typist typist(person);
  const Typist tested = under_test(typist, person);
  const Voice voice(person);
  const Voice prompter;
  const std::vector<double> amount = person.course({.name = "typing_amount", .typical = 1, .spread = 0.2, .daily = 1});
  Random random = person.random.fork("typing");
  // What is copied is the same for everyone, in every study.
  const Random prompts(0);

  std::vector<OutputFile> files;
  double hour = 10;
  for (const SetTask& task : set_tasks) {
    hour += 1;
    if (person.random.fork(task.name).chance(0.04)) continue;
    Random wording = task.copied ? prompts.fork(task.name) : random.fork(task.name);
    const std::vector<Words> passage =
        task.copied ? prompter.passage(task.words, 0, wording) : voice.passage(task.words * amount[0], 0, wording);
    const Device device = own_device(person, task.touch);
    KeyLog log(person, device, task.name);
    log.add(typist.type(passage, device, 0, random), 0, hour);
    files.push_back(std::move(log).file());
  }

  const Device device = own_device(person, true);
  KeyLog everyday(person, device, "everyday");
  KeyLog sentences(person, device, "sentence", true);
  for (const int day : person.days_using("keyboard")) {
    Random wording = prompts.fork(day);
    const Words prompt = prompter.say("PROMPT", day, wording);
    const Typed answer = tested.type({prompt}, device, day, random);
    sentences.add(answer, day, random.uniform(8, 10), prompt);
    const Typed message = typist.type(voice.passage(20 * amount[day], day, random), device, day, random);
    everyday.add(message, day, random.uniform(16, 21));
  }
  files.push_back(std::move(everyday).file());
  files.push_back(std::move(sentences).file());
  return files;
}

}  // namespace

Kind typing_kind() {
  return {"typing", R"(
# Four set tasks on the first day. On most days, a sentence to copy and a little everyday typing.
[[data]]
kind = "typing"
files = "typing/{participant}/{device}/{task}.csv"
)",
          typing_files};
}

}  // namespace inkling::simulated
