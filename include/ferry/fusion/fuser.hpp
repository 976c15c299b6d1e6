#pragma once

#include <ferry/fusion/packed.hpp>
#include <ferry/fusion/policy.hpp>

#include <type_traits>
#include <utility>

namespace ferry::detail {

/// A fusion policy, with its type erased.
class fuser {
 public:
  virtual ~fuser() = default;
  virtual void fuse(fusion::request batch, fusion::runs& out) const = 0;
  /// Whether it is `fusion::packed`, whose answer for a disjoint batch is known unasked.
  [[nodiscard]] virtual bool is_packed() const noexcept = 0;
};

template <class Fusion>
struct erased_fusion final : fuser {
  explicit erased_fusion(Fusion given) : policy{std::move(given)} {}
  void fuse(fusion::request batch, fusion::runs& out) const override { policy.fuse(batch, out); }
  [[nodiscard]] bool is_packed() const noexcept override {
    return std::is_same_v<Fusion, fusion::packed>;
  }

  Fusion policy;
};

}  // namespace ferry::detail
