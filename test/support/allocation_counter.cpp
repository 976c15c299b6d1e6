#include "allocation_counter.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocations = 0;
thread_local std::size_t until_failure = SIZE_MAX;

void* allocate(std::size_t bytes, std::size_t alignment) noexcept {
  ++allocations;
  void* data = nullptr;
  if (until_failure-- == 0 || ::posix_memalign(&data, alignment, bytes == 0 ? 1 : bytes) != 0)
    return nullptr;
  return data;
}

void* or_throw(void* data) { return data != nullptr ? data : throw std::bad_alloc{}; }

constexpr std::size_t usual = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

}  // namespace

std::size_t test::allocations_so_far() noexcept { return allocations; }

void test::fail_allocation_after(std::size_t successes) noexcept { until_failure = successes; }

void* operator new(std::size_t bytes) { return or_throw(allocate(bytes, usual)); }
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
  return allocate(bytes, usual);
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return or_throw(allocate(bytes, std::max(usual, static_cast<std::size_t>(alignment))));
}

void operator delete(void* data) noexcept { std::free(data); }
void operator delete(void* data, std::size_t) noexcept { std::free(data); }
void operator delete(void* data, std::align_val_t) noexcept { std::free(data); }
void operator delete(void* data, std::size_t, std::align_val_t) noexcept { std::free(data); }
