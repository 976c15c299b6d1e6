// Copies in place, by ferry's strategy and by a user's; a pool's CPUs; a device's properties.

#include "../0.1/program.hpp"

#include <ferry/staging/in_place.hpp>
#include <ferry/staging/temporary_pin.hpp>

#include <sched.h>

#include <optional>
#include <span>
#include <vector>

namespace {

namespace staging = ferry::staging;

/// Pins all of a flat copy at once.
struct pin_whole {
  using axis = staging::axis;

  static staging::method run(staging::transfer& work, staging::resources& with) {
    const std::optional<staging::host_end> end = with.host_end_of(work);
    expect(with.request().threads != 0);
    if (!end || end->file != -1 || with.request().coherent)
      return staging::ring<>{}.run(work, with);
    expect(end->file_offset == 0 && with.chunk_bytes({staging::method::driver, 512, 0}) == 512);
    const staging::temporary_pin pinned{with.device(), end->memory};
    with.copy_in_place(end->memory);
    return with.finish_in_place();
  }
};

struct polling_executor {
  using axis = ferry::executor::axis;
  static std::size_t concurrency() { return 1; }
  static void offer(const ferry::executor::job& job, std::size_t) noexcept {
    if (job.expects_more()) job();
  }
};

template <class Backend>
void all() {
  const ferry::backend::any_device device = Backend::open(std::nullopt, std::nullopt);
  const ferry::backend::device_properties properties = device.properties();
  expect(properties.numa_node >= -1 &&
         properties.holds_pinned_pages == (Backend::runs_kernels && !properties.coherent));

  const std::vector<int> sent(2 << 20, 7);
  const auto copies_in_place = [&](auto gpu) {
    expect(std::ranges::equal(gpu.to_host(gpu.to_device(sent)), sent));
    return gpu.stats().upload.routes.direct == 1 && gpu.stats().download.routes.direct == 1;
  };
  expect(copies_in_place(ferry::basic_engine<Backend, staging::in_place>{}) != properties.coherent);
  expect(copies_in_place(ferry::basic_engine<Backend, pin_whole>{}) != properties.coherent);
  expect(!copies_in_place(ferry::basic_engine<Backend, polling_executor>{}));

  using ferry::executor::pool;
  expect(!copies_in_place(ferry::basic_engine<Backend, pool>{ferry::options{.threads = 2},
                                                             pool::on_cpus({::sched_getcpu()})}));
  expect(refused(ferry::errc::invalid_argument, [] { return pool::on_cpus({}); }));
}

}  // namespace

int main(int argc, char**) {
  return run_program(argc, all<ferry::backend::host>, all<ferry::backend::gpu>);
}
