#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "inkling/base/error.hpp"
#include "inkling/base/text.hpp"
#include "inkling/io/lines.hpp"
#include "inkling/text/syntax/conllu.hpp"
#include "inkling/text/syntax/parser.hpp"
#include "inkling/text/word_lists.hpp"

namespace inkling::cli {
namespace {

text::Parser chosen_parser(const Arguments& arguments) {
  const std::string built_in = list_of(text::built_in_parser_languages());
  if (arguments.has("language") == arguments.has("parser"))
    throw UsageError(fmt::format("give either --language (there are parsers for {}) or --parser.", built_in));
  if (arguments.has("parser")) return text::load_parser(File::on_disk(arguments.text("parser")));
  const std::string name = arguments.text("language");
  if (const text::Parser* parser = text::built_in_parser(text::language_code(name))) return *parser;
  throw UsageError(
      fmt::format("there is no parser for the language '{}', only for {}. Make one with `inkling train-parser` and "
                  "give it as --parser.",
                  name, built_in));
}

std::vector<text::Sentence> parse_each_line(const text::Parser& parser, std::string_view text) {
  std::vector<text::Sentence> sentences;
  for_each_line(text, [&](std::string_view line, std::size_t) {
    text::Sentence sentence = parser.parse_sentence(line);
    if (!sentence.tokens.empty()) sentences.push_back(std::move(sentence));
  });
  return sentences;
}

void print_parse(const Arguments& arguments, Console& console) {
  const text::Parser parser = chosen_parser(arguments);
  const File file = File::on_disk(arguments.text("FILE"));
  const std::string text = file.text(arguments.text("encoding"));
  if (text.find('\0') != std::string::npos)
    throw DataError({file.name()}, "This is not plain text. Save it as a .txt file.");
  const std::vector<text::Sentence> sentences =
      arguments.has("lines") ? parse_each_line(parser, text) : parser.parse(text, console);
  if (sentences.empty()) throw DataError({file.name()}, "The file is empty. Give a file that holds text.");
  console.print(text::write_conllu(sentences));
}

}  // namespace

Command parse_command() {
  return {
      "parse",
      "Print a text's sentences, lemmas, parts of speech and trees as CoNLL-U",
      {
          {"FILE", "", "Plain text", true},
          {"language", "CODE", fmt::format("Use a built-in parser: {}", list_of(text::built_in_parser_languages()))},
          {"parser", "FILE", "Use a parser from `inkling train-parser`"},
          {"lines", "", "Each line is one sentence"},
          {"encoding", "NAME", "For a file that is not UTF-8, such as windows-1252"},
      },
      print_parse};
}

}  // namespace inkling::cli
