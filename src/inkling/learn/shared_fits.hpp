#pragma once

#include <functional>
#include <string>

#include "inkling/learn/step.hpp"

namespace inkling {

using HandOver = std::function<Step::Handover(const Dataset&, Random)>;

/// For a costly step that several models start with. Living steps of one `identity`, which must tell all of their
/// settings, fit the same rows with the same random stream only once. So it changes no result.
HandOver sharing_fits(const std::string& identity, HandOver hand_over);

}  // namespace inkling
