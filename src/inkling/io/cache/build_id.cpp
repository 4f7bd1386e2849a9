#include "inkling/io/cache/build_id.hpp"

#include <algorithm>
#include <span>
#include <string_view>

#include <fmt/format.h>
#include <libxml/parser.h>
#include <unicode/ucal.h>
#include <unicode/uversion.h>
#ifdef __linux__
#include <link.h>
#endif

namespace inkling {
namespace {

#ifdef __linux__
std::string_view id_among_notes(const char* note, const ElfW(Phdr) & segment) {
  const auto padded = [&](std::size_t size) { return (size + segment.p_align - 1) & ~(segment.p_align - 1); };
  for (const char* end = note + segment.p_memsz; note < end;) {
    const auto& header = *reinterpret_cast<const ElfW(Nhdr)*>(note);
    const char* contents = note + padded(sizeof header + header.n_namesz);
    if (header.n_type == NT_GNU_BUILD_ID) return {contents, header.n_descsz};
    note = contents + padded(header.n_descsz);
  }
  return {};
}

/// Of the program or module that holds this code, as it was loaded: the file may have been replaced since.
std::string linkers_id() {
  const auto visit = [](dl_phdr_info* object, std::size_t, void* id) {
    const std::span segments(object->dlpi_phdr, object->dlpi_phnum);
    const std::uintptr_t here = reinterpret_cast<std::uintptr_t>(&linkers_id) - object->dlpi_addr;
    if (std::ranges::none_of(segments, [&](const auto& part) { return here - part.p_vaddr < part.p_memsz; })) return 0;
    for (const auto& segment : segments) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
      const auto* start = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
      if (segment.p_type == PT_NOTE) *static_cast<std::string*>(id) += id_among_notes(start, segment);
    }
    return 1;
  };
  std::string id;
  dl_iterate_phdr(visit, &id);
  return id;
}
#else
std::string linkers_id() { return {}; }
#endif

std::string library_versions() {
  UVersionInfo icu;
  u_getVersion(icu);
  UErrorCode status = U_ZERO_ERROR;
  return fmt::format("{}.{} {} {}", icu[0], icu[1], ucal_getTZDataVersion(&status), xmlParserVersion);
}

}  // namespace

const std::string& build_id() {
  static const std::string id = linkers_id().empty() ? "" : linkers_id() + library_versions();
  return id;
}

}  // namespace inkling
