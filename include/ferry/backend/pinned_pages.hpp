#pragma once

#include <ferry/backend/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/gauge.hpp>
#include <ferry/memory/host_pages.hpp>

#include <cstddef>
#include <memory>
#include <utility>

namespace ferry::detail {

/// Pinned host memory. Registering huge pages costs about half of what `cudaHostAlloc` does.
/// Destruction waits for the whole device.
class pinned_pages {
 public:
  pinned_pages(driver_ptr pinner, std::shared_ptr<gauge> usage, std::size_t bytes)
      : driver_{std::move(pinner)}, usage_{std::move(usage)}, pages_{bytes} {
    driver_->pin(pages_.data(), bytes);
    usage_->add(bytes);
  }

  pinned_pages(const pinned_pages&) = delete;
  pinned_pages& operator=(const pinned_pages&) = delete;

  ~pinned_pages() {
    usage_->subtract(pages_.size());
    attempt([this] {
      const driver_scope scope{*driver_};
      driver_->unpin(pages_.data());
    });
  }

  [[nodiscard]] std::byte* data() const noexcept { return pages_.data(); }
  [[nodiscard]] std::size_t size() const noexcept { return pages_.size(); }

 private:
  driver_ptr driver_;
  std::shared_ptr<gauge> usage_;
  host_pages pages_;
};

}  // namespace ferry::detail
