#include "shangyou/core/cards.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "shangyou/core/card_readings.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou {
namespace {

using card_text::Letters;
using card_text::Reading;
using card_text::Readings;

constexpr auto kPassWords =
    std::to_array<std::string_view>({"pass", "p", "过", "过牌", "不要", "不出", "要不起", "不亮"});

std::string spelt(const std::vector<Card>& cards, Suits suits) {
  std::string text;
  for (const Card card : cards) {
    if (!text.empty() && suits == Suits::kNeeded) text += ' ';
    text += card.rank;
    if (card.suit && suits == Suits::kNeeded) text += card.suit;
  }
  return text;
}

// Are there too many cards of a rank for them to share one suit, as in 333D?
bool overfills_a_suit(const std::vector<Card>& cards, int decks) {
  return std::ranges::any_of(
      cards, [&](Card card) { return std::ranges::count(cards, card.rank, &Card::rank) > decks; });
}

bool has_hj_as_jack(const Reading& reading) {
  return reading.letters == Letters::kBefore && std::ranges::any_of(reading.cards, [](Card card) {
           return card.rank == 'J' && card.suit == 'H';
         });
}

}  // namespace

void Notation::note(std::string_view text) {
  if (means_pass(text)) return;
  note(Readings(text, suits_, decks_, [&](std::string& folded) {
    initials_.note(folded);
    JokerInitials::presume(folded);
  }));
}

void Notation::note(const Readings& readings) {
  const auto& [tokens, lettered, plain, fault] = readings;
  has_x_ |= tokens.has_joker('X');
  has_lj_ |= tokens.has_joker('L');
  has_r_ |= std::ranges::count(tokens.items, 'R', &card_text::Token::value) > 0;
  if (lettered && plain) {
    if (const auto bare = std::ranges::find_if(plain->cards, card_text::is_bare);
        bare != plain->cards.end())
      doubtful_ranks_ |= std::uint64_t{1} << kRankLetters.find(bare->rank);
  } else if (lettered || plain) {
    const Reading& only = lettered ? *lettered : *plain;
    has_suit_ |= std::ranges::any_of(only.cards, card_text::has_suit);
    has_letter_first_ |= only.lettered && only.letters == Letters::kBefore;
    has_bare_rank_ |= only.has_bare_rank();
  }
}

std::vector<Card> Notation::read(std::string_view text, int seats, const Fits& fits) const {
  Notation whole = *this;
  Readings readings(text, suits_, decks_, [&](std::string& folded) {
    whole.initials_.note(folded);
    whole.initials_.spell_out(folded);
  });
  auto& [tokens, lettered, plain, fault] = readings;
  tokens.refuse_stray_digit(seats);
  if (!lettered && !plain) tokens.fail(fault->at, fault->why);
  whole.note(readings);
  if (whole.initials_.settled()) whole.has_lj_ = false;  // its partner is BJ, so not D or HJ
  if (whole.has_lj_ && lettered && has_hj_as_jack(*lettered)) {
    if (!plain)
      tokens.fail(tokens.first_letter(),
                  card_text::ambiguous_card(
                      "beside LJ, HJ could mean the big joker (write R) or the jack of "
                      "hearts (write ♥J)",
                      "HJ", {"R", "♥J"}));
    lettered.reset();
  }
  if (lettered && plain) return whole.choose(readings, fits).cards;
  Reading& only = lettered ? *lettered : *plain;
  if (only.joined_at && !whole.confirms_joker(only, fits)) {
    if (only.has_bare_rank()) tokens.fail(fault->at, fault->why);
    tokens.fail(only.joined_at,
                Reason("ambiguous_letter",
                       "this letter could be a suit (give it a rank) or a joker (write B or R)"));
  }
  return std::move(only.cards);
}

// For a joker that could also be the suit of all the cards before it, as in 22D.
bool Notation::confirms_joker(const Reading& reading, const Fits& fits) const {
  if (has_suit_) return false;
  return has_x_ || has_lj_ ||
         (fits && overfills_a_suit(reading.cards, decks_) && fits(reading.cards));
}

const Reading& Notation::choose(const Readings& readings, const Fits& fits) const {
  const Reading &suited = *readings.lettered, &joker = *readings.plain;
  const bool about_d = joker.has_bare_rank();  // and not HJ or SJ
  if (has_suit_) return about_d || has_letter_first_ ? suited : joker;
  // Ranks without suits do not settle 3D, since a position's texts may come from several sources.
  if (has_bare_rank_ && (suited.letters == Letters::kBefore || has_x_ || has_lj_)) return joker;
  if (about_d && (has_r_ || std::popcount(doubtful_ranks_) > decks_)) return suited;
  if (fits && !fits(joker.cards)) return suited;
  if (fits && !fits(suited.cards)) return joker;
  const std::string with_suits = spelt(suited.cards, suits_),
                    with_joker = spelt(joker.cards, suits_);
  const std::string words =
      concat(about_d ? "D could mean diamonds" : "HJ and SJ could each mean a jack with its suit",
             " (write ", with_suits, ") or ", about_d ? "the big joker" : "a joker", " (write ",
             with_joker, ')');
  readings.tokens.fail(
      readings.tokens.first_letter(),
      card_text::ambiguous_card(words, readings.tokens.raw, {with_suits, with_joker}));
}

std::vector<Card> parse_cards(std::string_view text, Suits suits) {
  return Notation(suits, suits == Suits::kNeeded ? 2 : 1).read(text);
}

bool means_pass(std::string_view text) { return std::ranges::count(kPassWords, fold_name(text)); }

}  // namespace shangyou
