#pragma once

#include <cfenv>

namespace ferry::detail {

/// While it lives, this thread rounds to nearest, keeps subnormals and traps on nothing, whatever
/// the user or -ffast-math has set. It restores the thread's flags too.
class default_float_environment {
 public:
  default_float_environment() noexcept {
    std::fegetenv(&before_);
    std::fesetenv(FE_DFL_ENV);
  }

  default_float_environment(const default_float_environment&) = delete;
  default_float_environment& operator=(const default_float_environment&) = delete;
  ~default_float_environment() { std::fesetenv(&before_); }

 private:
  std::fenv_t before_{};
};

}  // namespace ferry::detail
