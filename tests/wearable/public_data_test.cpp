#include "wearable/reading.hpp"

// The expected figures were computed from the same files with pandas.
namespace inkling::testing {
namespace {

TEST(PublicWearables, FitabaseHasThirtyThreePeople) {
  REQUIRE_PUBLIC_DATA();
  const Worn days(list_files(public_data("wearables/fitabase.zip")));
  EXPECT_THAT(days.unrecognised, ::testing::IsEmpty());
  EXPECT_EQ(days.people.size(), 33);
  Row row = activity_of(days.people.at("1503960366"));
  EXPECT_EQ(row["days"], 30);
  EXPECT_NEAR(row["steps"], 12520.633, 1e-3);
  EXPECT_NEAR(row["steps_weekend"], 11763.875, 1e-3);
  EXPECT_NEAR(row["distance_m"], 8070, 1e-3);
  EXPECT_NEAR(row["sleep_hours"], 6.004667, 1e-6);
  EXPECT_NEAR(row["peak_cadence_30"], 120.34, 1e-6);
  EXPECT_NEAR(row["interdaily_stability"], 0.283007, 1e-6);
  EXPECT_NEAR(row["intradaily_variability"], 1.501008, 1e-6);
}

TEST(PublicWearables, LifeSnapsHasSeventyOnePeople) {
  REQUIRE_PUBLIC_DATA();
  const Worn days({File::on_disk(public_data("wearables/lifesnaps-daily.csv"))}, source_of(R"(
[columns]
participant = "id"
energy_kcal = "calories"
distance_m = "distance"
heart_rate = "bpm"
resting_heart_rate = "resting_hr"
sleep_minutes = "minutesAsleep"
in_bed_ms = "sleep_duration"
sitting_minutes = "sedentary_minutes"
light_minutes = "lightly_active_minutes"
moderate_minutes = "moderately_active_minutes"
vigorous_minutes = "very_active_minutes"
)"));
  EXPECT_EQ(std::ranges::count_if(days.people, [](const auto& person) { return !person.second.empty(); }), 71);
  Row row = activity_of(days.people.at("1"));
  EXPECT_NEAR(row["steps"], 9167.0857, 1e-3);
  EXPECT_NEAR(row["energy_kcal"], 2378.423, 1e-3);
  EXPECT_NEAR(row["sleep_hours"], 7.805026, 1e-6);
}

TEST(PublicWearables, SampleExportsAreRead) {
  REQUIRE_PUBLIC_DATA();
  const auto read = [](const char* name) { return Worn(list_files(public_data("wearables") / name)); };
  EXPECT_EQ(read("apple-health/export6s3sample.xml").on("2014-09-13")["steps"], 2517);
  EXPECT_EQ(read("apple-health/export.zip").on("2024-01-01")["heart_rate"], 74.5);
  EXPECT_EQ(read("fitbit-json/fitbit-sleep-date.json").on("2016-12-13")["sleep_hours"], 175 / 60.0);
  std::vector<File> dated;
  for (const File& file : list_files(public_data("wearables") / "fitbit-json"))
    dated.push_back(File::in_memory("2026-03-10" / file.path().filename(), file.bytes()));
  EXPECT_THAT(Worn(dated, source_of("distance_unit = 'km'")).unrecognised,
              ::testing::ElementsAre(::testing::EndsWith("LICENSE")));
}

}  // namespace
}  // namespace inkling::testing
