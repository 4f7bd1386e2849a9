#include "inkling/study/analysis/sections.hpp"

namespace inkling {

void add_models(Json& results, const Trial& trial) {
  Json models = Json::array();
  for (const RecipeModel& model : trial.models) {
    const bool is_headline = models.empty();
    const Evaluation other =
        is_headline ? Evaluation{} : trial.evaluate(*model.step, trial.data, Detail::scores, model.name);
    const Evaluation& evaluation = is_headline ? trial.headline : other;
    models.push_back(compared_json(model.name, evaluation, trial.headline));
    models.back()["description"] = model.step->describe();
  }
  add_q_values(models);
  results["models"] = std::move(models);
}

}  // namespace inkling
