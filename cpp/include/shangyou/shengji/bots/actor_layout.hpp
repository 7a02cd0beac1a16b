#pragma once

#include "shangyou/shengji/bots/features.hpp"

// The rows of the actor's first layer.

namespace shangyou::shengji::features {

enum Head { kLeads, kSecond, kMiddle, kLast, kBuries, kNames, kHeads };

// What a suit in focus is to the mover: a plain one that is led, trumps, or one to part with.
enum Use { kLedSuit, kTrumpSuit, kSpareSuit, kUses };

// Other seats are the next, a partner, or another opponent.
struct ActorLayout : RoundLayout {
  // The position.
  Feature<kHeads, 3> head_role{rows};
  Feature<4, 2> dealer_recalls{rows};
  Feature<3> seat_lacks_trump_pairs{rows};
  Feature<3, 12> seat_trumps{rows};
  Feature<12, 10> trumps_held_unseen{rows};
  Feature<7> kitty_points{rows};
  Feature<2, 4, 3, 3> led_form_threat_help{rows};
  Feature<2, 8, 2> ours_beaters_ruffed{rows};
  Feature<2, 7> ours_points{rows};
  Feature<2, 10, 4> led_unseen_points{rows};
  // Each suit of the hand and its pairs, where the first bin is whether it is trumps; each trump.
  Feature<2, 11, 10> length_unseen{rows};
  Feature<6, 3, 3, 2> length_threat_help_points{rows};
  Feature<2, 4, 4, 4> winners_pairs_points{rows};
  Feature<2, 2, 6> tractor_pairs_above{rows};
  Feature<3, 3, 10> trump_copies_points_above{rows};
  // A suit in focus. Its highest faces still out are each known by the copies held and unseen.
  Feature<kUses, 11, 12> focus_length_unseen{rows};
  Feature<kUses, 6, 6, 6> focus_top_three{rows};
  Feature<kUses, 6, 6> focus_next_two{rows};
  Feature<kUses, 5, 6, 3> focus_points_unseen_covers{rows};
  Feature<kUses, 4, 8> focus_pairs_unseen{rows};
  Feature<kUses, 3, 12> focus_seat_length{rows};
  Feature<kUses, 3, 2, 2, 2> focus_seat_pairless_topless_pointless{rows};
  // What a move leaves of it.
  Feature<kUses, 8, 4> left_length_points{rows};
  Feature<kUses, 4, 3, 6> left_winners_pairs_above{rows};
  // Each face of a move.
  Feature<kUses, 3, 3, 10> spent_points_above{rows};
  Feature<kUses, 4, 4, 5> spent_splits_lower_length{rows};
  // A lead.
  Feature<2, 6, 7> lead_form_beaters{rows};
  Feature<6, 3, 3, 2> lead_form_threat_help_boss{rows};
  Feature<2, 3, 10, 4> lead_size_unseen_points{rows};
  Feature<2, 2, 4, 4> lead_boss_points_winners_left{rows};
  Feature<2, 3, 3> lead_pairless{rows};
  Feature<3, 2, 8, 4> lead_size_boss_rival_partner{rows};
  Feature<2, 7, 6> lead_size_cards_left{rows};
  // A follow, by what it does: nothing for them, nothing for us, takes in suit or ruffs.
  Feature<4, 2, 8, 2> follow_last_beaters_trumps{rows};
  Feature<4, 3, 4, 5> follow_safety_points_stake{rows};
  Feature<4, 3, 3, 2> follow_threat_help_overtakes{rows};
  Feature<4, 3, 2> follow_reaches_target{rows};
  Feature<4, 2, 8, 3> follow_boss_rival_points{rows};
  // A burial.
  Feature<9, 7> to_bury_points{rows};
  // The auction, and a bid or a pass by the suit that it leaves named.
  Feature<3, 3, 2> bidder_dealer_closing{rows};
  Feature<3, 14> dealer_cards_dealt{rows};
  Feature<5, 6> jokers_level_cards{rows};
  Feature<5, 3, 3> bid_copies_bidder_dealer{rows};
  Feature<3, 12, 7> bid_length_dealt{rows};
  Feature<3, 9, 4> bid_lead_over_others_pairs{rows};
  Feature<3, 8, 4> bid_no_trump_tops_aces{rows};
};
inline constexpr ActorLayout kActor;

}  // namespace shangyou::shengji::features
