#pragma once

#include <string>

#include "inkling/collect/store/sql.hpp"

namespace inkling::collect {

struct LabelSheet {
  std::string csv;
  bool dated = false;
};

/// A row for each person, or for each of their visits. Those who never consented, or want erasure, are left out.
LabelSheet label_sheet(Sql& sql);

}  // namespace inkling::collect
