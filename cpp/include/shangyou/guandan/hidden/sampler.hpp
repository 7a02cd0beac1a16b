#pragma once

#include "shangyou/guandan/hidden/view.hpp"
#include "shangyou/infer/shuffle.hpp"

namespace shangyou::guandan {

// The kinds of a shuffle are the faces in order, except that the wild one is first. A belief then
// knows which gaps in a hand's chains could be filled.
constexpr Faces face_of_kind(int kind, int level) {
  return kind ? face_at(kind - (kind <= index_of(wild_face(level)))) : wild_face(level);
}
constexpr int kind_of_face(Faces face, int level) {
  return face == wild_face(level) ? 0 : index_of(face) + (face < wild_face(level));
}

// The states that give a view, each as likely as a fair shuffle of the unseen cards makes it.
class Sampler {
 public:
  // Throws PositionError if there are none.
  explicit Sampler(const View& view);

  State draw(Random& random, const Poll& = {}) const { return *build(shuffle_.draw(random)); }

  // Visits each with its chance. False, with none visited, if there are too many.
  bool each_world(std::uint64_t most, const WorldVisit<State>& visit, const Poll& poll = {}) const;

  // Its holders are the seats, and the viewer's takes the undealt cards.
  const Shuffle& shuffle() const { return shuffle_; }
  // Every deal gives one, since passes are free and so prove nothing.
  std::optional<State> build(const Shuffle::Deal& deal) const;
  // The state must give the view.
  Shuffle::Deal deal_of(const State& state) const;

  // With only the cards that the viewer can place.
  const State& known() const { return known_; }

 private:
  State known_;
  Shuffle shuffle_;
  int seat_;
};

}  // namespace shangyou::guandan
