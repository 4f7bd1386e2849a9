#ifndef __linux__

#include "inkling/base/error.hpp"
#include "inkling/collect/recorder/desktop.hpp"

namespace inkling::collect {

std::unique_ptr<Desktop> open_desktop() {
  throw DataError(
      "This command cannot record on this system: it records only on Linux with an X11 desktop. The tasks at your link "
      "still work.");
}

}  // namespace inkling::collect

#endif
