#pragma once

#include <ferry/memory/detail/host_pages.hpp>

#include <cstddef>
#include <memory>

namespace ferry::detail {

/// Where a staging area gets its blocks.
class page_supply {
 public:
  /// The result owns them, and may outlive the supply. Throws `ferry::error`.
  virtual std::shared_ptr<void> obtain(std::size_t bytes) = 0;

 protected:
  ~page_supply() = default;
};

/// Ordinary memory, for work that needs slots where nothing is pinned.
class pageable_supply final : public page_supply {
 public:
  std::shared_ptr<void> obtain(std::size_t bytes) override {
    const auto pages = std::make_shared<host_pages>(bytes);
    return {pages, pages->data()};
  }
};

}  // namespace ferry::detail
