#pragma once

#include "shangyou/climbing/bots/features.hpp"
#include "shangyou/climbing/bots/pattern_features.hpp"
#include "shangyou/climbing/hidden/view.hpp"

// A move of a pattern game at a glance, for the shortlist. Nothing here cuts the hand that the move
// leaves, which is the slow part of a full description.

namespace shangyou::climbing {

namespace features {

struct SketchLayout : net::Layout {
  // A lead of each kind, an answer of each, and the pass.
  static constexpr int kUses = 2 * PatternFeatures::kKinds + 1;

  Feature<2, kForms, kRanks> leads_form_rank{rows};
  Feature<kUses, 4, 3, 3> held_loose_below{rows};
  Feature<kUses, 3, 3, 3> answers_retakes_above{rows};
  Feature<kUses, 5, 3> kicker_split{rows};
  Feature<kUses, 4, 3, 2> gain_plays_breaks{rows};
  Feature<kUses, 3, 4, 2> role_danger_helps{rows};
};
inline constexpr SketchLayout kSketch;

}  // namespace features

class Sketcher {
 public:
  // `hands` is set against the unseen cards, `hand` is the viewer's, and `fewest` is the number of
  // cards in the smallest opposing hand.
  Sketcher(const View& view, const PatternFeatures& hands, const PatternFeatures::Cut& hand,
           int fewest, int offset)
      : view_(view),
        hands_(hands),
        hand_(hand),
        fewest_(fewest),
        offset_(offset),
        role_(features::role_of(view, view.seat)) {
    const int next = next_seat(view.turns.live, view.seat);
    next_ally_holds_ = view.rules.same_side(next, view.seat) ? view.sizes[next] : 0;
    tops_ally_ = !view.turns.leading() && view.rules.same_side(view.turns.by, view.seat);
    for (int index = 0; index < hand.parts.chain_count(); ++index) {
      const auto [width, length, rank] = hand.parts.chain(index);
      chains_[index] = run(only(rank), length) * width;
    }
  }

  net::Sketch operator()(const Move& move) const {
    using features::kSketch;
    const bool leads = view_.turns.leading(), passes = move.is_pass();
    const Move& play = passes ? view_.turns.top : move;
    const int kind = PatternFeatures::kind_of(play), cards = size(play.cards);
    const int use = passes ? kSketch.kUses - 1 : 2 * kind + leads;
    const Hand loose = hand_.parts.loose(), rest = hand_.cards - move.cards;

    const int width = kBodyWidth[play.pattern], held = count(hand_.cards, play.rank);
    const Ranks alike = at_least(loose, width) & ~at_least(loose, width + 1);
    const int loose_share = (count(loose, play.rank) > 0) + (count(loose, play.rank) == held);
    const Ranks used = ranks_in(move.cards), kickers = move.kicker_ranks();
    const Ranks cheaper = ranks_in(loose) & ~at_least(loose, 3) & ~used & up_to_highest(kickers);
    const auto [plays, chains] = plays_in(rest);
    const int danger = fewest_ <= cards ? 0 : 1 + (fewest_ > 2) + (fewest_ > 6);

    net::Sketch rows = {
        kSketch.leads_form_rank(leads, PatternFeatures::form_of(move), play.rank),
        kSketch.held_loose_below(use, held - 1, loose_share,
                                 popcount(alike & (only(play.rank) - 1))),
        kSketch.answers_retakes_above(use, hands_.count_answers(play), hands_.retakes(rest, play),
                                      popcount(alike & above(play.rank))),
        kSketch.kicker_split(use, (kickers != 0) + popcount(cheaper),
                             popcount(used & ranks_in(rest))),
        kSketch.gain_plays_breaks(use, plays - hand_.parts.plays() + 1, plays - 1,
                                  chains < hand_.parts.chain_count()),
        kSketch.role_danger_helps(use, role_, danger,
                                  leads ? next_ally_holds_ == cards : tops_ally_)};
    for (net::Row& row : rows) row += offset_;
    return rows;
  }

 private:
  // About how many plays the rest of the hand needs if it makes no new chain, and its chains.
  std::pair<int, int> plays_in(Hand rest) const {
    int chains = 0;
    for (const Hand chain : std::span(chains_).first(hand_.parts.chain_count())) {
      const bool whole = !without(chain, rest);
      rest -= whole * chain;
      chains += whole;
    }
    const int trios = popcount(at_least(rest, 3));
    return {chains + std::max(trios, popcount(ranks_in(rest)) - trios), chains};
  }

  const View& view_;
  const PatternFeatures& hands_;
  const PatternFeatures::Cut& hand_;
  int fewest_, offset_, role_, next_ally_holds_;
  bool tops_ally_;
  std::array<Hand, Decomposition::kMostChains> chains_;
};

}  // namespace shangyou::climbing
