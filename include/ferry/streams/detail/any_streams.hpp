#pragma once

#include <cstddef>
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

}  // namespace ferry::detail
