#pragma once

#include <atomic>
#include <string>

#include "inkling/base/progress.hpp"
#include "inkling/collect/recorder/desktop.hpp"
#include "inkling/collect/recorder/spool.hpp"

namespace inkling::collect {

/// Records until `stop` is set, the indicator is closed or the recorder is removed. Each change between recording and
/// paused begins a stage of `progress`. The first start needs the server, which confirms the consent; later ones do
/// not. No consent, or one that is withdrawn while it runs, is a DataError.
void record(Desktop& desktop, const Spool& spool, const std::string& link, const std::atomic<bool>& stop,
            Progress& progress);

}  // namespace inkling::collect
