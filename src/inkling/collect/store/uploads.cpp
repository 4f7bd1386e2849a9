#include "inkling/collect/store/uploads.hpp"

#include <algorithm>

#include "inkling/collect/clock.hpp"
#include "inkling/collect/refusal.hpp"
#include "inkling/collect/store/people.hpp"
#include "inkling/collect/tasks.hpp"
#include "inkling/collect/upload.hpp"
#include "inkling/io/hash.hpp"

namespace inkling::collect {
namespace {

/// About a million keystrokes. It keeps one faulty client from filling the disk.
constexpr double daily_allowance_bytes = 100e6;

/// Leaves out the keys that were typed while the participant had stopped, and says whether there were any.
bool drop_keys_of_stops(Sql& sql, const std::string& participant, Upload& upload) {
  const Json stops = sql.rows("SELECT from_ms, until_ms FROM stops WHERE participant = ?", {participant});
  const auto stopped = [&](double since_start_ms) {
    const double at_ms = static_cast<double>(upload.started_ms) + since_start_ms;
    return std::ranges::any_of(stops, [&](const Json& stop) {
      return stop["from_ms"] <= at_ms && (stop["until_ms"].is_null() || at_ms < stop["until_ms"]);
    });
  };
  if (upload.keys.empty()) return stopped(0);
  for (std::size_t i = 1; i < upload.keys.size(); ++i) upload.keys[i].after_gap |= stopped(upload.keys[i - 1].press_ms);
  return std::erase_if(upload.keys, [&](const UploadedKey& key) { return stopped(key.press_ms); }) > 0;
}

void check_permitted(Sql& sql, const std::string& participant, const Upload& upload) {
  const Json consent = sql.row(
      "SELECT state, covers_text, covers_everyday FROM consents JOIN participants ON id = participant "
      "WHERE id = ? AND state != 'wants_erasure' ORDER BY consents.rowid DESC LIMIT 1",
      {participant});
  // A task that was finished before a stop is still taken. A recorder must hear at once that it is to stop.
  if (consent.is_null() || (consent["state"] != "active" && upload.task == everyday_task)) {
    throw Refusal(Status::forbidden, "You have not agreed to take part, or you have stopped.");
  }
  if ((upload.task == everyday_task && consent["covers_everyday"] == 0) ||
      (find_task(upload.task)->text != KeptText::none && consent["covers_text"] == 0)) {
    throw Refusal(Status::forbidden, "Your consent does not cover this task.");
  }
  const Json today = sql.value("SELECT total(bytes) FROM uploads WHERE participant = ? AND received_ms > ?",
                               {participant, now_ms() - day_ms});
  if (today.get<double>() > daily_allowance_bytes) {
    throw Refusal(Status::too_many, "This link has sent as much as it may in one day. Try again tomorrow.");
  }
}

}  // namespace

bool receive_upload(Database& database, const Actor& actor, const std::string& participant, const std::string& id,
                    std::string_view body) {
  if (!is_plain_name(id)) throw Refusal(Status::bad_request, "An upload's id is up to 64 letters, digits, - and _.");
  Upload upload = parse_upload(body);
  std::string keys = pack_keys(upload.keys);
  // Of the contents, not of their spelling: a retry may order or space its JSON otherwise.
  const std::string digest = hash_of(
      Json{upload.task, upload.keyboard, upload.device, upload.started_ms, upload.prompt, upload.text}.dump() + keys);
  bool is_new = false;
  database.write(actor, [&](Sql& sql) {
    const Json earlier = sql.value("SELECT digest FROM uploads WHERE participant = ? AND id = ?", {participant, id});
    if (earlier == digest) return;
    if (!earlier.is_null()) throw Refusal(Status::conflict, "Another upload has this id. Give each its own.");
    check_permitted(sql, participant, upload);
    if (drop_keys_of_stops(sql, participant, upload)) {
      if (upload.task != everyday_task) throw Refusal(Status::forbidden, "This was typed after you had stopped.");
      if (upload.keys.empty()) return;
      keys = pack_keys(upload.keys);
    }
    sql.run("INSERT INTO uploads VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            {participant, id, digest, upload.task, upload.keyboard, upload.device, upload.started_ms, now_ms(),
             upload.clock_tick_ms, upload.keys.size(), body.size(), upload.prompt, upload.text, keys});
    is_new = true;
  });
  return is_new;
}

}  // namespace inkling::collect
