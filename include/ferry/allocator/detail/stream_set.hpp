#pragma once

#include <ferry/allocator/detail/block.hpp>
#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/intrusive_list.hpp>
#include <ferry/core/error.hpp>

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// Which work of a fork may use a block that was not passed to that fork.
struct fork_rules {
  /// `options::protect_forks`. Without it, users name the streams of their own work in `used_on`.
  bool protect_forks = true;
  /// Calls take host memory by its address, so ferry never learns which forks were given it.
  bool host_memory = false;

  [[nodiscard]] bool need_events() const noexcept { return protect_forks || host_memory; }
};

/// The streams of the engines that share memory. The `stream_set`'s mutex guards it.
class engine_table {
 public:
  using visitor = void (*)(void* context, const stream_state_ptr& engine);

  virtual ~engine_table() = default;
  virtual void add(const stream_state_ptr& engine) = 0;
  virtual void remove(const stream_state& engine) noexcept = 0;
  [[nodiscard]] virtual bool has(stream_ref stream) const noexcept = 0;
  virtual void for_each(visitor visit, void* context) const = 0;
  /// Takes blocks out of `freed`, and returns one that waits for the forks on behalf of them all.
  /// If it throws, `freed` still has its blocks.
  virtual block& request_events(intrusive_list<block>& freed, fork_rules rules) const = 0;
};

/// The table of an engine that was never forked. Only a program that forks compiles `fork_table`.
class single_engine_table final : public engine_table {
 public:
  void add(const stream_state_ptr& engine) override {
    if (engine_) fail(errc::backend_failure, "a fork was made without a fork_table");
    engine_ = engine;
  }
  void remove(const stream_state&) noexcept override { engine_.reset(); }
  [[nodiscard]] bool has(stream_ref stream) const noexcept override {
    return engine_ && engine_->handle() == stream;
  }
  void for_each(visitor visit, void* context) const override {
    if (engine_) visit(context, engine_);
  }
  block& request_events(intrusive_list<block>& freed, fork_rules) const override {
    return freed.pop_front();
  }

 private:
  stream_state_ptr engine_;
};

/// The streams that may use the memory of an engine and its forks. Any thread may call it.
class stream_set {
 public:
  explicit stream_set(driver_ptr device) : driver_{std::move(device)} {}

  [[nodiscard]] const driver_ptr& device() const noexcept { return driver_; }

  /// Every engine but the first needs `fork_table::install` before it.
  void add_engine(const stream_state_ptr& engine) {
    const std::lock_guard lock{mutex_};
    engines_->add(engine);
    ++engine_count_;
  }

  void remove_engine(const stream_state_ptr& engine) noexcept {
    const std::lock_guard lock{mutex_};
    engines_->remove(*engine);
    --engine_count_;
  }

  [[nodiscard]] std::size_t engine_count() const noexcept { return engine_count_; }

  /// Whether the first engine has ever been forked.
  [[nodiscard]] bool forked() const noexcept { return forked_; }

  /// Whether `stream` is one of the engines'.
  [[nodiscard]] bool has_engine_on(stream_ref stream) {
    if (driver_->per_thread(stream)) return false;
    const std::lock_guard lock{mutex_};
    return engines_->has(stream);
  }

  template <class Visit>
  void for_each_engine(Visit visit) {
    const std::lock_guard lock{mutex_};
    engines_->for_each(
        [](void* context, const stream_state_ptr& engine) {
          (*static_cast<Visit*>(context))(engine);
        },
        &visit);
  }

  /// See `engine_table::request_events`.
  block& request_fork_events(intrusive_list<block>& freed, fork_rules rules) {
    const std::lock_guard lock{mutex_};
    return engines_->request_events(freed, rules);
  }

  template <class>
  friend class fork_table;
  template <class>
  friend class named_streams;

 private:
  driver_ptr driver_;
  std::mutex mutex_;
  std::unique_ptr<engine_table> engines_{new single_engine_table};
  std::atomic<bool> forked_{false};
  std::atomic<std::size_t> engine_count_{0};
  std::shared_ptr<void> named_;  ///< The `named_streams`, once a user has named one.
};

}  // namespace ferry::detail
