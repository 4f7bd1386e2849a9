#include "inkling/study/cohort/census.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inkling/base/parallel.hpp"
#include "inkling/base/text.hpp"
#include "inkling/io/hash.hpp"
#include "inkling/study/cohort/amounts.hpp"
#include "inkling/study/cohort/table_measures.hpp"
#include "inkling/study/sheet/near_misses.hpp"
#include "inkling/study/sheet/rule.hpp"
#include "inkling/study/spec/modalities.hpp"

namespace inkling {
namespace {

std::string sheet_digest(const Sheet& sheet) {
  std::string text = fmt::format("{}\n", fmt::join(names_in(sheet.columns), "\t"));
  for (const SheetRow& row : sheet.rows) {
    text += row.participant;
    for (const SheetCell& cell : row.cells)
      text += '\t' + (is_missing(cell.number) ? cell.text : fmt::format("{}", cell.number));
    text += '\n';
  }
  return hash_of(text);
}

/// The requested sets whose kind of data the study has. Where none is requested, each kind's first.
std::vector<std::string> sets_to_measure(const Study& study, const Request& request) {
  const std::vector<std::string> kinds = kinds_in(study);
  std::vector<std::string> sets;
  for (const std::string& set : request.sets) {
    if (std::ranges::count(kinds, kind_of_set(set)) > 0 && std::ranges::count(sets, set) == 0) sets.push_back(set);
  }
  if (request.sets.empty()) {
    for (const std::string& kind : kinds) {
      const Modality* modality = find_modality(kind);
      if (modality && modality->diagnostic && kinds.size() > 1) continue;
      sets.push_back(modality ? modality->sets.front().name : kind);
    }
  }
  if (sets.empty()) {
    std::set<std::string> needed;
    for (const std::string& set : request.sets) needed.insert(kind_of_set(set));
    throw DataError(fmt::format(
        "these are {} data, but measuring {} needs {} data. `inkling list features` shows each kind's sets.",
        list_of(kinds), list_of(request.sets), fmt::join(needed, " or ")));
  }
  return sets;
}

/// Of the person's dated data, or of their dated visits, by whose names the data may go.
std::chrono::days span_of(const PersonHoldings& person, const Sheet& sheet) {
  std::chrono::days longest{0};
  const std::span<const SheetRow> visits = sheet.rows_of(person.participant);
  for (const SheetRow& visit : visits) {
    if (visit.day) longest = std::max(longest, *visit.day - *visits.front().day);
  }
  for (const auto& [kind, days] : person.days) longest = std::max(longest, *days.rbegin() - *days.begin());
  return longest;
}

class CensusTaker {
 public:
  CensusTaker(const Study& study, const Request& request, const Purpose& purpose, Progress& progress)
      : study_(study),
        request_(request),
        purpose_(purpose),
        progress_(progress),
        rule_({purpose.labelled || purpose.by_rule ? study.spec.include : Stated(), study.spec.narrowing}, study.sheet,
              study.spec.participants.ignore_leading_zeros) {
    if (purpose.labelled)
      choice_.emplace(study.sheet, study.spec.outcome, outcome_.emplace(study.sheet, study.spec.outcome));
    plan_ = plan_rows();
    const std::vector<std::string> names = sets_to_measure(study, request);
    for (const std::string& name : names) measured_kinds_.insert(kind_of_set(name));
    std::set<std::string> kinds = rule_.kinds();
    kinds.insert(measured_kinds_.begin(), measured_kinds_.end());
    reader_.emplace(study, kinds, progress);
    for (const std::string& name : names) prepare(name);
    with_data_ = reader_->participants();
  }

  std::vector<PersonResult> measure(const std::vector<std::string>& ids) {
    const ResultsByPerson known = purpose_.elsewhere ? purpose_.elsewhere(reader_->files()) : ResultsByPerson();
    progress_.begin(purpose_.survey ? "Reading" : "Measuring", ids.size());
    return parallel_map(ids.size(), [&](std::size_t i) {
      PersonResult result = known.contains(ids[i]) ? known.at(ids[i]) : person(ids[i]);
      progress_.advance(1);
      return result;
    });
  }

