#include <algorithm>
#include <array>
#include <map>

#include "inkling/base/text.hpp"
#include "inkling/io/column_names.hpp"
#include "inkling/io/formats/pages.hpp"
#include "inkling/io/lines.hpp"
#include "inkling/typing/cleaning.hpp"
#include "inkling/typing/formats/formats.hpp"
#include "inkling/typing/formats/key_rows.hpp"
#include "inkling/typing/sentences.hpp"

namespace inkling {
namespace {

struct TableSession {
  LoggedSession logged;
  std::vector<KeyRow> rows;
};

std::string_view label_at(const Table& table, std::size_t row, KeyColumns::Position column) {
  return column ? table.cell(row, *column) : "";
}

/// Sessions in order of first appearance. Their rows may be interleaved.
std::vector<TableSession> group_sessions(const Table& table, const KeyColumns& columns, std::span<const KeyRow> rows,
                                         const Source& source, Quality& quality) {
  const KeyColumns::Position dating = columns.session_start ? columns.session_start : columns.date;
  std::vector<std::optional<Timestamp>> dates(table.rows());
  if (dating) dates = table.timestamps(*dating, source.date_order);
  const auto labelled = [&](const KeyRow& row) { return !label_at(table, row.row, columns.participant).empty(); };
  const bool has_ids = std::ranges::any_of(rows, labelled);

  std::map<std::pair<std::array<std::string_view, 6>, std::optional<LocalTime>>, std::size_t> indices;
  std::vector<TableSession> sessions;
  for (const KeyRow& row : rows) {
    if (has_ids && !labelled(row)) {
      quality.drop("row without a participant");
      continue;
    }
    const auto label = [&](KeyColumns::Position column) { return label_at(table, row.row, column); };
    const std::array labels{label(columns.participant), label(columns.visit),  label(columns.session),
                            label(columns.task),        label(columns.device), label(columns.keyboard)};
    const std::optional<Timestamp>& date = dates[row.row];
    std::optional<LocalTime> start;
    if (date) start = columns.session_start ? date->local : LocalTime(day_of(date->local));
    const auto [entry, added] = indices.try_emplace({labels, start}, sessions.size());
    if (added) {
      const auto [participant, visit, session, task, device, keyboard] = labels;
      Origin origin{std::string(participant), std::string(visit), std::string(session), std::string(task),
                    std::string(device)};
      if (date) origin.start = date->local;
      if (date && date->offset && !source.timezone.empty()) {
        const TimeZone zone(source.timezone);
        origin.start = zone.to_local(zone.to_instant(*date));
      }
      sessions.push_back({{.origin = std::move(origin), .keyboard = keyboard_named(keyboard)}});
    }
    sessions[entry->second].rows.push_back(row);
  }
  return sessions;
}

/// A sentence runs until the prompt changes. Its text is the last that its rows give.
std::vector<TypedSentence> table_sentences(const Table& table, const KeyColumns& columns,
                                           std::span<const KeyRow> rows) {
  std::vector<TypedSentence> sentences;
  std::string_view prompt;
  std::string_view typed;
  std::vector<Press> presses;
  const auto finish = [&] {
    if (!typed.empty()) sentences.push_back(score_sentence(prompt, typed, presses));
    typed = {};
    presses.clear();
  };
  for (const KeyRow& row : rows) {
    if (const std::string_view next = label_at(table, row.row, columns.prompt); !next.empty()) {
      if (!prompt.empty() && next != prompt) finish();
      prompt = next;
    }
    if (const std::string_view text = label_at(table, row.row, columns.typed); !text.empty()) typed = text;
    presses.push_back(row.event.press);
  }
  finish();
  return sentences;
}

std::vector<Press> table_presses(const KeyColumns& columns, std::span<const KeyRow> rows, Quality& quality) {
  std::vector<KeyEvent> events;
  std::vector<Press> presses;
  for (const KeyRow& row : rows) {
    if (columns.event) {
      events.push_back(row.event);
    } else {
      presses.push_back(row.event.press);
    }
  }
  return columns.event ? pair_events(std::move(events), quality) : presses;
}

Keyboard declared_keyboard(const Source& source) {
  const Settings setting = source.options["keyboard"];
  return setting.present() ? keyboard_named(setting.choice({"physical", "touch"})) : Keyboard::unknown;
}

std::vector<Recording> read_key_sessions(const File& file, const Source& source, Quality& quality) {
  const Table table = read_key_table(file, source);
  const KeyColumns columns = find_key_columns(table, source);
  const std::vector<KeyRow> rows = read_key_rows(table, columns, quality);
  check_key_times(table, columns, rows);
  const auto assisted = [](const KeyRow& row) { return is_assist(row.event.press.named.key.category); };
  const auto tapped = [](const KeyRow& row) { return !is_missing(row.event.press.tap_distance); };
  const bool logs_assists = columns.assist || std::ranges::any_of(rows, assisted);
  const Keyboard declared = declared_keyboard(source);
  const SessionSettings settings(source);
  std::vector<Recording> recordings;
  for (const TableSession& session : group_sessions(table, columns, rows, source, quality)) {
    for (const std::span<const KeyRow> part : split_at_restarts(session.rows)) {
      LoggedSession logged = session.logged;
      logged.logs_assists = logs_assists;
      if (logged.keyboard == Keyboard::unknown) logged.keyboard = declared;
      if (logged.keyboard == Keyboard::unknown && std::ranges::any_of(part, tapped)) logged.keyboard = Keyboard::touch;
      if (columns.typed) logged.sentences = table_sentences(table, columns, part);
      logged.presses = table_presses(columns, part, quality);
      add_session(std::move(logged), settings, quality, recordings);
    }
  }
  return recordings;
}

bool workbook_has_keys(const File& file, const Source& source) {
  try {
    return is_key_header(read_key_table(file, source).header(), source);
  } catch (const DataError&) {
    return false;
  }
}

bool recognises_key_table(const File& file, std::string_view head, const Source& source) {
  const std::string extension = file.extension();
  // A study says that these are typing data, so reading can say what they lack.
  if (source.in_study && is_named_as_table(file)) return true;
  if (is_binary_table(file)) return workbook_has_keys(file, source);
  bool found = false;
  for_each_line(head, [&](std::string_view line, std::size_t number) {
    for (const char separator : {',', ';', '\t', '|'}) {
      if (found || number > 20 || line.find(separator) == std::string_view::npos) continue;
      const std::vector<std::string_view> cells = split(line, separator);
      found = is_key_header({cells.begin(), cells.end()}, source);
    }
  });
  return found && extension != ".json" && extension != ".toml";
}

bool names_nobody(const File& file) {
  const ColumnNames names(file, file.head());
  return names.has("key") && !names.has("participant");
}

}  // namespace

Format key_table_format() {
  return {"keystrokes",
          "A table of key, press_ms and release_ms, or of key, event and time_ms",
          recognises_key_table,
          read_key_sessions,
          nullptr,
          names_nobody};
}

}  // namespace inkling
