#pragma once

#include <atomic>
#include <cstdint>

namespace ferry::detail {

/// The record of one buffer, as its views know it.
///
/// Records are reused but never freed, and each release advances the generation. So a view can
/// always read its record, and learn that its buffer is gone.
class allocation {
 public:
  allocation() = default;
  allocation(const allocation&) = delete;
  allocation& operator=(const allocation&) = delete;

  /// Gives the memory back once all queued work is done with it.
  virtual void release() noexcept = 0;

  /// Notes that a user has the address, so that any stream may hold work on the memory.
  void escape() noexcept {
    if (!escaped.load(std::memory_order_relaxed)) escaped.store(true, std::memory_order_relaxed);
  }

  std::atomic<std::uint64_t> generation{0};
  std::atomic<bool> escaped{false};

 protected:
  ~allocation() = default;
};

/// The buffer that a view came from. There is none for a user's own pointer.
struct origin {
  allocation* record = nullptr;
  std::uint64_t generation = 0;

  /// Call it when a user gets the address, or a view that holds it.
  void escape() const noexcept {
    if (record != nullptr) record->escape();
  }

  friend bool operator==(const origin&, const origin&) = default;
};

/// Selects constructors that only ferry calls, on memory that it has already checked.
struct trusted_t {
  explicit trusted_t() = default;
};

}  // namespace ferry::detail
