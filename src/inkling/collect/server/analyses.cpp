#include "inkling/collect/server/analyses.hpp"

#include <stdexcept>
namespace inkling::collect {
std::string analyse(const std::string&, const std::string&, const std::filesystem::path&, const std::filesystem::path&,
                    Progress&) {
  throw std::runtime_error("TEMP");
}
}  // namespace inkling::collect
