#include "inkling/collect/store/attachments.hpp"

#include <fmt/format.h>

#include "inkling/base/error.hpp"
#include "inkling/base/text.hpp"
#include "inkling/collect/refusal.hpp"
#include "inkling/collect/secrets.hpp"
#include "inkling/collect/store/audit.hpp"
#include "inkling/collect/store/labels.hpp"
#include "inkling/collect/store/people.hpp"
#include "inkling/collect/store/study_folder.hpp"
#include "inkling/io/encoding.hpp"
#include "inkling/study/cohort/cohort.hpp"

namespace inkling::collect {
namespace {

void check_readable(Store& store, const Attachment& attachment, const std::filesystem::path& file) {
  const WorkFolder trial(store.work());
  StudyFolder folder(trial.path(), store.database().read(load_protocol));
  const std::filesystem::path placed = folder.add_attachment("trial", attachment, file);
  folder.finish();
  try {
    Progress unseen;
    const std::string set = attachment.kind == "wearable" ? "activity" : "words";
    if (!gather_everyone(open_study({trial.path()}, {}), {.sets = {set}}, unseen).table.keys.empty()) return;
  } catch (const DataError& error) {
    const std::string message = without_folder(without_folder(error.what(), placed.parent_path()), trial.path());
    if (!message.starts_with("study.toml")) throw DataError(message);
  }
  throw DataError({attachment.name}, fmt::format("this holds no {} data that Inkling can read. `inkling list formats` "
                                                 "shows the formats.",
                                                 attachment.kind));
}

}  // namespace

Attachment checked(Attachment attachment) {
  if (attachment.kind != "wearable" && attachment.kind != "transcript") {
    throw DataError("A file's kind is wearable or transcript.");
  }
  const std::string& name = attachment.name;
  if (name.empty() || name.size() > 200 || name.starts_with('.') || name.find_first_of("/\\") != std::string::npos ||
      !is_one_line(name) || !is_utf8(name)) {
    throw DataError("Give the file a plain name, with no slash and no dot in front.");
  }
  attachment.speaker = std::string(trim(attachment.speaker));
  if (!is_one_line(attachment.speaker) || !is_utf8(attachment.speaker))
    throw DataError("A speaker is one line of text.");
  attachment.date = checked_date(attachment.date);
  if (attachment.kind == "transcript" && attachment.date.empty()) throw DataError("Give the date of the conversation.");
  return attachment;
}

void attach(Store& store, const Attachment& attachment, const std::filesystem::path& file) {
  check_readable(store, attachment, file);
  const auto held = store.hold();
  store.database().read([&](Sql& sql) { return state_of(sql, attachment.participant); });
  const std::string id = random_code(8);
  const std::filesystem::path kept = store.files() / attachment.participant / id;
  move_durably(file, kept);
  store.database().write([&](Sql& sql) {
    sql.run("INSERT INTO attachments VALUES (?, ?, ?, ?, ?, ?, ?)",
            {id, attachment.participant, attachment.kind, attachment.name, attachment.date, attachment.speaker,
             std::filesystem::file_size(kept)});
    audit(sql, {"attached a file", attachment.participant, attachment.kind});
  });
}

void remove_attachment(Store& store, const std::string& participant, const std::string& id) {
  const auto held = store.hold();
  store.database().write([&](Sql& sql) {
    if (sql.run("DELETE FROM attachments WHERE participant = ? AND id = ?", {participant, id}) == 0) {
      throw Refusal(Status::not_found, "There is no such file.");
    }
    audit(sql, {"removed a file", participant});
  });
  std::filesystem::remove(store.files() / participant / id);
}

}  // namespace inkling::collect
