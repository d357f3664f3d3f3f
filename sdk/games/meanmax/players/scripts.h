// Ways to play without looking ahead. They are bots in their own right, and the
// search's first guesses at its own moves and at its rivals'.
#pragma once

#include "sdk/games/meanmax/rules.h"

namespace botarena::meanmax {

using Script = Commands (*)(const World& world, int seat);

// Everyone waits.
Commands PlayIdly(const World& world, int seat);

// At full throttle, and heedless of their own speed, the reaper drives at the
// nearest wreck, the destroyer at the nearest tanker in the arena and the doof
// at the nearest rival reaper. With nothing to drive at, a looter waits.
Commands PlayGreedily(const World& world, int seat);

// Much the same targets, but each looter allows for its speed, and a reaper
// with no wreck follows its destroyer.
Commands PlaySteadily(const World& world, int seat);

// Of the two other seats, the one with more water.
int LeadingRival(const World& world, int seat);

Command DriveAt(Vec target, int throttle = kMaxThrottle);

}  // namespace botarena::meanmax
