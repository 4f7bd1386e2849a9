#pragma once

#include "inkling/learn/synthesis/encoding.hpp"

namespace inkling {

/// The squared distance between the two batches' mean products of every pair of standard scores, marks and conditions,
/// which hold their means and correlations. Sets the distance's gradient by `fake`.
float moment_loss(const ModeEncoding& encoding, const Examples& real, const Examples& fake, Examples& by_fake);

}  // namespace inkling
