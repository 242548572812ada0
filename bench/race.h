#pragma once

#include "problem.h"

// Checks each contestant's output, times it, and prints a CSV row for it. Returns false if one of
// simdact's own outputs is wrong; a peer's wrong output only leaves that peer out, with a note.
bool race(const Problem &problem, const std::vector<Contestant> &contestants,
          const std::vector<float> &real_data, int rounds);

constexpr const char *CSV_HEADER = "suite,problem,contestant,ns,error,profile";
