#include "inkling/collect/store/erasure.hpp"

#include "inkling/collect/clock.hpp"
#include "inkling/collect/store/audit.hpp"
#include "inkling/collect/store/people.hpp"

namespace inkling::collect {

void erase_participant(Store& store, const std::string& participant) {
  store.database().write([&](Sql& sql) {
    if (!sql.value("SELECT 1 FROM erasures WHERE participant = ?", {participant}).is_null()) return;
    state_of(sql, participant);
    sql.run("INSERT INTO erasures SELECT id, ?, enrolled_entry, ?, 0 FROM participants WHERE id = ?",
            {now_ms(), audit(sql, {"erased", participant}), participant});
    // Models and reports were learned from everyone, so no one person can be taken out of them.
    sql.script("DELETE FROM job_files; UPDATE jobs SET state = 'erased', message = ''");
    sql.run("DELETE FROM participants WHERE id = ?", {participant});
  });
  finish_erasures(store);
}

void finish_erasures(Store& store) {
  const Json unfinished =
      store.database().read([](Sql& sql) { return sql.rows("SELECT participant FROM erasures WHERE NOT scrubbed"); });
  if (unfinished.empty()) return;
  for (const Json& row : unfinished) std::filesystem::remove_all(store.files() / text_of(row["participant"]));
  store.database().scrub();
  store.database().write([](Sql& sql) { sql.run("UPDATE erasures SET scrubbed = 1"); });
}

Json list_erasures(Sql& sql) {
  Json erasures = sql.rows("SELECT participant, at_ms, scrubbed FROM erasures ORDER BY erased_entry DESC");
  for (Json& erasure : erasures) {
    erasure["copies"] = sql.rows(
        "SELECT audit.at_ms, detail AS name FROM audit, erasures WHERE erasures.participant = ? AND is_copy "
        "AND entry BETWEEN enrolled_entry AND erased_entry ORDER BY entry",
        {erasure["participant"]});
  }
  return erasures;
}

}  // namespace inkling::collect
