#pragma once

#include <array>
#include <vector>

#include "shangyou/guandan/bots/hand_features.hpp"
#include "shangyou/guandan/hidden/sampler.hpp"
#include "shangyou/net/network.hpp"

namespace shangyou::guandan {

// What the belief sees of each hidden hand; see ViewEvidence and HandEvidence.
class Evidence {
 public:
  using View = guandan::View;
  using State = guandan::State;
  using Sampler = guandan::Sampler;
  using Cards = shangyou::Cards;

  static const net::Dimensions kDimensions;
  static constexpr int kCandidates = 6;

  Evidence(const View& view, const Sampler& sampler);

  static float sharpness() { return 2; }
  bool is_telling(int holder) const { return holder != view_.seat; }
  Cards cards_of_kind(int kind, int copies) const {
    return Cards::of(face_of_kind(kind, view_.level), copies);
  }

  void describe_holder(int holder, net::Input& input) const;
  void describe_kind(int holder, int kind, net::ChangedRows& rows) const;
  void describe_dealt(int holder, int kind, Cards dealt, net::ChangedRows& rows) const;
  void describe_hand(int holder, const State& world, net::Input& input) const;

 private:
  // A lead, an answer, or a pass on an opponent's play.
  struct Choice {
    Reading top, move;
    int held;    // cards, before it
    int threat;  // from 0 to 2: how nearly out the maker of `top` was
    int age;     // the seat's plays since
  };
  struct Seat {
    std::vector<Choice> choices;  // the latest first
    Cards played, known;
    int plays = 0, bombs = 0;
  };

  void note(const Turns& turns, const Move& move, Sizes& sizes);
  void describe_choice(const Choice& choice, int rank, net::ChangedRows& rows) const;
  void describe_neighbours(const Seat& seat, Faces face, net::ChangedRows& rows) const;
  void describe_chains(Cards held, Faces face, int room, int band, net::ChangedRows& rows) const;

  View view_;
  Cards hidden_;
  features::Opposition unplayed_;  // against which a whole hand is measured
  std::array<Seat, kPlayers> seats_;
  int recalled_ = 0;  // 0 with no history, 1 with a part of it and 2 with all
};

}  // namespace shangyou::guandan
