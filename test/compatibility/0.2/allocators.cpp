// Allocator adaptors, attachable policies, and the promises that a policy can opt in to.

#include "../0.1/program.hpp"

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): a policy replaces a member by hiding
// it
namespace {

/// A policy on the engine's own device, which never reuses an address.
class bump {
 public:
  using axis = ferry::allocator::axis;

  bump() = default;
  bump(bump&& other) noexcept
      : device_{std::move(other.device_)}, base_{std::exchange(other.base_, nullptr)} {}
  ~bump() {
    if (device_ && base_ != nullptr) device_->free(base_);
  }

  void attach(const ferry::backend::any_device& device, const ferry::options& sizes) {
    device_ = device;
    size_ = sizes.device_budget;
    base_ = static_cast<std::byte*>(device.allocate(size_));
  }

  void* allocate(ferry::stream_ref, std::size_t bytes, std::size_t alignment) {
    const std::size_t begin = (used_ + alignment - 1) / alignment * alignment;
    if (begin > size_ || bytes > size_ - begin) return nullptr;
    used_ = begin + bytes;
    return base_ + begin;
  }

  static void deallocate(ferry::stream_ref, void*, std::size_t, std::size_t) noexcept {}

 private:
  std::optional<ferry::backend::any_device> device_;
  std::byte* base_ = nullptr;
  std::size_t size_ = 0;
  std::size_t used_ = 0;
};

template <class Upstream>
struct counting : ferry::allocator::adaptor<Upstream> {
  explicit counting(int& total) : ferry::allocator::adaptor<Upstream>{Upstream{}}, count{&total} {}

  void* allocate(ferry::stream_ref stream, std::size_t bytes, std::size_t alignment) {
    ++*count;
    return this->upstream().allocate(stream, bytes, alignment);
  }

  int* count;
};

struct own_pages : ferry::pinned::registered {
  void* allocate_staging(std::size_t bytes, std::size_t alignment) {
    ++staged;
    return registered::allocate_staging(bytes, alignment);
  }

  static inline int staged = 0;
};

}  // namespace

template <>
inline constexpr bool ferry::allocator::enable_reuse_at_once<bump> = true;
template <>
inline constexpr bool ferry::pinned::enable_concurrent_calls<own_pages> = true;
template <>
inline constexpr bool ferry::pinned::enable_allocate_staging<own_pages> = true;

namespace {

static_assert(ferry::attachable<bump> && ferry::attachable<counting<bump>>);
static_assert(ferry::allocator::enable_reuse_at_once<counting<bump>>);
static_assert(ferry::allocator::enable_reuse_at_once<ferry::allocator::arena>);
static_assert(counting<ferry::allocator::pooled>::stream_ordered);
static_assert(ferry::pinned::enable_concurrent_calls<ferry::pinned::registered>);

template <class Backend>
void all() {
  int count = 0;
  ferry::basic_engine<Backend, counting<bump>, own_pages> gpu{
      ferry::options{.device_budget = 8 << 20}, counting<bump>{count}};
  const std::vector<int> values(1 << 20, 5);
  expect(std::ranges::equal(gpu.to_host(gpu.to_device(values)), values));
  expect(count == 1 && own_pages::staged > 0);

  // Before its first allocation a pool has nothing to do for these.
  ferry::allocator::adaptor<ferry::allocator::pooled> unused;
  unused.trim();
  unused.enable_peer_access(1);
  unused.upstream().enable_peer_access(1);
}

}  // namespace
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

int main(int argc, char**) {
  return run_program(argc, all<ferry::backend::host>, all<ferry::backend::gpu>);
}
