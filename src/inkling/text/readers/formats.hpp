#pragma once

#include "inkling/dataset/modality.hpp"

namespace inkling::text {

Format chat_format();
Format webvtt_format();
Format srt_format();
Format whisper_format();
Format conllu_format();
Format docx_format();
Format plain_text_format();

}  // namespace inkling::text
