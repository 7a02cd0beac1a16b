#include "shangyou/guandan/bots/twins.hpp"

#include "shangyou/guandan/solver/node.hpp"

namespace shangyou::guandan {

Twins::Twins(Question<Judge>& question, const View& view) {
  std::vector<std::pair<Reading, HandKey>> keys;  // of the candidates that stay
  for (const Alternative<Move>& candidate : std::exchange(question.candidates, {})) {
    const std::pair<Reading, HandKey> key(candidate.move,
                                          {view.hand - candidate.move.cards, view.level});
    if (const auto found = std::ranges::find(keys, key); found == keys.end()) {
      keys.push_back(key);
      question.candidates.push_back(candidate);
    } else if (!question.shortlist) {
      twins_.push_back({question.candidates[found - keys.begin()].move, candidate.move});
    }
  }
}

void Twins::restore(Advice<Move, State>& advice) const {
  for (auto& row : std::exchange(advice.rows, {})) {
    const bool is_alone = !std::ranges::count(twins_, row.move, &Twin::first);
    if (!is_alone && (row.verdict == Verdict::kBest || row.verdict == Verdict::kOnly))
      row.verdict = Verdict::kEqual;
    advice.rows.push_back(row);
    row.ground.reset();  // it would say the same again
    for (const auto& [first, other] : twins_) {
      if (first != row.move) continue;
      advice.rows.push_back(row);
      advice.rows.back().move = other;
    }
  }
}

}  // namespace shangyou::guandan
