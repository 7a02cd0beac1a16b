#pragma once

#include <array>
#include <vector>

#include "shangyou/climbing/hidden/sampler.hpp"
#include "shangyou/net/network.hpp"

namespace shangyou::climbing {

// What the belief sees of each hidden hand; see ViewEvidence. A kind is a rank.
class Evidence {
 public:
  using View = climbing::View;
  using State = climbing::State;
  using Sampler = climbing::Sampler;
  using Cards = Hand;

  static const net::Dimensions kDimensions;

  Evidence(const View& view, const Sampler& sampler);

  bool is_telling(int holder) const { return holder != view_.seat; }
  static Hand cards_of_kind(int rank, int copies) { return only(rank) * copies; }

  void describe_holder(int holder, net::Input& input) const;
  void describe_kind(int holder, int rank, net::ChangedRows& rows) const;
  void describe_dealt(int holder, int rank, Hand dealt, net::ChangedRows& rows) const;

 protected:
  View view_;
  int recalled_ = 0;  // 0 with no history, 1 with a part of it and 2 with all

 private:
  // A lead, an answer or a pass.
  struct Choice {
    Move top, move;
    bool on_ally;
    int held;    // cards, before it
    int threat;  // from 0 to 3: how nearly out the maker of `top` was, or at a lead any opponent
    int age;     // the seat's plays since
  };
  struct Seat {
    std::vector<Choice> choices;  // the latest first
    Hand played = 0, known = 0;
    int lowest_let_through = kRanks;  // of the singles since its last play
  };
  using Sizes = decltype(View::sizes);

  void note(const Turns& turns, const Move& move, Sizes& sizes);
  void note_table(const Turns& turns, Sizes sizes);
  void describe_bids(int holder, net::Input& input) const;
  static void describe_choice(const Choice& choice, int rank, net::ChangedRows& rows);

  Hand hidden_ = 0;
  std::array<Seat, kMostPlayers> seats_;
};

// For the games that have chains; see HandEvidence.
class PatternEvidence : public Evidence {
 public:
  static const net::Dimensions kDimensions;
  static constexpr int kCandidates = 4;

  using Evidence::Evidence;

  float sharpness() const { return view_.rules.has_landlord() ? 0.75f : 1.25f; }
  void describe_hand(int holder, const State& world, net::Input& input) const;
};

}  // namespace shangyou::climbing
