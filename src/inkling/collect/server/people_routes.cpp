#include <fmt/format.h>

#include "inkling/collect/clock.hpp"
#include "inkling/collect/server/routes.hpp"
#include "inkling/collect/store/attachments.hpp"
#include "inkling/collect/store/erasure.hpp"
#include "inkling/collect/store/labels.hpp"
#include "inkling/collect/store/people.hpp"
#include "inkling/collect/store/schedule.hpp"

namespace inkling::collect {
namespace {

/// The token follows a #, so that browsers never send it in an address, where logs would keep it.
Json link_for(const Site& site, const Invitation& invitation) {
  return {{"id", invitation.id}, {"link", fmt::format("{}/take-part#{}", site.address, invitation.token)}};
}

HttpResponse get_people(const Call& call) {
  Json answer;
  call.database().snapshot([&](Sql& sql) {
    const Protocol protocol = load_protocol(sql);
    answer = {{"people", roster(sql, protocol, day_at(now_ms(), protocol.zone))}, {"erasures", list_erasures(sql)}};
  });
  return json_response(answer);
}

HttpResponse post_people(const Call& call) {
  const int count = call.fields()["count"].integer_or(1, {.min = 1, .max = 500});
  Json links = Json::array();
  call.database().write([&](Sql& sql) {
    for (int i = 0; i < count; ++i) links.push_back(link_for(call.site, enrol(sql)));
  });
  return json_response(links, Status::created);
}

HttpResponse get_person(const Call& call) {
  const std::string& id = call.parts[0];
  return json_response(call.database().read([&](Sql& sql) -> Json {
    return {
        {"state", state_of(sql, id)},
        {"has_link", sql.value("SELECT token_hash IS NOT NULL FROM participants WHERE id = ?", {id})},
        {"consented_ms", sql.value("SELECT max(at_ms) FROM consents WHERE participant = ?", {id})},
        {"tasks", sql.rows("SELECT task, count(*) AS sittings, sum(keystrokes) AS keystrokes, max(started_ms) AS "
                           "last_ms FROM uploads WHERE participant = ? GROUP BY task",
                           {id})},
        {"labels", sql.rows("SELECT date, name, value FROM labels WHERE participant = ? ORDER BY date, name", {id})},
        {"files", sql.rows("SELECT id, kind, name, date, bytes FROM attachments WHERE participant = ?", {id})}};
  }));
}

HttpResponse delete_person(const Call& call) {
  const auto held = call.site.store.hold();
  call.site.jobs.cancel();
  erase_participant(call.site.store, call.parts[0]);
  const Json erasures = call.database().read(list_erasures);
  return json_response(
      *std::ranges::find_if(erasures, [&](const Json& one) { return one["participant"] == call.parts[0]; }));
}

HttpResponse post_link(const Call& call) {
  Json link;
  call.database().write([&](Sql& sql) { link = link_for(call.site, renew_link(sql, call.parts[0])); });
  return json_response(link);
}

HttpResponse delete_link(const Call& call) {
  return call.change([&](Sql& sql) { revoke_link(sql, call.parts[0]); });
}

HttpResponse post_stop_person(const Call& call) {
  return call.change([&](Sql& sql) { stop_taking_part(sql, call.parts[0], false, "coordinator"); });
}

HttpResponse put_person_label(const Call& call) {
  const Settings fields = call.fields();
  const Label label{call.parts[0], fields["date"].text_or(""), fields["name"].text(), fields["value"].text_or("")};
  return call.change([&](Sql& sql) { set_label(sql, label); });
}

HttpResponse post_sheet(const Call& call) {
  const std::string order = call.request.parameter("date_order");
  const DateOrder stated = order == "dmy" ? DateOrder::day_first : DateOrder::month_first;
  const File sheet = File::in_memory(call.request.parameter("name"), call.body());
  std::size_t values = 0;
  call.database().write(
      [&](Sql& sql) { values = import_sheet(sql, sheet, order.empty() ? DateOrder::unknown : stated); });
  return json_response({{"values", values}});
}

HttpResponse post_file(const Call& call) {
  const HttpRequest& request = call.request;
  call.database().read([&](Sql& sql) { return state_of(sql, call.parts[0]); });
  const Attachment attachment = checked(Attachment{call.parts[0], request.parameter("kind"), request.parameter("name"),
                                                   request.parameter("date"), request.parameter("speaker")});
  const WorkFolder work(call.site.store.work());
  const Descriptor file(work.path() / "received", Opening::append);
  call.receive([&](std::string_view piece) { file.write(piece); });
  attach(call.site.store, attachment, work.path() / "received");
  return json_response(Json::object(), Status::created);
}

HttpResponse delete_file(const Call& call) {
  remove_attachment(call.site.store, call.parts[0], call.parts[1]);
  return json_response(Json::object());
}

}  // namespace

std::vector<Route> people_routes() {
  return {{"GET", "/api/participants", get_people},
          {"POST", "/api/participants", post_people},
          {"GET", "/api/participants/*", get_person},
          {"DELETE", "/api/participants/*", delete_person},
          {"POST", "/api/participants/*/link", post_link},
          {"DELETE", "/api/participants/*/link", delete_link},
          {"POST", "/api/participants/*/stop", post_stop_person},
          {"PUT", "/api/participants/*/label", put_person_label},
          {"POST", "/api/participants/*/files", post_file, Access::coordinator, largest_body_bytes},
          {"DELETE", "/api/participants/*/files/*", delete_file},
          {"POST", "/api/sheet", post_sheet, Access::coordinator, 20'000'000}};
}

}  // namespace inkling::collect