  /// Nothing where the study needs other selections than the request's. Those are then in `settled`.
  std::optional<Census> run(Request& settled, std::vector<std::string>& substitutes) && {
    const std::vector<std::string> listed = study_.sheet.participants();
    std::set<std::string> everyone = with_data_;
    everyone.insert(listed.begin(), listed.end());
    const std::vector<std::string> ids(everyone.begin(), everyone.end());
    std::vector<PersonResult> results = measure(ids);
    if (purpose_.labelled && !settle_selections(results, settled, substitutes)) return std::nullopt;

    Census census{.near_misses = near_misses({listed.begin(), listed.end()}, with_data_)};
    ReadTotals read = reader_->shared_totals();
    std::size_t count = 0;
    for (const PersonResult& result : results) count += result.rows.size();
    std::vector<MeasuredRow> rows;
    rows.reserve(count);
    for (PersonResult& result : results) {
      read.add(result.read);
      std::ranges::move(std::exchange(result.rows, {}), std::back_inserter(rows));
      if (result.exclusion) census.cohort.exclusions.push_back(*result.exclusion);
      census.cohort.followed_long +=
          !result.exclusion && span_of(result.holdings, study_.sheet) >= long_follow_up ? 1 : 0;
      census.people.push_back(std::move(result.holdings));
    }
    for (const MeasuredRow& row : rows) census.visits.push_back(row.at);
    census.cohort.table = tabulate(rows, sets_, plan_.unit, holdings_of(read));
    census.cohort.input_hash = input_hash(std::move(read.digests));
    for (const Holdings& held : census.cohort.table.holdings) {
      for (const std::string& warning : held.quality.warnings) progress_.note(warning);
    }
    add_variables(study_, rows, census.cohort, progress_);
    return census;
  }

 private:
  /// True where what was measured still holds.
  static bool settle_selections(std::vector<PersonResult>& results, Request& request,
                                std::vector<std::string>& substitutes) {
    bool holds = true;
    for (auto& [kind, selection] : request.selections) {
      std::vector<Inventory> people;
      people.reserve(results.size());
      for (PersonResult& result : results) people.push_back(std::move(result.inventories[kind]));
      Settled settled = settle(selection, kind, std::move(people));
      selection = std::move(settled.selection);
      holds &= !settled.differs;
      for (std::string& sentence : settled.substitutes) {
        if (std::ranges::count(substitutes, sentence) == 0) substitutes.push_back(std::move(sentence));
      }
    }
    return holds;
  }

  /// `otherwise` comes to say why a kind of data was lost.
  void select(RecordingsByKind& recordings, PersonResult& result, Exclusion& otherwise) {
    for (const auto& [kind, selection] : request_.selections) {
      const auto own = recordings.find(kind);
      if (own == recordings.end()) continue;
      rename_tasks(own->second, selection, study_.spec.tasks);
      result.inventories[kind] = inventory_of(own->second);
      const std::string reason =
          select_recordings(own->second, kind, selection, !purpose_.labelled, result.read.by_kind[kind].quality);
      if (!reason.empty()) otherwise.reason = reason;
      const Inventory& sorts = result.inventories[kind];
      const bool mixed = !sorts.empty() && sorts.begin()->first.medium != sorts.rbegin()->first.medium;
      if (mixed && purpose_.labelled && selection.apart && selection.tasks.empty() && selection.devices.empty())
        must_repeat_ = true;
    }
  }

  /// A model would learn the language, and not the person.
  static void drop_other_languages(RecordingsByKind& recordings, PersonResult& result, Exclusion& otherwise) {
    for (auto& [kind, own] : recordings) {
      const auto dropped =
          std::erase_if(own, [](const Recording& one) { return one.notes.contains(in_another_language); });
      result.read.by_kind[kind].quality.drop("recording in another language", dropped);
      if (dropped > 0) otherwise.reason = "only texts in another language";
    }
  }

