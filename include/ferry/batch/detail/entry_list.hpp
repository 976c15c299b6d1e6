#pragma once

#include <ferry/batch/detail/payload_buffer.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/box.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/staging/detail/row_copy.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <utility>
#include <vector>

namespace ferry {
class pending;
}

namespace ferry::detail {

class engine_state;
struct batch_operands;

inline constexpr std::size_t max_batch_entries = std::size_t{1} << 30;

struct entry {
  std::byte* device;
  std::uintptr_t host;  ///< An address if it is borrowed, else an offset in the batch's payload.
  std::size_t size;
};

enum class entry_kind : unsigned char { deferred, copied, filled, borrowed, borrowed_pinned };

/// Consecutive entries that are alike in all but their places, so that they are checked once.
struct entry_group {
  origin from;
  entry_kind kind;
  std::size_t period;  ///< The bytes of a fill's pattern.
  std::size_t end;     ///< Past its last entry.
  // Bounds on its entries' host memory.
  std::uintptr_t host_begin;
  std::uintptr_t host_end;

  [[nodiscard]] bool borrows() const noexcept { return kind >= entry_kind::borrowed; }
};

/// The entries that are not plain runs of bytes, such as transposes and conversions. Each has an
/// empty `entry` in its place. The opt-in header that records them also submits their batch.
struct deferred_entries {
  using submitter = pending (*)(engine_state& engine, const batch_operands& what, bool async);

  std::vector<std::shared_ptr<const void>> operands;
  submitter submit = nullptr;  ///< It is null if there are none.
};

/// Rethrows the current failure as one of entry `index`.
[[noreturn, gnu::noinline]] inline void rethrow_for_entry(std::size_t index) {
  try {
    throw;
  } catch (const error& failure) {
    throw error{failure.code(), join(failure.what(), " (entry ", index, ")"), index};
  } catch (const std::bad_alloc&) {
    throw error{errc::out_of_memory, join("ferry: no host memory to record entry ", index), index};
  }
}

/// Runs `check`, and adds the entry's index to its error. `index` is read only if it throws.
template <class Check>
void naming_entry(const std::size_t& index, Check check) {
  try {
    check();
  } catch (const error&) {
    rethrow_for_entry(index);
  }
}

/// What a batch has recorded, for either direction.
///
/// Invariant: a rejected entry changes nothing. So each addition first checks and reserves, which
/// may throw, and then appends, which cannot.
class entry_list {
 public:
  entry_list() = default;
  explicit entry_list(bool promised_disjoint) noexcept : disjoint_{promised_disjoint} {}
  entry_list(const entry_list&) = default;
  entry_list(entry_list&& other) noexcept : disjoint_{other.disjoint_} { swap(other); }
  entry_list& operator=(entry_list other) noexcept {
    swap(other);
    return *this;
  }

  [[nodiscard]] std::span<const entry> entries() const noexcept { return entries_; }
  [[nodiscard]] std::span<const entry_group> groups() const noexcept { return groups_; }
  [[nodiscard]] const payload_buffer& payload() const noexcept { return payload_; }
  [[nodiscard]] std::size_t bytes() const noexcept { return totals_.bytes; }
  [[nodiscard]] std::size_t smallest() const noexcept { return totals_.smallest; }
  [[nodiscard]] std::size_t largest() const noexcept { return totals_.largest; }

  [[nodiscard]] const deferred_entries& deferred() const noexcept { return deferred_; }
  [[nodiscard]] bool disjoint() const noexcept { return disjoint_; }

  [[nodiscard]] std::byte* host_of(const entry& each, const entry_group& group) const noexcept {
    return group.borrows() ? pointer_to(each.host) : payload_.data() + each.host;
  }

  void clear() noexcept {
    entries_.clear();
    groups_.clear();
    totals_ = {};
    payload_.clear();
    deferred_.operands.clear();
    deferred_.submit = nullptr;
  }

