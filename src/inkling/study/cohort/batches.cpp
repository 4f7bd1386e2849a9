#include "inkling/study/cohort/batches.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

namespace inkling {
namespace {

std::string packed(const Json& json) {
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

/// A file as both sides name it, whatever their working folders.
std::string whole_path(const std::filesystem::path& folder, const File& file) {
  return (folder / file.path()).lexically_normal().string();
}

std::vector<std::string> divide(const FilesByPerson& files, std::size_t count) {
  const std::filesystem::path folder = std::filesystem::current_path();
  std::vector<Json> batches(
      std::min(count, files.size()),
      {{"version", INKLING_VERSION}, {"folder", folder.string()}, {"people", Json::array()}, {"files", Json::array()}});
  // Neighbours stay together, since they are the likeliest to share a file.
  std::size_t position = 0;
  for (const auto& [id, own] : files) {
    Json& batch = batches[position++ * batches.size() / files.size()];
    batch["people"].push_back(id);
    for (const auto& [entry, data] : own) {
      batch["files"].push_back({entry, whole_path(folder, data.file), data.origin.participant, data.namesake});
    }
  }
  std::vector<std::string> bytes(batches.size());
  std::ranges::transform(batches, bytes.begin(), packed);
  return bytes;
}

/// Owners go by the caller's names for them, which may come from a relative path.
void keep_files_of(const Json& batch, Study& study) {
  const std::filesystem::path folder = batch.at("folder").get<std::string>();
  std::map<std::pair<std::size_t, std::string>, const Json*> wanted;
  for (const Json& file : batch.at("files"))
    wanted[{file.at(0).get<std::size_t>(), file.at(1).get<std::string>()}] = &file;
  for (std::size_t i = 0; i < study.entries.size(); ++i) {
    DataEntry& entry = study.entries[i];
    if (entry.recordings) continue;
    for (DataFile& data : std::exchange(entry.found, {})) {
      const auto file = wanted.extract({i, whole_path(folder, data.file)});
      if (!file) continue;
      data.origin.participant = file.mapped()->at(2);
      data.namesake = file.mapped()->at(3);
      entry.found.push_back(std::move(data));
    }
    if (entry.found.empty()) entry.recordings.emplace();
  }
  if (!wanted.empty()) {
    throw DataError({wanted.begin()->first.second},
                    "a worker does not find this file. Every worker must see the same files at the same paths.");
  }
}

/// What `features` needs of a result.
Json result_json(const PersonResult& result) {
  Json json{{"participant", result.holdings.participant}, {"rows", Json::array()}, {"quality", Json::object()}};
  for (const MeasuredRow& row : result.rows)
    json["rows"].push_back({{"occasion", row.key.occasion}, {"values", row.values}});
  if (result.exclusion) json["exclusion"] = result.exclusion->reason;
  for (const auto& [kind, held] : result.read.by_kind) {
    json["quality"][kind] = {{"dropped", held.quality.dropped}, {"warnings", held.quality.warnings}};
  }
  return json;
}

PersonResult result_from(const Json& json) {
  const std::string id = json.at("participant");
  PersonResult result{.holdings = {id}};
  for (const Json& row : json.at("rows"))
    result.rows.push_back({.key = {id, row.at("occasion")}, .values = row.at("values")});
  if (json.contains("exclusion")) result.exclusion = Exclusion{id, json.at("exclusion")};
  for (const auto& [kind, quality] : json.at("quality").items()) {
    result.read.by_kind[kind].quality = {quality.at("dropped"), quality.at("warnings")};
  }
  return result;
}

}  // namespace

MeasureElsewhere in_batches(Workers workers) {
  return [workers = std::move(workers)](const FilesByPerson& files) {
    ResultsByPerson results;
    for (const std::string& bytes : workers.run(divide(files, workers.batches))) {
      for (const Json& person : Json::from_cbor(bytes)) results[person.at("participant")] = result_from(person);
    }
    return results;
  };
}

std::string measure_batch(Study study, const Request& request, const std::string& batch, Progress& progress) {
  const Json order = Json::from_cbor(batch);
  require_same_release(order.at("version").get<std::string>());
  keep_files_of(order, study);
  Json results = Json::array();
  for (const PersonResult& result : measure_people(study, request, order.at("people"), progress)) {
    results.push_back(result_json(result));
  }
  return packed(results);
}

}  // namespace inkling
