#pragma once

#include "shangyou/infer/sifted_belief.hpp"
#include "shangyou/net/expert.hpp"

namespace shangyou {

// The networks that a model and its evidence need, with samples of their features. The positions
// come from a seed's deal and random play, which never change between releases.
template <ExpertModel M, ViewEvidence Evidence>
net::Purpose make_purpose(std::string_view name, typename M::State world) {
  constexpr int kMovesBetweenViews = 7;
  net::Purpose purpose{name, {M::kActor, M::kCritic, Evidence::kDimensions}, M::first_rows(), {}};
  auto& samples = purpose.samples;
  decltype(Evidence::View::history) history;
  Random random(0);
  for (int length = 0; !M::is_over(world); ++length) {
    const auto move = world.random_move(random);
    auto actor = M::actor(world);
    net::Input position;
    net::Change change;
    actor.describe(position);
    actor.describe(move, change);
    for (const auto rows : {position.rows(), change.added.rows(), change.removed.rows()})
      samples.actor.add(rows);
    if constexpr (SketchingActor<typename M::Actor>) samples.actor.add(actor.sketcher()(move));

    if (M::is_leaf(world)) {
      net::Sum sum;
      M::describe(world, M::viewpoint(world, world.turn()), sum);
      samples.critic.add(sum.rows());
      for (const net::Change& part : sum.parts()) samples.critic.add(part.added.rows());
    }

    if (length % kMovesBetweenViews == 0) {
      typename Evidence::View view(world, world.turn());
      view.history = history;
      const typename Evidence::Sampler sampler(view);
      const Evidence evidence(view, sampler);
      const Shuffle::Deal deal = sampler.deal_of(world);
      if (const int holder = (view.seat + 1) % view.players(); evidence.is_telling(holder)) {
        net::Input input;
        evidence.describe_holder(holder, input);
        if constexpr (HandEvidence<Evidence>) evidence.describe_hand(holder, world, input);
        samples.belief.add(input.rows());
        typename Evidence::Cards dealt{};
        for (int kind = 0; kind < std::ssize(sampler.shuffle().kinds()); ++kind) {
          net::ChangedRows rows;
          evidence.describe_kind(holder, kind, rows);
          evidence.describe_dealt(holder, kind, dealt, rows);
          samples.belief.add(rows.rows());
          dealt += evidence.cards_of_kind(kind, deal[kind][holder]);
        }
      }
    }
    history = history.then({world, move});
    M::play(world, move);
  }
  return purpose;
}

}  // namespace shangyou
