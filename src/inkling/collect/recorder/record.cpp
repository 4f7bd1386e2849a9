#include "inkling/collect/recorder/record.hpp"

#include <future>

#include "inkling/base/error.hpp"
#include "inkling/collect/clock.hpp"
#include "inkling/collect/recorder/sender.hpp"
#include "inkling/collect/recorder/stretch.hpp"
#include "inkling/platform/descriptor.hpp"

namespace inkling::collect {
namespace {

void enforce(const std::optional<Ban>& ban, const Spool& spool) {
  if (!ban) return;
  if (ban->discards_unsent) spool.discard_unsent();
  throw DataError("Not recording. " + ban->reason);
}

void confirm_consent(const Spool& spool, const std::string& link, const Reply& me) {
  const std::string earlier = spool.participant();
  const std::string participant = me.body.value("participant", "");
  if (me.ok() && !earlier.empty() && participant != earlier) {
    throw UsageError("The recorder is set up for another participant. Remove it first, and then start it again.");
  }
  enforce(ban_in(me), spool);
  if (link == spool.link()) return;
  if (!me.ok()) throw DataError(me.error() + " The first start needs it, to confirm that you have agreed.");
  spool.set_link(link, participant);
}

/// Takes keys into stretches, and stretches into the spool.
class Recorder {
 public:
  Recorder(Desktop& desktop, const Spool& spool, Progress& progress, const std::atomic<std::int64_t>& skew_ms)
      : desktop_(desktop),
        spool_(spool),
        progress_(progress),
        stretch_(desktop.name(), desktop.tick_ms()),
        skew_ms_(skew_ms) {}

  /// False once the indicator has been closed.
  bool step() {
    const bool wanted = !spool_.paused();
    // Before it resumes, it takes and drops whatever is still queued from the pause.
    const bool steady = recording_ == wanted;
    const DesktopEvents events = desktop_.wait(std::chrono::milliseconds(steady ? 250 : 0));
    if (events.indicator_clicked) {
      // A tremor's second click must not undo the first.
      const auto clicked = std::chrono::steady_clock::now();
      if (!clicked_ || clicked - *clicked_ > std::chrono::milliseconds(1500)) spool_.set_paused(wanted);
      clicked_ = clicked;
    }
    const bool recording = wanted && !spool_.paused();
    set_recording(recording);
    const std::int64_t now = now_ms();
    if (stretch_.is_over(now + skew_ms_)) close_stretch();
    if (steady && recording) {
      for (const DesktopKey& key : events.keys) stretch_.add(key, now + skew_ms_);
      unsaved_ |= !events.keys.empty();
    }
    if (std::abs(now - saved_ms_) > 3000) save();
    return !events.indicator_closed;
  }

  void close_stretch() {
    save();
    spool_.close_draft();
    stretch_ = Stretch(desktop_.name(), desktop_.tick_ms());
  }

 private:
  void set_recording(bool recording) {
    if (recording == recording_) return;
    recording_ = recording;
    close_stretch();
    desktop_.show(recording);
    progress_.begin(recording ? "Recording the rhythm of your typing, never the characters" : "Paused", 0);
  }

  void save() {
    if (unsaved_ && !stretch_.upload().keys.empty()) spool_.save_draft(stretch_.upload());
    unsaved_ = false;
    saved_ms_ = now_ms();
  }

  Desktop& desktop_;
  const Spool& spool_;
  Progress& progress_;
  Stretch stretch_;
  const std::atomic<std::int64_t>& skew_ms_;
  std::optional<bool> recording_;
  std::optional<std::chrono::steady_clock::time_point> clicked_;
  bool unsaved_ = false;
  std::int64_t saved_ms_ = 0;
};

}  // namespace

void record(Desktop& desktop, const Spool& spool, const std::string& link, const std::atomic<bool>& stop,
            Progress& progress) {
  const Client client(link);
  spool.create();
  const Descriptor held(spool.folder(), Opening::read);
  if (!held.try_lock()) throw UsageError("The recorder is running already.");
  // The server tells by its own clock whether a key was typed with consent.
  std::atomic<std::int64_t> skew_ms = 0;
  const auto ask_server = [&] {
    Reply me = client.get("/api/me");
    if (me.ok()) skew_ms = me.body.value("now_ms", now_ms()) - now_ms();
    return me;
  };
  confirm_consent(spool, link, ask_server());

  const auto check_and_send = [&] {
    std::optional<Ban> ban = ban_in(ask_server());
    if (!ban) send_unsent(spool, client, progress);
    return ban;
  };
  Recorder recorder(desktop, spool, progress, skew_ms);
  std::future<std::optional<Ban>> sending;
  std::optional<Ban> ban;
  std::int64_t sent_ms = 0;
  while (recorder.step() && !stop && !ban) {
    if (spool.link().empty()) return;
    // On its own thread, so that a slow server cannot freeze the button that pauses.
    if (!sending.valid() && std::abs(now_ms() - sent_ms) > minute_ms) {
      sent_ms = now_ms();
      sending = std::async(std::launch::async, check_and_send);
    }
    if (sending.valid() && sending.wait_for(std::chrono::seconds(0)) == std::future_status::ready) ban = sending.get();
  }
  recorder.close_stretch();
  if (sending.valid()) sending.wait();
  enforce(ban ? ban : check_and_send(), spool);
}

}  // namespace inkling::collect
