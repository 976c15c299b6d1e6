#pragma once

#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/streams/policy.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace ferry::detail {

/// A streams policy, with its type erased.
class any_streams {
 public:
  virtual ~any_streams() = default;
  [[nodiscard]] virtual std::size_t stream_count() const = 0;
  [[nodiscard]] virtual std::size_t stream_for(std::size_t chunk) const = 0;
};

template <class Streams>
struct erased_streams final : any_streams {
  explicit erased_streams(Streams given) : policy{std::move(given)} {}
  [[nodiscard]] std::size_t stream_count() const override { return policy.count(); }
  [[nodiscard]] std::size_t stream_for(std::size_t chunk) const override {
    return policy.stream_for(chunk);
  }

  Streams policy;
};

/// What the streams are forked for.
enum class fork_for : unsigned char {
  host_functions,  ///< They go to the side streams, and all device work to the engine's own.
  kernels,
  copies_and_kernels,
};

/// An engine's stream and the side streams of its policy.
///
/// Side streams are used only between `fork` and `join`. So whatever runs on them follows the
/// engine's earlier work and precedes its later work, and the engine stays one logical stream.
///
/// By default CUDA gives a process 4 hardware queues for uploads, 4 for downloads and 8 for
/// kernels. A stream takes one of a kind while it has such work, even work that only waits, and a
/// stream that finds none free queues behind another. Events and host functions take none. So with
/// four streams an engine keeps to a quarter of each kind: the last two carry its copies, one for
/// each direction, and the others its kernels.
class stream_pool {
 public:
  stream_pool(driver_ptr maker, stream_ref own, int priority, const any_streams& policy)
      : driver_{std::move(maker)}, own_{own}, priority_{priority} {
    use_policy(policy);
  }

  /// The policy must last until the next such call. The streams must not be forked.
  void use_policy(const any_streams& policy) {
    const std::size_t count = policy.stream_count();
    if (count == 0 || count > streams::max_count) {
      fail(errc::invalid_argument, "the streams policy asks for ", count,
           " streams; it may have 1 to ", streams::max_count);
    }
    policy_ = &policy;
    count_ = count;
  }

  [[nodiscard]] std::size_t count() const noexcept { return count_; }
  [[nodiscard]] stream_ref own() const noexcept { return own_; }
  [[nodiscard]] int priority() const noexcept { return priority_; }

  void create_streams() {
    for (; created_ + 1 < count_; ++created_) side_[created_] = make_stream(driver_, priority_);
  }

  /// Whether a fork for copies and kernels gives the copies streams of their own.
  [[nodiscard]] bool has_copy_streams() const noexcept { return count_ >= 4; }

  void fork(fork_for purpose) {
    if (count_ == 1) return;
    create_streams();
    purpose_ = purpose;
    forked_at_ = recorded_event{driver_, own_};
  }

  [[nodiscard]] bool forked() const noexcept { return static_cast<bool>(forked_at_); }

  /// The streams of a chunk's device work. Without a fork, all are the engine's own.
  streams::chunk_streams streams_for(std::size_t chunk) {
    if (!forked_at_ || purpose_ == fork_for::host_functions) return {own_, own_, own_};
    const std::size_t index = chosen_for(chunk);
    const stream_ref chosen = use(has_copy_streams() ? index % (count_ - 2) : index);
    streams::chunk_streams on{chosen, chosen, chosen};
    if (has_copy_streams() && purpose_ == fork_for::copies_and_kernels) {
      on.upload = use(count_ - 2);
      on.download = use(count_ - 1);
    }
    return on;
  }

  /// The stream for a host function of a chunk whose device work is on `near`.
  stream_ref for_host_function(std::size_t chunk, stream_ref near) {
    if (!forked_at_ || purpose_ != fork_for::host_functions) return near;
    const std::size_t index = chosen_for(chunk);
    return use(index != 0 ? index : count_ - 1);
  }

  /// Makes later work on `after` follow what `before` holds now.
  void order(stream_ref before, stream_ref after) const {
    if (before.get() != after.get()) driver_->wait(after, recorded_event{driver_, before}.handle());
  }

  /// Makes the engine's stream follow all that the side streams hold now.
  void wait_for_side_streams() const {
    for (std::size_t index = 1; index < count_; ++index) {
      if ((in_use_ >> index & 1U) != 0) order(side_[index - 1].get(), own_);
    }
  }

  void join() {
    if (!forked_at_) return;
    wait_for_side_streams();
    in_use_ = 0;
    forked_at_ = {};
  }

  /// After a failure: waits until nothing queued can touch the caller's memory.
  [[gnu::cold]] void drain() noexcept {
    drain(own_);
    for (std::size_t index = 0; index < created_; ++index) drain(side_[index].get());
    in_use_ = 0;
    forked_at_ = {};
  }

  /// Runs `action`. If it throws, nothing that it queued is still running.
  template <class Action>
  void drain_on_failure(Action action) {
    try {
      action();
    } catch (...) {
      drain();
      throw;
    }
  }

 private:
  [[nodiscard]] std::size_t chosen_for(std::size_t chunk) const {
    const std::size_t index = policy_->stream_for(chunk);
    if (index >= count_) {
      fail(errc::invalid_argument, "the streams policy chose stream ", index, " of ", count_);
    }
    return index;
  }

  stream_ref use(std::size_t index) {
    if (index == 0) return own_;
    const stream_ref stream = side_[index - 1].get();
    if ((in_use_ >> index & 1U) == 0) {
      driver_->wait(stream, forked_at_.handle());
      in_use_ |= 1U << index;
    }
    return stream;
  }

  void drain(stream_ref stream) noexcept {
    // A capturing stream runs nothing, and waiting for it would spoil the capture.
    attempt([&, this] {
      if (!driver_->capturing(stream)) driver_->synchronize(stream);
    });
  }

  driver_ptr driver_;
  stream_ref own_;
  int priority_;
  const any_streams* policy_ = nullptr;
  std::size_t count_ = 1;
  std::array<owned_stream, streams::max_count - 1> side_;
  std::size_t created_ = 0;
  recorded_event forked_at_;
  fork_for purpose_ = fork_for::kernels;
  std::uint32_t in_use_ = 0;  ///< One bit for each side stream that has had work since the fork.
  static_assert(streams::max_count <= 32);
};

}  // namespace ferry::detail
