#pragma once

#include <ferry/allocator/detail/block.hpp>
#include <ferry/allocator/detail/stream_set.hpp>
#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/core/detail/intrusive_list.hpp>
#include <ferry/core/size.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// Adds to `uses` the event that follows whatever `fork` may have queued on a block by its address.
inline void request_fork_event(const stream_state_ptr& fork, fork_rules rules, use_list& uses) {
  if (!rules.host_memory && !fork->uses_raw_addresses()) return;
  // With the forks unprotected, only an async call can still hold host memory.
  const event_number event = rules.protect_forks ? fork->request() : fork->last_borrow();
  if (event != 0) uses.push_back(fork, 0, event);
}

/// The streams of an engine and its forks, by handle.
template <class Lazy = void>
class fork_table final : public engine_table {
 public:
  /// Gives `streams` a table, unless it has one. Call it before a fork's stream is added.
  static void install(stream_set& streams) {
    const std::lock_guard lock{streams.mutex_};
    if (streams.forked_) return;
    auto table = std::make_unique<fork_table>();
    const auto add_to_table = [](void* to, const stream_state_ptr& engine) {
      static_cast<fork_table*>(to)->add(engine);
    };
    streams.engines_->for_each(add_to_table, table.get());
    streams.engines_ = std::move(table);
    streams.forked_ = true;
  }

  void add(const stream_state_ptr& engine) override { engines_.emplace(key_of(*engine), engine); }
  void remove(const stream_state& engine) noexcept override { engines_.erase(key_of(engine)); }

  [[nodiscard]] bool has(stream_ref stream) const noexcept override {
    const auto found = engines_.lower_bound({address_of(stream.get()), 0});
    return found != engines_.end() && found->second->handle() == stream;
  }

  void for_each(visitor visit, void* context) const override {
    for (const auto& engine : engines_) visit(context, engine.second);
  }

  /// Several blocks become the dependents of an empty one, which has no `home`.
  block& request_events(intrusive_list<block>& freed, fork_rules rules) const override {
    if (block& only = freed.front(); freed.size() == 1) {
      request_all(rules, only.uses, only.home.get());
      return freed.pop_front();
    }
    use_list uses;
    request_all(rules, uses, nullptr);
    block& group = block::obtain();
    group.uses.swap(uses);
    group.free_number = freed.front().free_number;
    group.held_bytes = 0;
    while (!freed.empty()) {
      group.held_bytes += freed.front().held_bytes;
      group.dependents.push_back(freed.pop_front());
    }
    return group;
  }

 private:
  /// Two engines may have been lent the same stream.
  using key = std::pair<std::uintptr_t, std::uintptr_t>;

  static key key_of(const stream_state& engine) noexcept {
    return {address_of(engine.handle().get()), address_of(&engine)};
  }

  void request_all(fork_rules rules, use_list& uses, const stream_state* except) const {
    for (const auto& engine : engines_) {
      if (engine.second.get() != except) request_fork_event(engine.second, rules, uses);
    }
  }

  std::map<key, stream_state_ptr> engines_;
};

}  // namespace ferry::detail
