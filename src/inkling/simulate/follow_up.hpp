#pragma once

#include <vector>

#include "inkling/simulate/simulate.hpp"

namespace inkling {

/// A memory clinic's study at two sites, as REDCap exports it: people with MCI, seen yearly for `years`, of whom some
/// convert to dementia and some drop out. Each visit has a MoCA and a typing task. Of `simulation`, it uses the
/// participants, the effect and the seed.
std::vector<OutputFile> simulate_follow_up(const Simulation& simulation, int years);

}  // namespace inkling
