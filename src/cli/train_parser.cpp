#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "inkling/base/error.hpp"
#include "inkling/base/text.hpp"
#include "inkling/io/output.hpp"
#include "inkling/text/syntax/raw_text.hpp"
#include "inkling/text/syntax/scores.hpp"
#include "inkling/text/syntax/training.hpp"

namespace inkling::cli {
namespace {

std::string parser_score_table(const text::Parser& parser, std::span<const text::Sentence> test) {
  const auto row = [](std::string_view name, const text::ParserScores& s) {
    return fmt::format("{:<32}{:7.1f}{:10.1f}{:7.1f}{:7.1f}{:7.1f}{:7.1f}{:7.1f}\n", name, s.tokens, s.sentences,
                       s.words, s.upos, s.lemmas, s.uas, s.las);
  };
  const std::vector<text::Sentence> transcript = text::as_transcript(test);
  return "CoNLL 2018 F1 (%)                Tokens Sentences  Words   UPOS Lemmas    UAS    LAS\n" +
         row("Raw text", text::score_parser(parser, test)) +
         row("  sentences given", text::score_parser_by_sentence(parser, test)) +
         row("No capitals or punctuation", text::score_parser(parser, transcript)) +
         row("  sentences given", text::score_parser_by_sentence(parser, transcript));
}

void train_and_save_parser(const Arguments& arguments, Console& console) {
  const std::filesystem::path out = arguments.text("out");
  if (!out.has_filename() || std::filesystem::is_directory(out))
    throw UsageError(fmt::format("--out needs a file, not a folder: for instance {}.", (out / "my.parser").string()));
  const std::filesystem::path folder = out.has_parent_path() ? out.parent_path() : ".";
  check_output(folder, {out.filename().string()});
  const auto treebank = text::read_treebank(File::on_disk(arguments.text("TREEBANK")), console);
  std::vector<text::Sentence> test;
  if (arguments.has("test")) test = text::read_treebank(File::on_disk(arguments.text("test")), console);

  const text::Parser parser = text::train_parser(treebank, console);
  write_output(folder, {{out.filename().string(), parser.save()}});
  console.say(
      fmt::format("Learned from {}. The parser is in {}.", count_of(treebank.size(), "sentence"), out.string()));
  if (!test.empty()) console.print(parser_score_table(parser, test));
}

}  // namespace

Command train_parser_command() {
  return {"train-parser",
          "Make a parser from a Universal Dependencies treebank",
          {
              {"TREEBANK", "", "The training sentences, as CoNLL-U", true},
              {"out", "FILE", "Where to save the parser", true},
              {"test", "FILE", "Other sentences, as CoNLL-U, to score it on"},
          },
          train_and_save_parser};
}

}  // namespace inkling::cli
