#pragma once

#include "inkling/dataset/modality.hpp"

namespace inkling {

Format aalto_format();
Format biaffect_format();
Format inputlog_format();
Format iprognosis_format();
Format key_table_format();
Format neuroqwerty_format();
Format tappy_format();

}  // namespace inkling
