#include "inkling/scales/modality.hpp"

#include <fmt/format.h>

#include "inkling/base/text.hpp"
#include "inkling/scales/scale_table.hpp"
#include "inkling/stats/summary.hpp"

namespace inkling {
namespace {

Measurer prepare_subdomains(const Source& source) {
  Measurer measurer;
  const ScaleBook book = load_scales(source.options["scales"], source.folder);
  for (const Subdomain& subdomain : book.subdomains) {
    std::vector<std::string> items;
    items.reserve(subdomain.items.size());
    for (const ScaleItem& item : subdomain.items) items.push_back(item.name);
    measurer.features.push_back({subdomain.name, "0 to 1",
                                 fmt::format("Mean impairment on {}, as far as the study has them", list_of(items)),
                                 "Holmes et al. 2022"});
  }
  measurer.measure = [count = measurer.features.size()](std::span<const Recording> recordings) {
    Measures measures;
    for (std::size_t i = 0; i < count; ++i) {
      std::vector<double> values;
      for (const Recording& recording : recordings) values.push_back(recording.as<ScaleRecord>().subdomains.at(i));
      measures.values.push_back(mean(values));
    }
    return measures;
  };
  return measurer;
}

}  // namespace

const Modality& scales_modality() {
  static const Modality modality{
      .kind = "scales",
      .unit = "assessment",
      .options = {{"id", "The column of participants' ids."},
                  {"missing", "Codes for no value, such as [99, 999]."},
                  {"worksheet", "The worksheet of a workbook."}},
      .formats = {scale_table_format()},
      .sets = {{"subdomains", "Impairment in nine cognitive subdomains, from the items of clinical scales",
                prepare_subdomains}},
      .diagnostic = true,
  };
  return modality;
}

}  // namespace inkling