  /// An empty list that shares this one's payload, so that it can `append` some of its groups.
  [[nodiscard]] entry_list with_no_entries() const noexcept {
    entry_list result{disjoint_};
    result.payload_ = payload_;
    return result;
  }

  void append(entry_group group, std::span<const entry> members) {
    reserve(members.size(), 0);
    for (const entry& each : members) {
      entries_.push_back(each);
      group.end = entries_.size();
      commit(group, 1, each.size);
    }
  }

  void add_deferred(std::shared_ptr<const void> operands, std::size_t bytes,
                    deferred_entries::submitter submit) {
    reserve(1, bytes);
    deferred_.operands.push_back(std::move(operands));
    deferred_.submit = submit;
    entries_.push_back({});
    commit({{}, entry_kind::deferred, 0, entries_.size(), 0, 0}, 1, bytes);
  }

  /// Runs `add`, and names the next entry in any failure of it that names none.
  template <class Add>
  void record(Add add) {
    try {
      add();
    } catch (const error& failure) {
      if (failure.entry()) throw;
      rethrow_for_entry(entries_.size());
    } catch (const std::bad_alloc&) {
      rethrow_for_entry(entries_.size());
    }
  }

  /// Makes room for `count` entries of `size` bytes. Up to `calls` calls of `add_borrowed` can then
  /// add them without throwing.
  void reserve(std::size_t count, std::size_t size, std::size_t calls = 1) {
    if (count > max_batch_entries - entries_.size()) {
      fail(errc::out_of_range, "ferry: a batch holds at most ", max_batch_entries, " entries");
    }
    std::size_t added = 0;
    if (__builtin_mul_overflow(count, size, &added) || added > max_bytes - totals_.bytes) {
      fail(errc::size_overflow, "ferry: ", count, " times ", size, " bytes overflow a batch of ",
           totals_.bytes);
    }
    entries_.make_room(count);
    groups_.make_room(calls);
  }

  void add_borrowed(const host_bytes& host, const device_bytes& device) {
    add_borrowed(host, device, 1, host.size, [](std::size_t) { return std::pair{0U, 0U}; });
  }

  /// Adds `count` entries of `size` bytes. `offsets(i)` gives the offsets of entry `i` in `host`
  /// and in `device`, or throws.
  template <class Offsets>
  void add_borrowed(const host_bytes& host, const device_bytes& device, std::size_t count,
                    std::size_t size, Offsets offsets) {
    if (count == 0 || size == 0) return;
    reserve(count, size);
    entry* const added = entries_.end();
    for (std::size_t i = 0; i < count; ++i) {
      const auto [on_host, on_device] = offsets(i);
      added[i] = {device.data + on_device, address_of(host.data) + on_host, size};
    }
    entries_.extend(count);
    const entry_kind kind = host.said_pinned ? entry_kind::borrowed_pinned : entry_kind::borrowed;
    commit({device.from, kind, 0, entries_.size(), address_of(host.data),
            address_of(host.data) + host.size},
           count, size);
  }

  /// Pitched memory is an entry for each row, as far as rows cannot be joined.
  void add_borrowed(const host_box& host, const device_box& device) {
    if (host.shape.bytes() == 0) return;
    const box_pair pair = simplified({host.shape, host.steps, device.steps});
    add_borrowed(host.reach, device.reach, pair.shape.all_rows(), pair.shape.row_bytes,
                 [&](std::size_t row) {
                   return std::pair{pair.first.offset(pair.shape, row),
                                    pair.second.offset(pair.shape, row)};
                 });
  }

  void add_copied(const host_bytes& host, const device_bytes& device) {
    add_kept(entry_kind::copied, device, host.size,
             [&](std::byte* kept) { std::memcpy(kept, host.data, host.size); });
  }

