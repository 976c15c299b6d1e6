#pragma once

#include <dlfcn.h>

#include <atomic>

namespace ferry::detail {

/// Keeps the shared library that calls it loaded until the process ends.
///
/// A call leaves objects behind that point into the caller's library: reused allocation records,
/// threads, deleters and queued host functions. Another library's engine may own them long after
/// `dlclose`. It is hidden so that each library has a copy of its own.
[[gnu::visibility("hidden")]] inline void keep_code_resident() noexcept {
  static std::atomic<bool> done{false};
  if (done.load(std::memory_order_relaxed)) [[likely]]
    return;
  done = true;
  Dl_info own{};
  if (::dladdr(&done, &own) != 0) ::dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

}  // namespace ferry::detail
