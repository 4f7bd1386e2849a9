#include "inkling/scales/scales.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "inkling/base/resources.hpp"
#include "inkling/base/text.hpp"
#include "inkling/io/file.hpp"
#include "inkling/io/table.hpp"
#include "inkling/io/toml.hpp"

namespace inkling {
namespace {

/// A maximum, or `{ min = 1, max = 5, higher_is_worse = true }`.
ScaleItem parse_scale_item(const std::string& name, const Settings& range, bool higher_is_worse) {
  ScaleItem item{.name = column_key(name), .higher_is_worse = higher_is_worse};
  if (range.json().is_object()) {
    range.allow_only({"min", "max", "higher_is_worse"});
    item.min = range["min"].number_or(0, {});
    item.max = range["max"].number({});
    item.higher_is_worse = range["higher_is_worse"].flag_or(higher_is_worse);
  } else {
    item.max = range.number({});
  }
  if (item.max <= item.min) range.fail(fmt::format("the maximum of '{}' must be above its minimum.", name));
  return item;
}

Scale parse_scale(const std::string& id, const Settings& settings) {
  settings.allow_only({"name", "items", "total", "bonus", "higher_is_worse", "bands"});
  const bool higher_is_worse = settings["higher_is_worse"].flag_or(false);
  Scale scale{.id = column_key(id),
              .name = settings["name"].text_or(id),
              .total = ScaleItem{.name = column_key(id) + "_total", .higher_is_worse = higher_is_worse},
              .summed = !settings["total"].present(),
              .bonus = settings["bonus"].number_or(0, {.min = 0})};
  for (const std::string& name : settings["items"].keys()) {
    scale.items.push_back(parse_scale_item(name, settings["items"][name], higher_is_worse));
    scale.total.min += scale.items.back().min;
    scale.total.max += scale.items.back().max;
    if (scale.summed && scale.items.back().higher_is_worse != higher_is_worse) {
      settings["items"][name].fail(
          fmt::format("'{}' runs against its scale, so the items cannot be summed. Give the range of the scale's "
                      "`total`, or reverse the item's scores.",
                      name));
    }
  }
  if (!scale.summed) scale.total = parse_scale_item(scale.total.name, settings["total"], higher_is_worse);
  if (scale.summed && scale.items.empty()) settings.fail(fmt::format("give '{}' its `items`, or its `total`.", id));
  for (const std::string& name : settings["bands"].keys()) {
    scale.bands.push_back({name, settings["bands"][name].number({scale.total.min, scale.total.max})});
  }
  std::ranges::stable_sort(scale.bands, {}, &SeverityBand::lowest);
  if (!scale.bands.empty() && scale.bands[0].lowest != scale.total.min) {
    settings["bands"].fail(
        fmt::format("give each band its lowest score. The first must start at {}.", scale.total.min));
  }
  return scale;
}

void add_scale(ScaleBook& book, const std::string& id, const Settings& settings) {
  Scale scale = parse_scale(id, settings);
  std::erase_if(book.scales, [&](const Scale& other) { return other.id == scale.id; });
  for (const ScaleItem& item : scale.items) {
    if (book.find(item.name) || item.name == scale.total.name) {
      settings["items"].fail(fmt::format("'{}' is already the name of an item or a total. Choose another.", item.name));
    }
  }
  book.scales.push_back(std::move(scale));
}

/// With `lenient`, an item is left out if the study has replaced its scale with one that lacks it.
Subdomain parse_subdomain(const ScaleBook& book, const std::string& name, const Settings& items, bool lenient) {
  if (book.find(name)) items.fail(fmt::format("'{}' is already the name of an item or a total. Choose another.", name));
  Subdomain subdomain{column_key(name)};
  for (const Settings& entry : items.items()) {
    if (const ScaleItem* item = book.find(entry.text())) {
      subdomain.items.push_back(*item);
    } else if (!lenient) {
      std::vector<std::string> known;
      for (const ScaleItem& other : book.all_items()) known.push_back(other.name);
      entry.fail(fmt::format("no scale has an item '{}'. {}", entry.text(), suggest(entry.text(), known)));
    }
  }
  return subdomain;
}

}  // namespace

double ScaleItem::impairment(double score) const { return (higher_is_worse ? score - min : max - score) / (max - min); }

const SeverityBand* Scale::band_of(double total_score) const {
  const SeverityBand* found = nullptr;
  for (const SeverityBand& band : bands) {
    if (total_score >= band.lowest) found = &band;
  }
  return found;
}

const ScaleItem* ScaleBook::find(std::string_view column) const {
  const std::string key = column_key(column);
  for (const Scale& scale : scales) {
    const auto item = std::ranges::find(scale.items, key, &ScaleItem::name);
    if (item != scale.items.end()) return &*item;
    for (const char* suffix : {"_total", "", "_score", "_total_score"}) {
      if (key == scale.id + suffix) return &scale.total;
    }
  }
  return nullptr;
}

const ScaleItem* ScaleBook::find_checked(std::string_view column, const Place& place) const {
  if (const ScaleItem* item = find(column)) return item;
  const std::string key = column_key(column);
  for (const Scale& scale : scales) {
    // A number marks another visit or a finer item, not a slip.
    if (!key.starts_with(scale.id) || key.find_first_of("0123456789", scale.id.size()) != std::string::npos) continue;
    for (const ScaleItem& item : scale.items) {
      if (key.starts_with(item.name + "_") || edit_distance(key, item.name) > 2) continue;
      throw DataError(place, fmt::format("'{}' is nearly '{}', an item of the {}. Correct the column's name, or give "
                                         "it a clearly different one.",
                                         column, item.name, scale.name));
    }
  }
  return nullptr;
}

std::vector<ScaleItem> ScaleBook::all_items() const {
  std::vector<ScaleItem> all;
  for (const Scale& scale : scales) {
    all.insert(all.end(), scale.items.begin(), scale.items.end());
    all.push_back(scale.total);
  }
  return all;
}

ScaleBook load_scales(const Settings& own, const std::filesystem::path& folder) {
  std::vector<Settings> files;
  for (const std::string& name : resource_names("resources/scales", ".toml")) {
    const std::string path = fmt::format("resources/scales/{}.toml", name);
    files.push_back(parse_toml(resource(path), path));
  }
  const std::size_t built_in = files.size();
  if (own.present()) {
    const std::filesystem::path path = folder / own.text();
    if (!std::filesystem::is_regular_file(path)) {
      own.fail(fmt::format("there is no file '{}'. Its path starts from the study file's folder.", own.text()));
    }
    files.push_back(parse_toml(File::on_disk(path).text(), path.string()));
  }

  ScaleBook book;
  for (const Settings& file : files) {
    file.allow_only({"scales", "subdomains"});
    for (const std::string& id : file["scales"].keys()) add_scale(book, id, file["scales"][id]);
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (const std::string& name : files[i]["subdomains"].keys()) {
      Subdomain subdomain = parse_subdomain(book, name, files[i]["subdomains"][name], i < built_in);
      const auto same = std::ranges::find(book.subdomains, subdomain.name, &Subdomain::name);
      (same == book.subdomains.end() ? book.subdomains.emplace_back() : *same) = std::move(subdomain);
    }
  }
  std::erase_if(book.subdomains, [](const Subdomain& subdomain) { return subdomain.items.empty(); });
  return book;
}

bool is_scale_item(std::string_view name) {
  static const ScaleBook book = load_scales();
  return book.find(name) != nullptr;
}

}  // namespace inkling
