/// What a step's file includes. To add a step, write its file, declare its entry here and list it in catalogue.cpp.
#pragma once

#include <fmt/format.h>

#include "inkling/learn/define.hpp"
#include "inkling/learn/model.hpp"
#include "inkling/learn/options.hpp"
#include "inkling/learn/saved.hpp"

namespace inkling {

StepEntry columns_step();
StepEntry impute_step();
StepEntry scale_step();
StepEntry tfidf_step();
StepEntry lda_step();
StepEntry select_step();
StepEntry forward_select_step();
StepEntry motor_indices_step();
StepEntry ctgan_step();

StepEntry chance_step();
StepEntry linear_step();
StepEntry sparse_step();
StepEntry logistic_step();
StepEntry ridge_step();
StepEntry lasso_step();
StepEntry linear_svm_step();
StepEntry svm_step();
StepEntry nu_svm_step();
StepEntry tree_step();
StepEntry forest_step();
StepEntry extra_trees_step();
StepEntry boosting_step();
StepEntry neighbours_step();
StepEntry qda_step();
StepEntry mlp_step();
StepEntry motor_network_step();

StepEntry pipeline_step();
StepEntry average_step();
StepEntry blend_step();
StepEntry fuse_step();
StepEntry tune_step();
StepEntry stack_step();

// Options that several steps share.
StepOption cost_option();
StepOption penalty_kind_option();
StepOption folds_option();

}  // namespace inkling
