#include "inkling/collect/store/uploads.hpp"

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

void check_permitted(Sql& sql, const std::string& participant, const Upload& upload) {
  const Json consent = consent_in_force(sql, participant);
  if (consent.is_null()) throw Refusal(Status::forbidden, "You have not agreed to take part, or you have stopped.");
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

bool receive_upload(Database& database, const std::string& participant, const std::string& id, std::string_view body) {
  if (!is_plain_name(id)) throw Refusal(Status::bad_request, "An upload's id is up to 64 letters, digits, - and _.");
  const Upload upload = parse_upload(body);
  const std::string keys = pack_keys(upload.keys);
  // Of the contents, not of their spelling: a retry may order or space its JSON otherwise.
  const std::string digest = hash_of(
      Json{upload.task, upload.keyboard, upload.device, upload.started_ms, upload.prompt, upload.text}.dump() + keys);
  bool is_new = false;
  database.write([&](Sql& sql) {
    const Json earlier = sql.value("SELECT digest FROM uploads WHERE participant = ? AND id = ?", {participant, id});
    if (earlier == digest) return;
    if (!earlier.is_null()) throw Refusal(Status::conflict, "Another upload has this id. Give each its own.");
    check_permitted(sql, participant, upload);
    sql.run("INSERT INTO uploads VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            {participant, id, digest, upload.task, upload.keyboard, upload.device, upload.started_ms, now_ms(),
             upload.clock_tick_ms, upload.keys.size(), body.size(), upload.prompt, upload.text, keys});
    is_new = true;
  });
  return is_new;
}

}  // namespace inkling::collect
