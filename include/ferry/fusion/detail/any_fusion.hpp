#pragma once

#include <ferry/core/error.hpp>
#include <ferry/fusion/detail/run_checker.hpp>
#include <ferry/fusion/packed.hpp>
#include <ferry/fusion/policy.hpp>

#include <type_traits>
#include <utility>

namespace ferry::detail {

/// A fusion policy, with its type erased.
class any_fusion {
 public:
  virtual ~any_fusion() = default;
  /// Refuses an answer that breaks a law. `checker` is the caller's working memory for that.
  virtual void fuse(fusion::request batch, fusion::runs& out, run_checker& checker) const = 0;
  /// Whether it is `fusion::packed`, whose answer for a disjoint batch is known unasked.
  [[nodiscard]] virtual bool is_packed() const noexcept = 0;
};

template <class Fusion>
struct erased_fusion final : any_fusion {
  explicit erased_fusion(Fusion given) : policy{std::move(given)} {}
  void fuse(fusion::request batch, fusion::runs& out,
            [[maybe_unused]] run_checker& checker) const override {
    policy.fuse(batch, out);
    if constexpr (!keeps_fusion_laws<Fusion>) {
      if (const char* law = checker.broken_law(batch, out))
        fail(errc::invalid_argument, "the fusion policy broke a law: ", law);
    }
  }
  [[nodiscard]] bool is_packed() const noexcept override {
    return std::is_same_v<Fusion, fusion::packed>;
  }

  Fusion policy;
};

}  // namespace ferry::detail