  void add_copied(const host_box& host, const device_box& device) {
    add_kept(entry_kind::copied, device, host.shape.bytes(), [&](std::byte* kept) {
      pack_rows(host.shape, host.reach.data, host.steps, 0, host.shape.bytes(), kept, copy_cached);
    });
  }

  /// `device` is flat or pitched memory, or the reach, count, size and offsets of some runs.
  template <class... Device>
  void add_fill(std::span<const std::byte> pattern, const Device&... device) {
    add_kept(entry_kind::filled, device..., pattern.size(),
             [&](std::byte* kept) { std::memcpy(kept, pattern.data(), pattern.size()); });
  }

 private:
  struct totals {
    std::size_t bytes = 0;
    std::size_t smallest = SIZE_MAX;
    std::size_t largest = 0;
  };

  /// `write` puts `kept_bytes` into the payload: the rows to write, packed, or a fill's pattern.
  template <class Write>
  void add_kept(entry_kind kind, const device_bytes& device, std::size_t kept_bytes, Write write) {
    if (device.size == 0) return;
    reserve(1, device.size);
    entries_.emplace_back(device.data, keep(kept_bytes, write), device.size);
    commit_kept(kind, device.from, kept_bytes, 1, device.size);
  }

  template <class Write>
  void add_kept(entry_kind kind, const device_box& device, std::size_t kept_bytes, Write write) {
    if (device.shape.bytes() == 0) return;
    const box_pair pair = simplified({device.shape, device.steps, device.steps});
    add_kept(
        kind, device.reach, pair.shape.all_rows(), pair.shape.row_bytes,
        [&](std::size_t row) { return pair.first.offset(pair.shape, row); }, kept_bytes, write);
  }

  template <class Offsets, class Write>
  void add_kept(entry_kind kind, const device_bytes& reach, std::size_t count, std::size_t size,
                Offsets offsets, std::size_t kept_bytes, Write write) {
    reserve(count, size);
    const std::size_t offset = keep(kept_bytes, write);
    const std::size_t step = kind == entry_kind::filled ? 0 : size;
    for (std::size_t i = 0; i < count; ++i)
      entries_.push_back({reach.data + offsets(i), offset + i * step, size});
    commit_kept(kind, reach.from, kept_bytes, count, size);
  }

  /// Appends `bytes` to the payload, has `write` fill them, and returns their offset.
  template <class Write>
  std::size_t keep(std::size_t bytes, Write write) {
    const std::size_t offset = payload_.extend(bytes);
    write(payload_.data() + offset);
    return offset;
  }

  void commit_kept(entry_kind kind, origin from, std::size_t kept_bytes, std::size_t count,
                   std::size_t size) noexcept {
    commit({from, kind, kind == entry_kind::filled ? kept_bytes : 0, entries_.size(), 0, 0}, count,
           size);
  }

  void commit(const entry_group& added, std::size_t count, std::size_t size) noexcept {
    totals_ = {totals_.bytes + count * size, std::min(totals_.smallest, size),
               std::max(totals_.largest, size)};
    entry_group* const last = groups_.empty() ? nullptr : &groups_.back();
    if (last == nullptr || last->from != added.from || last->kind != added.kind ||
        last->period != added.period) {
      groups_.push_back(added);
      return;
    }
    last->end = added.end;
    last->host_begin = std::min(last->host_begin, added.host_begin);
    last->host_end = std::max(last->host_end, added.host_end);
  }

  void swap(entry_list& other) noexcept {
    entries_.swap(other.entries_);
    groups_.swap(other.groups_);
    payload_.swap(other.payload_);
    std::swap(deferred_, other.deferred_);
    std::swap(totals_, other.totals_);
    std::swap(disjoint_, other.disjoint_);
  }

  scratch_vector<entry> entries_;
  scratch_vector<entry_group> groups_;
  payload_buffer payload_;
  deferred_entries deferred_;
  totals totals_;
  bool disjoint_ = false;
};

}  // namespace ferry::detail
