#pragma once

#include "inkling/dataset/modality.hpp"

namespace inkling {

/// As `format.read`, but a large file's logs come from the cache if it was read before with these settings.
std::vector<Recording> read_through_cache(const Format& format, const File& file, const Source& source,
                                          Quality& quality);

/// For a format whose reader gives `WearLog`s, and opens no file but its own.
template <Format (*plain)()>
Format cached() {
  Format format = plain();
  format.read = [](const File& file, const Source& source, Quality& quality) {
    return read_through_cache(plain(), file, source, quality);
  };
  return format;
}

}  // namespace inkling
