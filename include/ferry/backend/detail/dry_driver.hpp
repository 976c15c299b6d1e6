#pragma once

#include <ferry/backend/detail/box_rows.hpp>
#include <ferry/backend/detail/driver.hpp>
#include <ferry/backend/detail/gpu/locator.hpp>
#include <ferry/backend/detail/memory_map.hpp>
#include <ferry/backend/detail/minimal_driver.hpp>
#include <ferry/core/detail/free_list.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <dlfcn.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <mutex>
#include <optional>
#include <span>

namespace ferry::detail {

/// All work is done the moment it is queued, and does nothing but zero the host memory that it
/// would have written. Device memory is addresses that no process can map.
template <class Lazy>
class dry_driver final : public minimal_driver {
 public:
  using minimal_driver::allocate;
  using minimal_driver::destroy;
  using minimal_driver::free;

  explicit dry_driver(int device) : minimal_driver{backend_id::dry, device} {
    // Only a program that already uses CUDA can have pinned or device memory of its own.
    if (void* const library = ::dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD)) {
      attempt([this] { cuda_.emplace(); });
      ::dlclose(library);
    }
  }

  stream_ref create_stream(int) override {
    return {reinterpret_cast<CUstream_st*>(pointer_to(first_address + ++shared().streams)),
            backend_id::dry};
  }
  void destroy(stream_ref) noexcept override {}
  void synchronize(stream_ref) override {}
  void synchronize_device() override {}

  event_handle create_event() override { return nullptr; }
  void destroy(event_handle) noexcept override {}
  void record(event_handle, stream_ref) override {}
  bool ready(event_handle) override { return true; }
  void synchronize(event_handle) override {}
  void wait(stream_ref, event_handle) override {}

  std::size_t free_bytes() override { return std::size_t{1} << 50; }

  void* allocate(std::size_t bytes) override {
    const std::lock_guard lock{shared().mutex};
    const auto offset = shared().addresses.take(round_up(bytes, device_alignment));
    if (!offset) fail(errc::out_of_memory, "the dry backend is out of addresses");
    const std::uintptr_t begin = first_address + *offset;
    shared().known.add(space::device, pointer_to(begin), bytes, device());
    return pointer_to(begin);
  }

  void free(void* data) noexcept override {
    const location block = shared().known.remove(data);
    const std::lock_guard lock{shared().mutex};
    if (block.kind == space::device)
      shared().addresses.give(block.begin - first_address,
                              round_up(block.end - block.begin, device_alignment));
  }

  void pin(void* data, std::size_t bytes) override {
    shared().known.add(space::pinned, data, bytes, device());
  }
  void pin_read_only(void* data, std::size_t bytes) override { pin(data, bytes); }
  void unpin(void* data) noexcept override { shared().known.remove(data); }

  location locate(const void* address) override {
    location found = shared().known.locate(address);
    if (found.kind == space::pageable && cuda_ && address_of(address) < first_address)
      attempt([&, this] { found = (*cuda_)(address); });
    return found;
  }

  void copy(stream_ref, const void*, void* to, std::size_t bytes) override {
    if (is_host(to)) std::memset(to, 0, bytes);
  }
  void copy_between(stream_ref, const void*, int, void*, int, std::size_t) override {}
  void copy_rows(stream_ref, const void*, std::size_t, void* to, std::size_t to_pitch,
                 std::size_t width, std::size_t rows) override {
    if (is_host(to)) zero({{}, {address_of(to), to_pitch, 0}, width, rows, 0, width * rows, 1});
  }

  bool has_kernels() override { return true; }
  void move(stream_ref stream, const descriptor_table& table, const launch_shape&) override {
    for (std::size_t i = 0; i < table.count; ++i)
      copy(stream, table.copies[i].from, table.copies[i].to, table.copies[i].size);
  }
  void move(stream_ref, const box_descriptor& rows) override {
    if (is_host(row_at(rows, rows.to, rows.first / rows.row_bytes) + rows.first % rows.row_bytes))
      zero(rows);
  }
  bool load(const builtin_kernel&) override { return true; }
  void run(stream_ref, const builtin_kernel& kernel, const launch_shape&,
           std::span<std::byte> parameter) override {
    kernel.on_host(parameter.data(), zeroed_memory{*this});
  }

  void fill(stream_ref, void*, std::size_t, std::span<const std::byte>) override {}
  void call(stream_ref, void (*function)(void*), void* argument) override { function(argument); }
  void launch(stream_ref, const void*, const launch_shape&, void**) override {}

 private:
  static constexpr std::uintptr_t first_address = std::uintptr_t{1} << 60;

  struct zeroed_memory final : kernel_memory {
    explicit zeroed_memory(dry_driver& given) noexcept : device{given} {}

    void copy(const void*, void* to, std::size_t bytes) const noexcept override {
      if (device.is_host(to)) std::memset(to, 0, bytes);
    }
    void read(const void* from, void* variable, std::size_t bytes) const noexcept override {
      device.is_host(from) ? std::memcpy(variable, from, bytes) : std::memset(variable, 0, bytes);
    }
    void write(const void* variable, void* to, std::size_t bytes) const noexcept override {
      copy(variable, to, bytes);
    }

    dry_driver& device;
  };

  struct process_state {
    std::mutex mutex;
    lazily<Lazy, free_list> addresses{6 * first_address};
    memory_map<Lazy> known;
    std::atomic<std::size_t> streams{0};
  };

  static process_state& shared() {
    return backend_states::in<process_state>(backend_states::get().dry);
  }

  bool is_host(const void* address) {
    return address_of(address) < first_address && locate(address).kind <= space::pinned;
  }

  static void zero(const box_descriptor& rows) noexcept {
    for_each_row(rows, [](const std::byte*, std::byte* to, std::size_t width) {
      std::memset(to, 0, width);
    });
  }

  /// Finds the program's own CUDA memory.
  std::optional<lazily<Lazy, gpu_locator>> cuda_;
};

}  // namespace ferry::detail
