#include "inkling/text/syntax/conllu.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/io/lines.hpp"

namespace inkling::text {
namespace {

std::optional<int> conllu_number(std::string_view text) {
  int value = 0;
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value);
  if (error != std::errc() || end != std::to_address(text.end()) || value < 0) return std::nullopt;
  return value;
}

bool conllu_space_after(std::string_view misc) { return misc.find("SpaceAfter=No") == std::string_view::npos; }

class ConlluReader {
 public:
  void read(std::string_view line) {
    if (trim(line).empty()) {
      end_sentence();
    } else if (line.starts_with('#')) {
      read_comment(trim(line.substr(1)));
    } else if (const std::string_view damage = read_fields(split(line, '\t')); !damage.empty()) {
      ++result_.damaged[std::string(damage)];
    }
  }

  Conllu finish() {
    end_sentence();
    return std::move(result_);
  }

 private:
  struct Range {
    int first;
    int last;
    std::string_view form;
    bool space_after;
  };

  void read_comment(std::string_view comment) {
    end_sentence();
    if (comment.starts_with("newpar") || comment.starts_with("newdoc")) sentence_.starts_paragraph = true;
    const std::size_t equals = comment.find('=');
    const std::string_view key = trim(comment.substr(0, equals));
    if (equals != std::string_view::npos && (key == "speaker" || key == "speaker_id"))
      sentence_.speaker = trim(comment.substr(equals + 1));
  }

  /// What is wrong with the line, if anything.
  std::string_view read_fields(const std::vector<std::string_view>& fields) {
    if (fields.size() != 10) return "not 10 tab-separated columns";
    const std::size_t mark = fields[0].find_first_of("-.");
    const std::optional<int> id = conllu_number(fields[0].substr(0, mark));
    const std::optional<int> last = mark == std::string_view::npos ? id : conllu_number(fields[0].substr(mark + 1));
    if (!id || !last) return "bad word number";
    if (mark != std::string_view::npos && fields[0][mark] == '.') return {};
    if (*id == 1) end_sentence();
    if (*id <= (ids_.empty() ? 0 : ids_.back()) || *last < *id) return "word number out of order";
    if (trim(fields[1]).empty()) return "no word";
    if (mark == std::string_view::npos) return read_word(*id, fields);
    ranges_.push_back({*id, *last, fields[1], conllu_space_after(fields[9])});
    return {};
  }

  std::string_view read_word(int id, const std::vector<std::string_view>& fields) {
    const std::optional<Upos> upos = parse_upos(fields[3]);
    if (!upos) return "unknown part of speech";
    const std::optional<int> head = fields[6] == "_" ? Token::no_head : conllu_number(fields[6]);
    if (!head) return "bad head";
    ids_.push_back(id);
    sentence_.tokens.push_back({.form = std::string(fields[1]),
                                .lemma = std::string(fields[2] == "_" && fields[1] != "_" ? "" : fields[2]),
                                .upos = *upos,
                                .head = *head,
                                .relation = std::string(fields[7] == "_" ? "" : fields[7]),
                                .space_after = conllu_space_after(fields[9]),
                                .features = std::string(fields[5] == "_" ? "" : fields[5])});
    return {};
  }

  /// Where the word with this number stands among those kept, counted from 1.
  int position_of(int id) const {
    const auto found = std::ranges::lower_bound(ids_, id);
    return found != ids_.end() && *found == id ? static_cast<int>(found - ids_.begin()) + 1 : Token::no_head;
  }

  void end_sentence() {
    if (ids_.empty()) return;
    for (Token& token : sentence_.tokens)
      if (token.head > 0) token.head = position_of(token.head);
    int covered = 0;
    for (const Range& range : ranges_) {
      const int first = position_of(range.first);
      const int last = position_of(range.last);
      if (first <= covered || last - first != range.last - range.first) continue;
      sentence_.tokens[first - 1].multiword = range.form;
      sentence_.tokens[first - 1].multiword_size = last - first + 1;
      for (int i = first; i <= last; ++i) sentence_.tokens[i - 1].space_after = range.space_after;
      covered = last;
    }
    result_.sentences.push_back(std::exchange(sentence_, {}));
    ids_.clear();
    ranges_.clear();
  }

  Conllu result_;
  Sentence sentence_;
  std::vector<int> ids_;
  std::vector<Range> ranges_;
};

void write_conllu_words(const Sentence& sentence, std::string& text) {
  const auto or_blank = [](std::string_view field) { return field.empty() ? "_" : field; };
  int id = 0;
  int multiword_end = 0;
  for (const Token& token : sentence.tokens) {
    ++id;
    const std::string_view spacing = token.space_after ? "_" : "SpaceAfter=No";
    if (token.multiword_size > 0) {
      multiword_end = id + token.multiword_size - 1;
      fmt::format_to(std::back_inserter(text), "{}-{}\t{}\t_\t_\t_\t_\t_\t_\t_\t{}\n", id, multiword_end,
                     token.multiword, spacing);
    }
    fmt::format_to(std::back_inserter(text), "{}\t{}\t{}\t{}\t_\t{}\t{}\t{}\t_\t{}\n", id, token.form,
                   or_blank(token.lemma), name_of(token.upos), or_blank(token.features),
                   token.head == Token::no_head ? "_" : std::to_string(token.head), or_blank(token.relation),
                   id <= multiword_end ? "_" : spacing);
  }
}

}  // namespace

Conllu read_conllu(std::string_view text) {
  ConlluReader reader;
  for_each_line(text, [&](std::string_view line, std::size_t) { reader.read(line); });
  return reader.finish();
}

std::string write_conllu(std::span<const Sentence> sentences) {
  std::string text;
  std::size_t number = 0;
  for (const Sentence& sentence : sentences) {
    if (sentence.starts_paragraph) text += "# newpar\n";
    text += fmt::format("# sent_id = {}\n", ++number);
    if (!sentence.speaker.empty()) text += fmt::format("# speaker = {}\n", sentence.speaker);
    text += fmt::format("# text = {}\n", text_of(sentence));
    write_conllu_words(sentence, text);
    text += '\n';
  }
  return text;
}

}  // namespace inkling::text
