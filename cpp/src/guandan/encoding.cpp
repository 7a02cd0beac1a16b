#include "shangyou/guandan/encoding.hpp"

template class shangyou::BatchEnv<shangyou::guandan::Encoding>;
template struct shangyou::ArrayChooser<shangyou::guandan::Encoding>;

namespace shangyou::guandan {

Encoding::Encoding(const Rules& rules, bool openings)
    : rules_(rules), readings_(1), indexes_(climbing::kPatterns << 8) {
  if (openings) opening.emplace();
  const auto add = [&](const Reading& reading) {
    if (indexes_[reading.code()]) return true;
    indexes_[reading.code()] = static_cast<std::uint8_t>(readings_.size());
    readings_.push_back(reading);
    return true;
  };
  // A second level gives the longest bombs of aces, which need wild cards of another rank.
  for (const int level : {kAce, 0}) Plays(kDeck, level).each_played_reading(add);
}

auto Encoding::completions(const PublicState& table, Cards hand, const PartialMove& chosen)
    -> Completions {
  Completions found;
  table.plays_of(hand).each(chosen, [&](const Move& play) {
    if (play.cards.contains(chosen.cards))
      found = {found.count + 1, play, found.next | (play.cards - chosen.cards).faces()};
    return true;
  });
  return found;
}

std::optional<Move> Encoding::take(const PublicState& table, Cards hand, PartialMove& chosen,
                                   int action) const {
  if (action == kPassAction) return Move();
  if (action > kPassAction)
    chosen = {readings_[action - kPassAction], {}};
  else
    chosen.cards += Cards::of(face_at(action));
  const Completions left = completions(table, hand, chosen);
  if (left.count > 1) return std::nullopt;
  chosen = {};
  return table.named(left.last);
}

std::vector<int> Encoding::actions_of(const View& view, const Move& move) const {
  std::vector actions{action_of(move)};
  for (PartialMove chosen; !take(view, view.hand, chosen, actions.back());)
    actions.push_back(index_of(lowest_bit((move.cards - chosen.cards).faces())));
  return actions;
}

void write_plays(const Plays& plays, std::int8_t* faces, std::int8_t* features) {
  plays.each([&](const Move& play) {
    write_faces(play.cards, std::exchange(faces, faces + kFaces));
    features = std::ranges::copy(Encoding::features_of(play), features).out;
    return true;
  });
}

}  // namespace shangyou::guandan
