#include "inkling/audio/decode.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <memory>
#include <mutex>
#include <utility>

#include <fmt/format.h>

#include "inkling/base/error.hpp"
#include "inkling/base/text.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>
}

namespace inkling::audio {
namespace {

constexpr const char* allowed_containers = "wav,w64,flac,mp3,mov,ogg,matroska,aac,aiff,amr,caf";

template <auto Free>
struct FreedBy {
  template <class Object>
  void operator()(Object* object) const {
    Free(&object);
  }
};

void free_io(AVIOContext** io) {
  av_freep(static_cast<void*>(&(*io)->buffer));
  avio_context_free(io);
}

/// A file as FFmpeg reads it. A member of a zip has no way back but to start again.
struct ByteSource {
  const File& file;
  File::Stream stream = file.open();
  std::int64_t position = 0;
  std::int64_t wanted = 0;
  /// It cannot be thrown through C.
  std::exception_ptr failure;

  int fill(std::span<char> buffer) {
    if (wanted >= static_cast<std::int64_t>(file.size())) return AVERROR_EOF;
    if (wanted < position) {
      stream = file.open();
      position = 0;
    }
    while (position < wanted) {
      const std::size_t skipped = stream(buffer.first(std::min<std::size_t>(buffer.size(), wanted - position)));
      if (skipped == 0) return AVERROR_EOF;
      position += skipped;
    }
    const std::size_t count = stream(buffer);
    wanted = position += count;
    return count == 0 ? AVERROR_EOF : static_cast<int>(count);
  }

  static int read(void* opaque, std::uint8_t* buffer, int size) {
    auto& self = *static_cast<ByteSource*>(opaque);
    try {
      return self.fill({reinterpret_cast<char*>(buffer), static_cast<std::size_t>(size)});
    } catch (...) {
      self.failure = std::current_exception();
      return AVERROR_EXIT;
    }
  }

  static std::int64_t seek(void* opaque, std::int64_t offset, int whence) {
    auto& self = *static_cast<ByteSource*>(opaque);
    if (whence == AVSEEK_SIZE) return self.file.size();
    return whence == SEEK_SET && offset >= 0 ? self.wanted = offset : -1;
  }
};

void refuse_if_too_long(const File& file, double seconds) {
  if (seconds <= longest_recording_hours * 3600) return;
  throw DataError({file.name()},
                  fmt::format("this recording is longer than {} hours. Cut it into parts.", longest_recording_hours));
}

/// FFmpeg corrects a WAV file's length in silence. Recorders that stream leave 0 or nearly 2^31 or 2^32 there.
bool is_short_riff(const File& file) {
  std::array<unsigned char, 8> head{};
  file.open()({reinterpret_cast<char*>(head.data()), head.size()});
  const std::uint64_t stated = head[4] | head[5] << 8 | head[6] << 16 | std::uint64_t{head[7]} << 24;
  return std::ranges::equal(std::span(head).first(4), std::string_view("RIFF")) && stated > file.size() &&
         stated < 0x7fff0000;
}

/// Mixes decoded frames to one channel at one rate. A browser's stream may change its form on the way.
class Converter {
 public:
  Converter(const File& file, Mix mix, int rate, const std::function<void(std::span<const float>)>& take)
      : file_(file), mix_(mix), rate_(rate), take_(take) {}

  void add(const AVFrame& frame) {
    const std::array form{frame.format, frame.sample_rate, frame.ch_layout.nb_channels};
    if (form != form_) start(form);
    const int channels = form[2];
    samples_.resize(static_cast<std::size_t>(frame.nb_samples) * channels);
    auto* interleaved = reinterpret_cast<std::uint8_t*>(samples_.data());
    swr_convert(to_float_.get(), &interleaved, frame.nb_samples, frame.extended_data, frame.nb_samples);
    mono_.assign(frame.nb_samples, 0);
    for (int channel = 0; channel < channels; ++channel) {
      if (mix_.channel > 0 && (channel + 1 == mix_.channel) == mix_.all_but) continue;
      const float weight = mix_.channel > 0 ? 1.0F : 1.0F / channels;
      for (int i = 0; i < frame.nb_samples; ++i) {
        const float sample = samples_[i * channels + channel];
        clipped_ += std::abs(sample) >= 0.999F;
        mono_[i] += std::abs(sample) < 1e6F ? weight * sample : 0;
      }
      count_ += frame.nb_samples;
    }
    seconds_ += static_cast<double>(frame.nb_samples) / frame.sample_rate;
    refuse_if_too_long(file_, seconds_);
    resample(mono_);
  }

  void flush() {
    if (to_rate_) resample({});
  }
  double seconds() const { return seconds_; }
  double clipped() const { return count_ == 0 ? 0 : static_cast<double>(clipped_) / count_; }

 private:
  using Resampler = std::unique_ptr<SwrContext, FreedBy<swr_free>>;

  Resampler make(int channels, int format, int from_rate, int to_rate) const {
    AVChannelLayout layout;
    av_channel_layout_default(&layout, channels);
    SwrContext* made = nullptr;
    swr_alloc_set_opts2(&made, &layout, AV_SAMPLE_FMT_FLT, to_rate, &layout, static_cast<AVSampleFormat>(format),
                        from_rate, 0, nullptr);
    Resampler resampler(made);
    if (from_rate < 4000 || from_rate > 768'000 || !made || swr_init(made) < 0) {
      throw DataError({file_.name()},
                      fmt::format("sound of {} at {} Hz cannot be measured. Export it again, at 8,000 Hz or more.",
                                  count_of(channels, "channel"), from_rate));
    }
    return resampler;
  }

