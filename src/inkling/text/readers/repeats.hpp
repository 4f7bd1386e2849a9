#pragma once

#include <vector>

#include "inkling/dataset/modality.hpp"
#include "inkling/text/transcript.hpp"

namespace inkling::text {

/// Takes out of timed turns the words that a recogniser or captioner wrote more often than they were said. Only their
/// times tell them from a person's own repetition, which stays.
void drop_machine_repeats(std::vector<Turn>& turns, Quality& quality);

}  // namespace inkling::text
