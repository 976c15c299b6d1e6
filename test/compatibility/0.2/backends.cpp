// An open device, and wrappers of it.

#include "../0.1/program.hpp"

#include <ferry/testing/backend_laws.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): a policy replaces a member by hiding
// it
namespace {

namespace backend = ferry::backend;
using backend::any_device;
using ferry::stream_ref;

static_assert(backend::device<any_device> && backend::has_streams<any_device> &&
              backend::has_events<any_device> && backend::has_memory<any_device>);
static_assert(backend::has_pinning<any_device> && backend::has_pools<any_device> &&
              backend::has_batched_copies<any_device> && backend::has_kernels<any_device> &&
              backend::has_capture<any_device>);

int memsets = 0;

struct deriving : any_device {
  void memset(stream_ref stream, void* to, std::byte value, std::size_t bytes) const {
    ++memsets;
    any_device::memset(stream, to, value, bytes);
  }
};

struct holding {
  [[nodiscard]] const any_device& upstream() const { return inner; }
  any_device inner;
};

static_assert(backend::device_wrapper<deriving> && backend::device_wrapper<holding>);

template <class Backend>
struct wrapping : Backend {
  static holding open(std::optional<int> device, const std::optional<stream_ref>& lent) {
    return {deriving{Backend::open(device, lent)}};
  }
};

void use_memory(const any_device& device, stream_ref stream) {
  std::vector<char> host{1, 2, 3, 4, 0, 0, 0, 0};
  device.pin(host.data(), host.size());
  auto* const block = static_cast<char*>(device.allocate(4));
  const backend::location found = device.locate(block);
  expect(found.kind == backend::memory_type::device && found.end - found.begin >= 4);
  expect(found.device == device.ordinal() && !found.unmapped && found.same_address);
  expect(device.locate(host.data()).kind == backend::memory_type::pinned);
  expect(!found.in_place() && backend::location{backend::memory_type::managed}.in_place());

  device.memset(stream, block, std::byte{9}, 4);
  device.copy_2d(stream, host.data(), 2, block, 1, 1, 2);
  device.copy_batch(stream, std::array<const void*, 1>{&host[3]}, std::array<void*, 1>{block + 2},
                    std::array<std::size_t, 1>{1});
  device.copy(stream, block, &host[4], 4);
  device.synchronize(stream);
  expect(holds(std::span{host}.last(4), {1, 3, 4, 9}));
  device.free(block);
  device.unpin(host.data());
  expect(device.locate(host.data()).kind == backend::memory_type::pageable);

  if (backend::pool_handle pool = device.create_pool()) {
    void* const data = device.allocate_async(pool, stream, 64);
    expect(data != nullptr);
    device.free_async(pool, stream, data);
    device.enable_peer_access(pool, device.ordinal());
    device.trim_pool(pool);
    device.destroy_pool(pool);
  }
}

template <class Backend>
void all() {
  const any_device device = Backend::open(std::nullopt, std::nullopt);
  expect(!device.is_dry() && device.free_bytes() > 0);
  const stream_ref stream = device.create_stream(-1);
  expect(device.stream_priority(stream) == -1 && !device.is_capturing(stream));
  expect(device.capture_of(stream) == backend::capture_id::none);
  static_assert(backend::capture_id::blocked != backend::capture_id::none);

  bool ran = false;
  device.launch_host_function(stream, [](void* flag) { *static_cast<bool*>(flag) = true; }, &ran);
  backend::event_handle event = device.create_event();
  device.record_event(event, stream);
  device.wait_event(stream, event);
  device.synchronize_event(event);
  expect(ran && device.query_event(event));
  device.destroy_event(event);

  use_memory(device, stream);
  if (!Backend::runs_kernels) {
    expect(refused(ferry::errc::backend_failure,
                   [&] { device.launch_kernel(stream, nullptr, {}, nullptr); }));
  }
  const stream_ref own = backend::make_stream_ref<deriving>(&ran);
  expect(refused(ferry::errc::wrong_memory_space, [&] { device.synchronize(own); }));
  device.destroy_stream(stream);
  device.synchronize_device();

  ferry::basic_engine<wrapping<Backend>> gpu;
  expect(holds(gpu.to_host(gpu.template zeros<int>(2)), {0, 0}) && memsets == 1);
  expect(ferry::testing::broken_backend_law(wrapping<Backend>{}).empty());
}

}  // namespace
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

int main(int argc, char**) { return run_program(argc, all<backend::host>, all<backend::gpu>); }