  void start(const std::array<int, 3>& form) {
    flush();
    form_ = form;
    to_float_ = make(form[2], form[0], form[1], form[1]);
    to_rate_ = make(1, AV_SAMPLE_FMT_FLT, form[1], rate_);
  }

  void resample(std::span<const float> mono) {
    samples_.resize(swr_get_out_samples(to_rate_.get(), mono.size()) + 64);
    auto* out = reinterpret_cast<std::uint8_t*>(samples_.data());
    const auto* in = reinterpret_cast<const std::uint8_t*>(mono.data());
    const int count = swr_convert(to_rate_.get(), &out, samples_.size(), mono.empty() ? nullptr : &in, mono.size());
    if (count > 0) take_(std::span(samples_).first(count));
  }

  const File& file_;
  Mix mix_;
  int rate_;
  const std::function<void(std::span<const float>)>& take_;
  std::array<int, 3> form_{};
  Resampler to_float_;
  Resampler to_rate_;
  std::vector<float> samples_;
  std::vector<float> mono_;
  std::size_t clipped_ = 0;
  std::size_t count_ = 0;
  double seconds_ = 0;
};

const AVStream& keep_sound_track(const AVFormatContext& container, const File& file) {
  const AVStream* track = nullptr;
  for (AVStream* stream : std::span(container.streams, container.nb_streams)) {
    if (!track && stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO)
      track = stream;
    else
      stream->discard = AVDISCARD_ALL;
  }
  if (!track) throw DataError({file.name()}, "this file has no sound track. Leave it out.");
  return *track;
}

Encoding decode_track(AVFormatContext& container, const File& file, Converter& converter) {
  const AVStream& track = keep_sound_track(container, file);
  double stated_s = track.duration > 0 ? track.duration * av_q2d(track.time_base) : 0;
  if (stated_s == 0 && container.nb_streams == 1 && container.duration > 0)
    stated_s = static_cast<double>(container.duration) / AV_TIME_BASE;
  refuse_if_too_long(file, stated_s);
  const AVCodec* codec = avcodec_find_decoder(track.codecpar->codec_id);
  const std::unique_ptr<AVCodecContext, FreedBy<avcodec_free_context>> decoder(avcodec_alloc_context3(codec));
  decoder->pkt_timebase = track.time_base;
  if (!codec || avcodec_parameters_to_context(decoder.get(), track.codecpar) < 0 ||
      avcodec_open2(decoder.get(), codec, nullptr) < 0)
    throw DataError({file.name()}, "its sound is in a form that cannot be decoded. Export it as WAV or FLAC.");

  const std::unique_ptr<AVPacket, FreedBy<av_packet_free>> packet(av_packet_alloc());
  const std::unique_ptr<AVFrame, FreedBy<av_frame_free>> frame(av_frame_alloc());
  const std::string name = avcodec_get_name(codec->id);
  Encoding encoding{name.starts_with("pcm_") || name == "flac" || name == "alac" ? "lossless" : name};
  if (name.ends_with("law")) encoding.codec = name;
  const auto send = [&](const AVPacket* data) {
    int status = avcodec_send_packet(decoder.get(), data);
    while (status >= 0 && (status = avcodec_receive_frame(decoder.get(), frame.get())) >= 0) {
      encoding.rate = frame->sample_rate;
      encoding.channels = frame->ch_layout.nb_channels;
      converter.add(*frame);
    }
    encoding.damaged |= status != AVERROR(EAGAIN) && status != AVERROR_EOF;
  };
  int status = 0;
  while ((status = av_read_frame(&container, packet.get())) >= 0) {
    if (packet->stream_index == track.index) send(packet.get());
    av_packet_unref(packet.get());
  }
  send(nullptr);
  converter.flush();
  encoding.clipped = converter.clipped();
  encoding.damaged |= status != AVERROR_EOF || converter.seconds() < stated_s - 0.25 || is_short_riff(file);
  return encoding;
}

}  // namespace

bool is_named_as_recording(const File& file) {
  constexpr std::string_view extensions =
      ".wav .w64 .flac .mp3 .m4a .mp4 .mov .3gp .aac .ogg .oga .opus .webm .weba .mkv .mka .aif .aiff .amr .caf";
  return std::ranges::count(split(extensions, ' '), file.extension()) > 0;
}

Encoding decode(const File& file, Mix mix, int rate, const std::function<void(std::span<const float>)>& take) {
  if (file.size() == 0) return {};
  static std::once_flag quietened;
  std::call_once(quietened, av_log_set_level, AV_LOG_QUIET);
  constexpr int buffer_size = 65536;
  ByteSource source{file};
  const std::unique_ptr<AVIOContext, FreedBy<free_io>> io(
      avio_alloc_context(static_cast<std::uint8_t*>(av_malloc(buffer_size)), buffer_size, 0, &source, ByteSource::read,
                         nullptr, ByteSource::seek));
  AVFormatContext* opened = avformat_alloc_context();
  opened->pb = io.get();
  opened->format_whitelist = av_strdup(allowed_containers);
  opened->protocol_whitelist = av_strdup("none");
  const int status = avformat_open_input(&opened, ("sound" + file.extension()).c_str(), nullptr, nullptr);
  const std::unique_ptr<AVFormatContext, FreedBy<avformat_close_input>> container(opened);
  Converter converter(file, mix, rate, take);
  const Encoding encoding = status < 0 ? Encoding() : decode_track(*container, file, converter);
  if (source.failure) std::rethrow_exception(source.failure);
  if (status < 0) {
    throw DataError({file.name()},
                    "this is no WAV, FLAC, MP3, M4A, MP4, Ogg or WebM recording, or it was cut off before its index "
                    "was written. Copy or export it again, or leave it out.");
  }
  return encoding;
}

}  // namespace inkling::audio
