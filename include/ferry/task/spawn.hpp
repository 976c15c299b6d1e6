#pragma once

#include <ferry/core/detail/because.hpp>
#include <ferry/engine/basic_engine.hpp>
#include <ferry/task/detail/task_pool.hpp>
#include <ferry/task/task.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

template <class Function, class Engine>
constexpr auto diagnose_task() {
  using kept = std::decay_t<Function>;
  if constexpr (!std::constructible_from<kept, Function> || !std::invocable<kept&, Engine&>) {
    return because::task_function_must_take_auto_ref_and_be_copied_or_moved_in<kept>{};
  } else {
    using result = std::invoke_result_t<kept&, Engine&>;
    return unless<task_result<result>,
                  because::task_function_must_return_a_movable_value<result>>{};
  }
}

template <class Function, class Engine>
using why_no_task = decltype(diagnose_task<Function, Engine>());

template <class Engine, class Function, class Result>
struct function_task final : task_result_state<Result> {
  template <class Given>
  function_task(trusted_t, Given&& given) : function{std::in_place, std::forward<Given>(given)} {}

  static void run(task_state& state, Engine& side) {
    auto& self = static_cast<function_task&>(state);
    // NOLINTBEGIN(bugprone-unchecked-optional-access): it is dropped only after this
    if constexpr (std::is_void_v<Result>) {
      std::invoke(*self.function, side);
    } else {
      self.result.emplace(std::invoke(*self.function, side));
    }
    // NOLINTEND(bugprone-unchecked-optional-access)
  }

  void drop_function() noexcept override { function.reset(); }

  std::optional<Function> function;
};

template <class Result, class Engine, class Function>
std::shared_ptr<task_result_state<Result>> start_task(Engine& gpu, Function&& function) {
  using state = function_task<Engine, std::decay_t<Function>, Result>;
  engine_state& own = state_of(gpu);
  return own.perform("spawn", 0, under_capture::refused, [&] {
    auto made = std::make_shared<state>(trusted_t{}, std::forward<Function>(function));
    made->parent = own.staging.monitor;
    if (!own.tasks)
      own.tasks = std::make_unique<task_pool<Engine>>(gpu.fork(), own.shared->sizes.max_tasks);
    event after{{own.shared->device, own.stream}, capture_id::none, own.shared->streams.get()};
    static_cast<task_pool<Engine>&>(*own.tasks).start({made, state::run, std::move(after)});
    return made;
  });
}

}  // namespace detail

/// A function that `spawn` can copy or move in, that takes an `Engine&`, and that returns
/// a `task_result`.
template <class Function, class Engine>
concept task_function = detail::accepted<detail::why_no_task<Function, Engine>>;

/// Calls a copy of `function` on another thread, with a fork of `gpu` that follows all that `gpu`
/// has queued. Later work on `gpu` does not wait for it. The fork is kept for a later task.
///
/// Up to `options::max_tasks` run at once, and the others wait for their turn. Destroying `gpu`
/// waits for them all. It is refused under graph capture.
template <transfer_engine Engine, task_function<Engine> Function>
[[nodiscard]] auto spawn(Engine& gpu, Function&& function) {
  using result = std::remove_cv_t<std::invoke_result_t<std::decay_t<Function>&, Engine&>>;
  return task<result>{detail::trusted_t{},
                      detail::start_task<result>(gpu, std::forward<Function>(function))};
}

template <transfer_engine Engine, class Function, class Why = detail::why_no_task<Function, Engine>>
  requires(!detail::accepted<Why>)
void spawn(Engine&, Function&&) = delete;

}  // namespace ferry
