#include "inkling/study/cohort/measuring.hpp"

#include <algorithm>
#include <set>

#include "inkling/dataset/unmeasurable.hpp"
#include "inkling/io/csv_writer.hpp"
#include "inkling/io/table.hpp"

namespace inkling {
namespace {

std::string commonest_device(const std::vector<Recording>& recordings) {
  std::map<std::string, double> amounts;
  for (const Recording& recording : recordings) {
    if (!recording.origin.device.empty()) amounts[recording.origin.device] += recording.amount;
  }
  const auto most = std::ranges::max_element(amounts, {}, [](const auto& item) { return item.second; });
  return most == amounts.end() ? "" : most->first;
}

/// "touch", "copy" or "touch.copy".
std::string prefix_of(const Recording& recording, const PreparedSet& set) {
  std::string task = set.per_task ? column_key(recording.origin.task) : "";
  if (set.media.empty()) return task;
  const std::string medium = medium_of(recording);
  return (medium.empty() ? "unstated" : medium) + (task.empty() ? "" : "." + task);
}

std::map<std::string, std::vector<Recording>> split_by_prefix(const std::vector<Recording>& recordings,
                                                              const PreparedSet& set) {
  std::map<std::string, std::vector<Recording>> parts;
  for (const Recording& recording : recordings) parts[prefix_of(recording, set)].push_back(recording);
  return parts;
}

void add_set_columns(const std::vector<MeasuredRow>& rows, const PreparedSet& set, std::size_t index,
                     FeatureTable& table, std::vector<double>& cells) {
  std::set<std::string> tasks;
  for (const MeasuredRow& row : rows) {
    for (const auto& [task, values] : row.values[index]) tasks.insert(task);
  }
  if (tasks.empty()) tasks.insert("");
  for (const std::string& task : tasks) {
    for (std::size_t i = 0; i < set.measurer.features.size(); ++i) {
      Feature feature = set.measurer.features[i];
      if (!task.empty()) feature.name = task + "." + feature.name;
      table.predictors.columns.push_back({feature.name, set.name, set.kind, feature.unit});
      table.features.push_back(std::move(feature));
      for (const MeasuredRow& row : rows) {
        const auto found = row.values[index].find(task);
        const double value = found == row.values[index].end() ? missing : found->second.at(i);
        cells.push_back(std::isfinite(value) ? value : missing);
      }
    }
  }
}

}  // namespace

double total_amount(const std::vector<Recording>& recordings) {
  double total = 0;
  for (const Recording& recording : recordings) total += recording.amount;
  return total;
}

MeasuredRow measure_row(DraftRow row, const std::vector<PreparedSet>& sets) {
  MeasuredRow measured{std::move(row.key), row.at, row.paired};
  for (const auto& [kind, recordings] : row.recordings) {
    measured.amounts[kind] = total_amount(recordings);
    measured.devices[kind] = commonest_device(recordings);
  }
  std::map<std::string, double> tokens;
  Sequences sequences;
  for (const PreparedSet& set : sets) {
    auto& values = measured.values.emplace_back();
    const auto found = row.recordings.find(set.kind);
    if (found == row.recordings.end()) continue;
    const auto measure = [&](const std::string& task, std::span<const Recording> recordings) {
      Measures measures;
      try {
        measures = set.measurer.measure(recordings);
      } catch (const Unmeasurable& refusal) {
        measured.refusals.emplace(set.kind, refusal.what());
        return;
      }
      values[task] = std::move(measures.values);
      // A row has one bag of words and one pool of windows, in which a mix of media would be a measure.
      if (!set.media.empty() && medium_of(recordings.front()) != set.media.front()) return;
      for (const auto& [token, count] : measures.tokens) tokens[token] += count;
      std::ranges::move(measures.sequences.windows, std::back_inserter(sequences.windows));
      std::ranges::copy(measures.sequences.fingerprints, std::back_inserter(sequences.fingerprints));
    };
    if (set.per_task || !set.media.empty()) {
      for (const auto& [task, recordings] : split_by_prefix(found->second, set)) measure(task, recordings);
    } else {
      measure("", found->second);
    }
  }
  if (!tokens.empty()) measured.tokens = std::make_shared<const TokenCounts>(tokens.begin(), tokens.end());
  if (!sequences.windows.empty()) measured.sequences = std::make_shared<const Sequences>(std::move(sequences));
  return measured;
}

FeatureTable tabulate(const std::vector<MeasuredRow>& rows, const std::vector<PreparedSet>& sets, RowUnit unit,
                      std::vector<Holdings> holdings) {
  FeatureTable table{.unit = unit, .holdings = std::move(holdings)};
  Predictors& predictors = table.predictors;
  std::uint32_t person = 0;
  for (const MeasuredRow& row : rows) {
    if (!table.keys.empty() && table.keys.back().participant != row.key.participant) ++person;
    table.keys.push_back(row.key);
    predictors.participants.push_back(Participant{person});
    predictors.tokens.push_back(row.tokens);
    predictors.sequences.push_back(row.sequences);
    for (Holdings& held : table.holdings) {
      const bool has = row.amounts.contains(held.kind);
      held.amounts.push_back(has ? row.amounts.at(held.kind) : 0);
      held.devices.push_back(has ? row.devices.at(held.kind) : "");
      held.conditions.push_back(row.conditions.contains(held.kind) ? row.conditions.at(held.kind)
                                                                   : std::set<std::string>());
    }
  }
  if (std::ranges::count(predictors.tokens, nullptr) == predictors.rows()) predictors.tokens.clear();
  if (std::ranges::count(predictors.sequences, nullptr) == predictors.rows()) predictors.sequences.clear();

  std::vector<double> cells;
  for (std::size_t i = 0; i < sets.size(); ++i) add_set_columns(rows, sets[i], i, table, cells);
  predictors.values.resize(predictors.rows(), std::ssize(predictors.columns));
  std::ranges::copy(cells, predictors.values.data());
  return table;
}

const std::vector<std::string>& unit_names() {
  static const std::vector<std::string> names{"participant", "visit", "recording", "week", "day"};
  return names;
}

std::string_view unit_name(RowUnit unit) { return unit_names().at(static_cast<std::size_t>(unit)); }

RowUnit unit_named(std::string_view name) {
  return static_cast<RowUnit>(std::ranges::find(unit_names(), name) - unit_names().begin());
}

std::string features_csv(const FeatureTable& table) {
  CsvWriter csv;
  const bool has_occasions = table.unit != RowUnit::participant;
  std::set<std::string> names{"participant", std::string(unit_name(table.unit))};
  csv.text("participant");
  if (has_occasions) csv.text(unit_name(table.unit));
  for (const Column& column : table.predictors.columns) {
    csv.text(names.insert(column.name).second ? column.name : column.block + "." + column.name);
  }
  csv.end_row();
  for (Index row = 0; row < table.predictors.rows(); ++row) {
    csv.text(table.keys[row].participant);
    if (has_occasions) csv.text(table.keys[row].occasion);
    for (Index column = 0; column < table.predictors.values.cols(); ++column)
      csv.number(table.predictors.values(row, column));
    csv.end_row();
  }
  return csv.str();
}

}  // namespace inkling