  RowPlan plan_rows() const {
    RowPlan plan{.unit = request_.unit};
    if (study_.sheet.holds_measures) {
      const bool by_date = !outcome_ && (plan.unit == RowUnit::day || plan.unit == RowUnit::week);
      if (by_date && !study_.sheet.has_dates) throw DataError(study_.sheet.date_fault);
      const bool repeats = study_.sheet.participants().size() < study_.sheet.rows.size();
      if (!by_date) plan.unit = repeats ? RowUnit::recording : RowUnit::participant;
      return plan;
    }
    plan.needs_visits = outcome_ && (outcome_->varies() || choice_->named());
    if (plan.needs_visits && !choice_->named() && plan.unit == RowUnit::participant) plan.unit = RowUnit::visit;
    const bool stated = outcome_ && study_.spec.window_days;
    if (plan.needs_visits || plan.unit == RowUnit::visit || stated) plan.window_days = study_.spec.window();
    return plan;
  }

  void prepare(const std::string& name) {
    const std::string kind = kind_of_set(name);
    if (kind == table_kind) {
      TableMeasures measures = table_measures(study_, progress_);
      for (auto& [id, lines] : measures.lines) reader_->hold(id, kind, std::move(lines));
      sets_.push_back({name, kind, false, std::move(measures.measurer)});
    } else if (!purpose_.survey) {
      const Modality& modality = *find_modality(kind);
      const FeatureSet& set = *std::ranges::find(modality.sets, name, &FeatureSet::name);
      sets_.push_back({name, kind, set.per_task, set.prepare(reader_->source_of(modality))});
      const auto selection = request_.selections.find(kind);
      if (selection != request_.selections.end() && selection->second.media.size() > 1)
        sets_.back().media = selection->second.media;
    }
  }

  /// Leaves the visits that pass the rule; gives the first refusal if none does.
  std::optional<Exclusion> apply_rule(std::vector<UsableVisit>& usable, const Rule::Amounts* amounts) const {
    std::optional<Exclusion> first;
    std::erase_if(usable, [&](const UsableVisit& at) {
      const auto refusal = rule_.refusal(*at.visit, amounts);
      if (!first) first = refusal;
      return refusal.has_value();
    });
    return usable.empty() ? first : std::nullopt;
  }

  /// What can be settled before the person's files are read.
  std::optional<Exclusion> screen(const PersonHoldings& who, std::span<const SheetRow> visits,
                                  std::vector<UsableVisit>& usable) const {
    const std::string& id = who.participant;
    if (choice_) {
      if (!who.in_sheet) return Exclusion{id, "not in the participant sheet"};
      std::string reason;
      usable = choice_->choose(visits, reason);
      if (usable.empty()) return Exclusion{id, reason};
    } else {
      for (const SheetRow& visit : visits) usable.push_back({&visit});
    }
    if (auto refusal = apply_rule(usable, nullptr)) return refusal;
    if (choice_) std::erase_if(usable, [](const UsableVisit& at) { return !at.outcome; });
    if (usable.empty()) return Exclusion{id, choice_->no_outcome()};
    if (!with_data_.contains(id)) return Exclusion{id, no_data()};
    return std::nullopt;
  }

  std::string no_data() const {
    return measured_kinds_.size() == 1 ? fmt::format("no {} data", *measured_kinds_.begin()) : "no data";
  }

  RecordingsByKind read_person(PersonResult& result) {
    RecordingsByKind recordings;
    try {
      recordings = reader_->take(result.holdings.participant, result.read);
    } catch (const DataError& error) {
      if (!result.exclusion) throw;
      progress_.warn(fmt::format("{} (This person is left out in any case.)", error.what()));
    }
    for (const auto& [kind, of_kind] : recordings) {
      result.holdings.amounts[kind] = total_amount(of_kind);
      for (const Recording& recording : of_kind) {
        if (recording.origin.start && recording.amount > 0)
          result.holdings.days[kind].insert(day_of(*recording.origin.start));
      }
    }
    std::erase_if(recordings, [&](const auto& item) { return !measured_kinds_.contains(item.first); });
    return recordings;
  }

