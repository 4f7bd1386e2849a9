#include "inkling/text/syntax/search.hpp"

#include <algorithm>
#include <limits>

#include "inkling/text/syntax/transitions.hpp"

namespace inkling::text {
namespace {

struct BeamCandidate {
  std::int64_t score;
  int state;
  Move move;
};

class Beam {
 public:
  Beam(ParseStates& states, int width, std::int64_t max_lag) : states_(&states), width_(width), max_lag_(max_lag) {}

  int best() const { return live_.front(); }

  /// Makes one move. `score_moves(state)` gives the score of each.
  template <class ScoreMoves>
  void advance(const ScoreMoves& score_moves) {
    candidates_.clear();
    for (const int state : live_) {
      const Weights::Scores scores = score_moves(state);
      for (int move = 0; move < move_count; ++move)
        if (states_->allows(state, static_cast<Move>(move)))
          offer({(*states_)[state].score + scores[move], state, static_cast<Move>(move)});
    }
    live_.clear();
    for (const BeamCandidate& candidate : candidates_)
      if (candidates_.front().score - candidate.score <= max_lag_)
        live_.push_back(states_->apply(candidate.state, candidate.move, candidate.score));
  }

 private:
  void offer(const BeamCandidate& candidate) {
    candidates_.insert(std::ranges::upper_bound(candidates_, candidate.score, std::greater(), &BeamCandidate::score),
                       candidate);
    if (std::ssize(candidates_) > width_) candidates_.pop_back();
  }

  ParseStates* states_;
  int width_;
  std::int64_t max_lag_;
  std::vector<int> live_ = {0};
  std::vector<BeamCandidate> candidates_;
};

bool attaches_rightly(const ParseStates& states, int state, Move move, const Tree& answer) {
  return states.allows(state, move) && answer.heads[states[state].top.word - 1] == states.head_by(state, move) - 1;
}

Move right_move(const ParseStates& states, int state, const Tree& answer) {
  const Subtree& top = states[state].top;
  if (top.word == 0 || top.left.count + top.right.count < std::ssize(answer.children[top.word - 1])) return Move::shift;
  for (const Move move : {Move::attach_to_next, Move::attach_to_previous})
    if (attaches_rightly(states, state, move, answer)) return move;
  return Move::shift;
}

/// Rewards the moves that led to `right` and penalises those that led to `wrong`, from where they parted.
void update_paths(const ParseStates& states, int right, int wrong, Perceptron& perceptron) {
  std::vector<std::pair<ParseState, ParseState>> steps;
  for (; right != 0; right = states[right].previous, wrong = states[wrong].previous)
    steps.emplace_back(states[right], states[wrong]);
  while (!steps.empty() && steps.back().first.move == steps.back().second.move) steps.pop_back();
  for (const auto& [good, bad] : steps) {
    perceptron.update(states.features(good.previous), static_cast<int>(good.move), 1);
    perceptron.update(states.features(bad.previous), static_cast<int>(bad.move), -1);
  }
}

bool spans_only_descendants(std::span<const int> heads, int word) {
  const int head = heads[word];
  for (int between = std::min(word, head) + 1; between < std::max(word, head); ++between) {
    int above = between;
    while (above >= 0 && above != head) above = heads[above];
    if (above != head) return false;
  }
  return true;
}

}  // namespace

Tree find_tree(std::span<const Word> words, const Weights& weights, int beam_width) {
  // A path this far behind the best hardly ever wins, and dropping it saves much of the work.
  constexpr int max_lag = 400;
  ParseStates states(words);
  Beam beam(states, beam_width, max_lag);
  for (int i = 0; i < states.total_moves(); ++i)
    beam.advance([&](int state) { return weights.score(states.features(state)); });
  return states.tree_at(beam.best());
}

void learn_tree(std::span<const Word> words, const Tree& answer, Perceptron& perceptron, int beam_width) {
  ParseStates states(words);
  Beam beam(states, beam_width, std::numeric_limits<std::int64_t>::max());
  const auto score_with_margin = [&](int state) {
    Weights::Scores scores = perceptron.score(states.features(state));
    for (const Move move : {Move::attach_to_next, Move::attach_to_previous})
      if (!attaches_rightly(states, state, move, answer)) scores[static_cast<int>(move)] += perceptron.options().margin;
    return scores;
  };
  int right = 0;
  std::pair<int, int> worst = {0, 0};
  for (int i = 0; i < states.total_moves(); ++i) {
    beam.advance(score_with_margin);
    const Move move = right_move(states, right, answer);
    right = states.apply(right, move,
                         states[right].score + perceptron.score(states.features(right))[static_cast<int>(move)]);
    if (states[beam.best()].score - states[right].score >= states[worst.second].score - states[worst.first].score)
      worst = {right, beam.best()};
  }
  update_paths(states, worst.first, worst.second, perceptron);
}

Tree without_crossings(const Tree& tree) {
  std::vector<int> heads = tree.heads;
  for (bool lifted = true; lifted;) {
    lifted = false;
    for (int word = 0; word < std::ssize(heads); ++word) {
      if (heads[word] < 0 || spans_only_descendants(heads, word)) continue;
      heads[word] = heads[heads[word]];
      lifted = true;
    }
  }
  return Tree(std::move(heads));
}

}  // namespace inkling::text
