#pragma once

#include <utility>

namespace ferry::detail {

/// Runs an action at the end of its scope. The action must not throw.
template <class Action>
class [[nodiscard]] finally {
 public:
  explicit finally(Action action) noexcept : action_{std::move(action)} {}
  finally(const finally&) = delete;
  finally& operator=(const finally&) = delete;
  ~finally() { action_(); }

 private:
  Action action_;
};

}  // namespace ferry::detail
