#pragma once

#include <ferry/batch/detail/entry_list.hpp>
#include <ferry/batch/submit_options.hpp>
#include <ferry/core/detail/because.hpp>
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
  /// An empty batch whose destinations, the caller promises, will not overlap.
  explicit batch_base(disjoint_t) noexcept : entries_{true} {}

  /// The number of entries. Empty ones are not recorded, and each block or pitched row is one.
  [[nodiscard]] std::size_t size() const noexcept { return entries_.entries().size(); }
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }
  /// The bytes of all entries, before fusion.
  [[nodiscard]] std::size_t requested_bytes() const noexcept { return entries_.bytes(); }
  /// Forgets the entries. It keeps its capacity and any `disjoint` promise.
  void clear() noexcept { entries_.clear(); }

  friend const entry_list& entries_of(const batch_base& batch) noexcept { return batch.entries_; }

 protected:
  entry_list& list() noexcept { return entries_; }

  template <host_range Host, block_ids HostIds, device_range Device, block_ids DeviceIds>
  [[gnu::flatten]] void add_blocks(const char* call, Host& host, const HostIds& host_ids,
                                   Device& device, const DeviceIds& device_ids,
                                   std::size_t block_length) {
    entries_.record([&, this] {
      const std::size_t count = std::ranges::size(host_ids);
      if (count != std::ranges::size(device_ids)) {
        fail(errc::invalid_argument, "ferry::", call, ": ", count, " host blocks for ",
             std::ranges::size(device_ids), " device blocks");
      }
      const std::size_t block = checked_bytes(call, block_length, sizeof(element_t<Host>));
      if (block == 0) return;
      const std::size_t host_blocks = size_of(host) / block_length;
      const std::size_t device_blocks = size_of(device) / block_length;
      entries_.add_borrowed(
          bytes_of(call, host), bytes_of(call, device), count, block, [&, this](std::size_t i) {
            return std::pair{id_at(call, "host", host_ids, i, host_blocks) * block,
                             id_at(call, "device", device_ids, i, device_blocks) * block};
          });
    });
  }

 private:
  template <block_ids Ids>
  std::size_t id_at(const char* call, const char* side, const Ids& ids, std::size_t i,
                    std::size_t blocks) const {
    const std::ranges::range_value_t<const Ids> id =
        std::ranges::begin(ids)[static_cast<std::ranges::range_difference_t<const Ids>>(i)];
    // A negative id converts to more than any count.
    if (static_cast<std::size_t>(id) >= blocks) refuse_id(call, side, +id, blocks, size() + i);
    return static_cast<std::size_t>(id);
  }

  template <integer Id>
  [[noreturn, gnu::noinline]] static void refuse_id(const char* call, const char* side, Id id,
                                                    std::size_t blocks, std::size_t entry) {
    throw error{errc::out_of_range,
                join("ferry::", call, ": ", side, " block ", id, " is not among its ", blocks,
                     " blocks (entry ", entry, ")"),
                entry};
  }

  entry_list entries_;
};

}  // namespace detail
}  // namespace ferry