  PersonResult person(const std::string& id) {
    std::span<const SheetRow> visits = study_.sheet.rows_of(id);
    PersonResult result{.holdings = {id, !visits.empty()}};
    const SheetRow unlisted{.participant = id, .cells = std::vector<SheetCell>(study_.sheet.columns.size())};
    if (visits.empty()) visits = {&unlisted, 1};

    std::vector<UsableVisit> usable;
    result.exclusion = screen(result.holdings, visits, usable);
    if (result.exclusion && !purpose_.survey) return result;
    RecordingsByKind recordings = read_person(result);
    if (!result.exclusion) result.exclusion = apply_rule(usable, &result.holdings.amounts);
    if (result.exclusion) return result;

    Exclusion otherwise{id, no_data()};
    if (purpose_.labelled) drop_other_languages(recordings, result, otherwise);
    select(recordings, result, otherwise);
    if (must_repeat_) return result;
    AmountLimits limits(request_, plan_.unit);
    RowPlan plan = plan_;
    // Data without a visit may be from one that the rule leaves out.
    plan.needs_visits |= std::ranges::any_of(
        visits, [&](const SheetRow& visit) { return rule_.refusal(visit, &result.holdings.amounts).has_value(); });
    for (DraftRow& row : group_into_rows(std::move(recordings), visits, usable, plan, result.read, otherwise.reason)) {
      limits.apply(row, otherwise, result.read);
      if (row.recordings.empty()) continue;
      if (!result.holdings.in_sheet) row.at = {};
      auto conditions = conditions_of(row);
      result.rows.push_back(measure_row(std::move(row), sets_));
      result.rows.back().conditions = std::move(conditions);
      for (const auto& [kind, reason] : result.rows.back().refusals) {
        if (request_.needs_every_set) throw DataError(reason);
        result.read.by_kind[kind].quality.warnings.insert(reason + " Until then its cells are empty.");
      }
    }
    if (result.rows.empty()) result.exclusion = otherwise;
    return result;
  }

  std::map<std::string, std::set<std::string>> conditions_of(const DraftRow& row) const {
    std::map<std::string, std::set<std::string>> conditions;
    for (const auto& [kind, recordings] : row.recordings) {
      const Modality* modality = find_modality(kind);
      if (request_.with_conditions && modality && modality->conditions)
        conditions[kind] = modality->conditions(recordings);
    }
    return conditions;
  }

  std::vector<Holdings> holdings_of(ReadTotals& read) const {
    std::vector<Holdings> all;
    for (const std::string& kind : kinds_in(study_)) {
      if (!measured_kinds_.contains(kind)) continue;
      Holdings& held = all.emplace_back(std::move(read.by_kind[kind]));
      held.kind = kind;
      held.unit = unit_of(kind);
      if (kind == table_kind) held.files = measure_tables(study_).size();
    }
    all.front().quality.drop("unrelated file", study_.unrelated.size());
    return all;
  }

  std::string input_hash(std::vector<std::string> digests) const {
    digests.push_back(sheet_digest(study_.sheet));
    for (const Sheet& table : study_.tables) digests.push_back(sheet_digest(table));
    std::ranges::sort(digests);
    return hash_of(fmt::format("{}", fmt::join(digests, "\n")));
  }

  const Study& study_;
  const Request request_;
  Purpose purpose_;
  Progress& progress_;
  Rule rule_;
  std::optional<OutcomeColumns> outcome_;
  std::optional<VisitChoice> choice_;
  RowPlan plan_;
  std::set<std::string> measured_kinds_;
  std::optional<DataReader> reader_;
  std::vector<PreparedSet> sets_;
  std::set<std::string> with_data_;
  /// Someone has media to keep apart, so that measuring waits for a second pass.
  std::atomic<bool> must_repeat_ = false;
};

}  // namespace

Census take_census(const Study& study, const Request& request, const Purpose& purpose, Progress& progress) {
  Request settled = request;
  std::vector<std::string> substitutes;
  // Only reading everyone shows what a study has. A settled request stays as it is, so this runs twice at most.
  std::optional<Census> census;
  while (!census) census = CensusTaker(study, settled, purpose, progress).run(settled, substitutes);
  census->cohort.selections = std::move(settled.selections);
  census->cohort.substitutes = std::move(substitutes);
  return std::move(*census);
}

std::vector<PersonResult> measure_people(const Study& study, const Request& request,
                                         const std::vector<std::string>& ids, Progress& progress) {
  return CensusTaker(study, request, {}, progress).measure(ids);
}

}  // namespace inkling
