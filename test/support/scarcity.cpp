#include "scarcity.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocations = 0;
thread_local test::countdown allocation_fault;
thread_local test::countdown thread_fault;

void* allocate(std::size_t bytes, std::size_t alignment) noexcept {
  ++allocations;
  void* data = nullptr;
  if (allocation_fault.step() || ::posix_memalign(&data, alignment, bytes == 0 ? 1 : bytes) != 0)
    return nullptr;
  return data;
}

void* or_throw(void* data) { return data != nullptr ? data : throw std::bad_alloc{}; }

constexpr std::size_t usual = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

}  // namespace

std::size_t test::allocations_so_far() noexcept { return allocations; }

test::countdown& test::until_allocation_fails() noexcept { return allocation_fault; }

test::countdown& test::until_thread_start_fails() noexcept { return thread_fault; }

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those are reserved
extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*start)(void*), void* argument) noexcept {
  static const auto real =
      reinterpret_cast<decltype(&pthread_create)>(::dlsym(RTLD_NEXT, "pthread_create"));
  return thread_fault.step() ? EAGAIN : real(thread, attributes, start, argument);
}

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
