#include "inkling/text/syntax/tokeniser.hpp"

#include <algorithm>
#include <ranges>
#include <span>

#include "inkling/text/syntax/spelling.hpp"

namespace inkling::text {
namespace {

/// A run of letters, a run of digits or any other single character.
struct TextPiece {
  std::string_view text;
  /// Of the first character.
  CharacterKind kind = CharacterKind::space;
  Hash spelling = 0;
  /// The kind and rough length of a run; any other character itself.
  Hash shape = 0;
  /// The spelling and the shape of all from here to the next white space.
  Hash rest = 0;
  Hash rest_shape = 0;
};

bool is_letter_kind(CharacterKind kind) { return kind == CharacterKind::lower || kind == CharacterKind::upper; }

bool extends_piece(CharacterKind piece, CharacterKind next) {
  return next == CharacterKind::mark || (is_letter_kind(piece) && is_letter_kind(next)) ||
         (piece == CharacterKind::digit && next == piece);
}

/// Removes the pieces up to the next white space from `text`. None are left only at its end.
std::vector<TextPiece> take_pieces(std::string_view& text) {
  std::vector<TextPiece> pieces;
  while (!text.empty()) {
    const std::string_view::iterator start = text.begin();
    const CharacterKind kind = take_character(text);
    if (kind == CharacterKind::space) {
      if (!pieces.empty()) break;
    } else if (!pieces.empty() && extends_piece(pieces.back().kind, kind)) {
      pieces.back().text = {pieces.back().text.begin(), text.begin()};
    } else {
      pieces.push_back({.text = {start, text.begin()}, .kind = kind});
    }
  }
  TextPiece after;
  for (TextPiece& piece : std::views::reverse(pieces)) {
    piece.spelling = hash_text(plain_spelling(piece.text));
    piece.shape = piece.kind > CharacterKind::digit
                      ? piece.spelling
                      : hash_values(1, piece.kind, std::min<std::size_t>(count_characters(piece.text), 5));
    piece.rest = hash_step(after.rest, piece.spelling);
    piece.rest_shape = hash_step(after.rest_shape, piece.shape);
    after = piece;
  }
  return pieces;
}

/// What surrounds a stretch of text between white space, and what has been read of its current token.
struct CutContext {
  TextPiece before;
  TextPiece after;
  bool is_address = false;
  Hash token = 0;
  Hash token_shape = 0;
};

Features cut_features(std::span<const TextPiece> pieces, std::ptrdiff_t at, const CutContext& context) {
  const auto piece = [&](int offset) {
    return at + offset >= 0 && at + offset < std::ssize(pieces) ? pieces[at + offset] : TextPiece();
  };
  const TextPiece l3 = piece(-3);
  const TextPiece l2 = piece(-2);
  const TextPiece l1 = piece(-1);
  const TextPiece r1 = piece(0);
  const TextPiece r2 = piece(1);
  const TextPiece r3 = piece(2);
  const bool token_is_one_piece = context.token == hash_step(0, l1.spelling);
  Features f;
  f.add();
  f.add(l1.kind);
  f.add(r1.kind);
  f.add(l1.kind, r1.kind);
  f.add(at == 1, is_letter_kind(l1.kind), is_letter_kind(r1.kind));
  f.add(l1.shape, r1.kind);
  f.add(l1.kind, r1.shape);
  f.add(l1.shape, r1.shape);
  f.add(l1.spelling == r1.spelling);
  f.add(l1.spelling, r1.spelling);
  f.add(l1.spelling, r1.shape);
  f.add(l1.shape, r1.spelling);
  f.add(l1.shape, r1.kind, token_is_one_piece);
  f.add(l1.shape, r1.shape, token_is_one_piece);
  f.add(l2.kind, l1.shape, r1.kind);
  f.add(l1.kind, r1.shape, r2.kind);
  f.add(l2.shape, l1.shape, r1.shape);
  f.add(l1.shape, r1.shape, r2.shape);
  f.add(l2.spelling, l1.spelling, r1.kind);
  f.add(l1.spelling, r1.spelling, r2.kind);
  f.add(l1.kind, r1.spelling, r2.spelling);
  f.add(l2.spelling, l1.spelling, r1.spelling);
  f.add(l1.spelling, r1.spelling, r2.spelling);
  f.add(l2.shape, l1.shape, r1.shape, r2.shape);
  f.add(l3.shape, l2.shape, l1.shape, r1.shape);
  f.add(l1.shape, r1.shape, r2.shape, r3.shape);
  f.add(l1.shape, r1.spelling, r2.spelling, r3.spelling);
  f.add(hash_text(lower_case(last_characters(l1.text, 1))), r1.shape, r2.kind);
  f.add(context.token, r1.shape);
  f.add(context.token, r1.rest);
  f.add(context.token_shape, r1.shape);
  f.add(context.token_shape, r1.rest_shape);
  f.add(l1.shape, r1.rest);
  f.add(l1.kind, r1.rest_shape);
  f.add(pieces.front().shape, l1.kind, r1.rest_shape);
  f.add(context.is_address, r2.kind == CharacterKind::space);
  f.add(context.is_address, r1.shape, r2.kind == CharacterKind::space);
  f.add(l1.shape, r1.rest, context.after.kind);
  f.add(l1.kind, r1.rest, context.after.kind);
  f.add(context.token, r1.rest, context.after.kind);
  f.add(l1.shape, r1.rest, context.after.spelling);
  f.add(context.before.spelling, l1.shape, r1.shape);
  return f;
}

bool looks_like_address(std::string_view text) {
  return std::ranges::any_of(std::array{"@", "://", "www.", ".com", ".org"},
                             [&](const char* sign) { return text.find(sign) != std::string_view::npos; });
}

}  // namespace

std::vector<Token> tokenise(std::string_view paragraph, const Decide& decide) {
  std::vector<Token> tokens;
  std::string_view unread = paragraph;
  CutContext context;
  for (std::vector<TextPiece> pieces = take_pieces(unread); !pieces.empty();) {
    std::vector<TextPiece> following = take_pieces(unread);
    context.after = following.empty() ? TextPiece() : following.front();
    context.is_address = looks_like_address({pieces.front().text.begin(), pieces.back().text.end()});
    for (std::ptrdiff_t i = 0; i < std::ssize(pieces); ++i) {
      const TextPiece& piece = pieces[i];
      if (i == 0 || decide(cut_features(pieces, i, context), piece.text.data() - paragraph.data()).best == 0) {
        tokens.push_back({.space_after = false});
        context.token = context.token_shape = 0;
      }
      tokens.back().form += piece.text;
      context.token = hash_step(context.token, piece.spelling);
      context.token_shape = hash_step(context.token_shape, piece.shape);
    }
    tokens.back().space_after = true;
    context.before = pieces.back();
    pieces = std::move(following);
  }
  return tokens;
}

}  // namespace inkling::text
