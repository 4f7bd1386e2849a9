#pragma once

#include <string>
#include <utility>
#include <vector>

#include <archive.h>
#include <archive_entry.h>

#include "inkling/io/file.hpp"

namespace inkling::testing {

using ZipMembers = std::vector<std::pair<std::string, std::string>>;

inline std::string zip_of(const ZipMembers& members, const char* options = "") {
  std::string zip;
  archive* writer = archive_write_new();
  archive_write_set_format_zip(writer);
  archive_write_set_options(writer, options);
  archive_write_set_passphrase(writer, "secret");
  archive_write_set_bytes_per_block(writer, 0);
  const auto append = [](archive*, void* out, const void* bytes, std::size_t size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_open(writer, &zip, nullptr, append, nullptr);
  for (const auto& [name, bytes] : members) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, static_cast<la_int64_t>(bytes.size()));
    archive_write_header(writer, entry);
    archive_write_data(writer, bytes.data(), bytes.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return zip;
}

/// A workbook with one worksheet, from the XML of its rows and of its shared strings.
inline File workbook_of(const std::string& rows, const std::string& strings = "") {
  return File::in_memory("t.xlsx", zip_of({{"xl/workbook.xml", "<workbook><sheet name='A' id='a'/></workbook>"},
                                           {"xl/_rels/workbook.xml.rels",
                                            "<all><one Id='a' Type='/worksheet' Target='1.xml'/>"
                                            "<one Type='/sharedStrings' Target='strings.xml'/></all>"},
                                           {"xl/strings.xml", "<sst>" + strings + "</sst>"},
                                           {"xl/1.xml", "<worksheet>" + rows + "</worksheet>"}}));
}

}  // namespace inkling::testing
