#include "inkling/text/syntax/model.hpp"

#include <fmt/format.h>

#include "inkling/io/hash.hpp"
#include "inkling/text/syntax/transitions.hpp"

namespace inkling::text {
namespace {

constexpr std::string_view parser_file_mark = "Inkling parser ";

std::string parser_file_heading() { return fmt::format("{}{}\n", parser_file_mark, parser_file_version); }

}  // namespace

std::string write_parser_model(const ParserModel& model) {
  ByteWriter writer;
  model.tagset.write(writer);
  model.lexicon.write(writer);
  model.contractions.write(writer);
  model.lemmatiser.write(writer);
  writer.number(model.relations.size());
  for (const std::string& relation : model.relations) writer.text(relation);
  for (const Weights* weights :
       {&model.token_weights, &model.contraction_weights, &model.sentence_weights, &model.tag_weights,
        &model.tree_weights, &model.revision_weights, &model.relation_weights})
    weights->write(writer);
  return parser_file_heading() + hash_of(writer.bytes()) + '\n' + writer.bytes();
}

ParserModel read_parser_model(std::string_view bytes, const Place& place) {
  if (!bytes.starts_with(parser_file_mark))
    throw DataError(place, "This is not a parser file. `inkling train-parser` makes one from a treebank.");
  if (!bytes.starts_with(parser_file_heading()))
    throw DataError(place, "This parser was saved by a newer release of Inkling. Upgrade to use it.");
  bytes.remove_prefix(parser_file_heading().size());
  const std::string_view hash = bytes.substr(0, bytes.find('\n'));
  bytes.remove_prefix(std::min(hash.size() + 1, bytes.size()));
  ByteReader reader(bytes, place);
  reader.require(hash == hash_of(bytes));

  ParserModel model;
  model.tagset = Tagset::read(reader);
  model.lexicon = Lexicon::read(reader);
  model.contractions = Contractions::read(reader);
  model.lemmatiser = Lemmatiser::read(reader, model.tagset);
  model.relations.resize(reader.number(Weights::max_classes));
  for (std::string& relation : model.relations) relation = reader.text();
  model.token_weights = Weights::read(reader, 2);
  model.contraction_weights = Weights::read(reader, 2);
  model.sentence_weights = Weights::read(reader, 2);
  model.tag_weights = Weights::read(reader, model.tagset.size());
  model.tree_weights = Weights::read(reader, move_count);
  model.revision_weights = Weights::read(reader, model.tagset.size());
  model.relation_weights = Weights::read(reader, static_cast<int>(model.relations.size()));
  reader.require(reader.done());
  return model;
}

}  // namespace inkling::text
