#pragma once

#include <ferry/core/stream_ref.hpp>

#include <atomic>
#include <cstdint>
#include <functional>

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
  /// Waits for that work, and returns what frees the memory, which is now the caller's.
  virtual std::function<void(void*)> disown() = 0;
  virtual void used_on(stream_ref stream) = 0;

  std::atomic<std::uint64_t> generation{0};

 protected:
  ~allocation() = default;
};

/// The buffer that a view came from. There is none for a user's own pointer.
struct origin {
  allocation* record = nullptr;
  std::uint64_t generation = 0;

  friend bool operator==(const origin&, const origin&) = default;
};

/// Selects constructors that only ferry calls, on memory that it has already checked.
struct trusted_t {
  explicit trusted_t() = default;
};

}  // namespace ferry::detail
