// How good a world is for a seat, measured in water.
#pragma once

#include "sdk/games/meanmax/rules.h"

namespace botarena::meanmax {

// What things are worth, where a seat's own water is 1. The defaults are the
// solver's.
struct Weights {
  // The rivals' water.
  double leader = 0.6;
  double laggard = 0.3;
  double rage = 0.005;
  // Water at this distance counts half.
  double halving_distance = 1000;
  // A wreck is seldom ours for longer than it takes to harvest this much.
  double useful_water = 4;
  // The best wreck, and each of them as a share of that.
  double wreck = 0.5;
  double each_wreck = 0.25;
  double tanker = 0.2;
  // The turns of its speed by which a vehicle's place is anticipated.
  double anticipation = 0.7;
  // The cost of each unit from the doof to the leading rival's reaper, and from
  // the reaper to its destroyer.
  double chase = 0.00005;
  double escort = 0;
  // How much the rivals' hopes of water count, beside the seat's own.
  double rivals_hopes = 0;
  // The share of its worth that a wreck loses for each turn of oil on it.
  double oil = 0;
};

// What the seat has: its water against its rivals', and a little for its rage.
// A finished match outweighs all else.
double EvaluateScores(const World& world, int seat, const Weights& weights);

// What the seat may hope to get soon, judged by where its looters are.
double EvaluatePosition(const World& world, int seat, const Weights& weights);

}  // namespace botarena::meanmax
