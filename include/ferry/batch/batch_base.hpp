#pragma once

#include <ferry/batch/ledger.hpp>
#include <ferry/batch/submit_options.hpp>
#include <ferry/core/because.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/operand.hpp>

#include <cstddef>
#include <ranges>
#include <utility>

namespace ferry {

/// Block numbers: a random-access range of any integer type.
template <class Ids>
concept block_ids =
    std::ranges::random_access_range<const Ids> && std::ranges::sized_range<const Ids> &&
    integer<std::ranges::range_value_t<const Ids>>;

namespace detail {

template <class Ids>
using why_no_ids =
    unless<block_ids<Ids>, because::block_ids_must_be_a_random_access_range_of_integers<Ids>>;

/// What write and read batches share. A batch belongs to no engine, and is a copyable value.
class batch_base {
 public:
  batch_base() = default;
  explicit batch_base(disjoint_t) noexcept : ledger_{true} {}

  /// The entries. Empty ones are not recorded, and each block or pitched row is one.
  [[nodiscard]] std::size_t size() const noexcept { return ledger_.entries().size(); }
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }
  /// The bytes of all entries, before fusion.
  [[nodiscard]] std::size_t requested_bytes() const noexcept { return ledger_.bytes(); }
  /// Forgets the entries. It keeps its capacity and its promise.
  void clear() noexcept { ledger_.clear(); }

  friend const ledger& ledger_of(const batch_base& batch) noexcept { return batch.ledger_; }

 protected:
  ledger& book() noexcept { return ledger_; }

  template <host_range Host, block_ids HostIds, device_range Device, block_ids DeviceIds>
  [[gnu::flatten]] void add_blocks(const char* call, Host& host, const HostIds& host_ids,
                                   Device& device, const DeviceIds& device_ids,
                                   std::size_t block_length) {
    ledger_.record([&] {
      const std::size_t count = std::ranges::size(host_ids);
      if (count != std::ranges::size(device_ids)) {
        fail(errc::invalid_argument, "ferry::", call, ": ", count, " host blocks for ",
             std::ranges::size(device_ids), " device blocks");
      }
      const std::size_t block = checked_bytes(call, block_length, sizeof(element_t<Host>));
      if (block == 0) return;
      check_ids(call, "host", host_ids, size_of(host) / block_length);
      check_ids(call, "device", device_ids, size_of(device) / block_length);
      ledger_.add_borrowed(
          bytes_of(call, host), bytes_of(call, device), count, block, [&](std::size_t i) {
            return std::pair{static_cast<std::size_t>(id_at(host_ids, i)) * block,
                             static_cast<std::size_t>(id_at(device_ids, i)) * block};
          });
    });
  }

 private:
  template <block_ids Ids>
  static std::ranges::range_value_t<const Ids> id_at(const Ids& ids, std::size_t i) {
    return std::ranges::begin(ids)[static_cast<std::ranges::range_difference_t<const Ids>>(i)];
  }

  template <block_ids Ids>
  void check_ids(const char* call, const char* side, const Ids& ids, std::size_t blocks) const {
    for (std::size_t i = 0; i < std::ranges::size(ids); ++i) {
      // A negative one converts to more than any count.
      if (static_cast<std::size_t>(id_at(ids, i)) < blocks) continue;
      throw error{errc::out_of_range,
                  join("ferry::", call, ": ", side, " block ", +id_at(ids, i), " is not among its ",
                       blocks, " blocks (entry ", size() + i, ")"),
                  size() + i};
    }
  }

  ledger ledger_;
};

}  // namespace detail
}  // namespace ferry
