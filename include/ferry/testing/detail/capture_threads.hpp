#pragma once

#include <ferry/backend/detail/host/checking.hpp>
#include <ferry/core/error.hpp>
#include <ferry/testing/detail/race_report.hpp>
#include <ferry/testing/finding.hpp>

#include <optional>
#include <string_view>
#include <thread>

namespace ferry::detail {

/// CUDA crashes if one thread uses a stream while another begins or ends a capture on it. This
/// finds that for one stream, whichever of the two came first.
///
/// A call of the stream's own engine hands the stream to the calling thread. A user who names the
/// stream is trusted to know whose it is, unless it is capturing. Any other use is a hazard if
/// another thread captures the stream with no such call in between.
class capture_threads {
 public:
  explicit capture_threads(race_report& findings) noexcept : findings_{findings} {}

  void begin_call() noexcept {
    if (capturer_ && !capturer_->is_this_thread()) capturer_.reset();
    last_use_.reset();
  }

  void begin_capture() noexcept {
    capturer_ = thread_use{};
    if (last_use_ && !last_use_->is_this_thread()) report(*last_use_);
  }

  void use(bool by_own_engine, bool capturing) noexcept {
    const thread_use now;
    const std::string_view call = now.by.name;
    const bool named = call == host_activity::no_call || call == "wait" || call == "used_on";
    if (by_own_engine || (named && !capturing)) return;
    if (capturer_ && !capturer_->is_this_thread()) report(now);
    if (!named) last_use_ = now;
  }

 private:
  struct thread_use {
    [[nodiscard]] bool is_this_thread() const noexcept {
      return thread == std::this_thread::get_id();
    }

    std::thread::id thread = std::this_thread::get_id();
    testing::operation by{host_activity::get().call, host_activity::get().where};
  };

  void report(const thread_use& use) noexcept {
    findings_.add(testing::flaw::misuse, use.by, {},
                  join("misuse: ", race_report::text_of(use.by),
                       " uses a stream that another thread captures"));
  }

  race_report& findings_;
  std::optional<thread_use> capturer_;  ///< Of the latest capture.
  std::optional<thread_use> last_use_;  ///< By neither the engine nor a user who named the stream.
};

}  // namespace ferry::detail
