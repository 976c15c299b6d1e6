// The manual's page on threads and cores, with checks of what it says.

#include "support/folder.hpp"
#include "support/support.hpp"

#include <ferry/interop/file.hpp>

#include <sched.h>

BOOST_AUTO_TEST_SUITE(doc_cores)

using test::all_are;

FERRY_GPU_TEST(chosen_cpus) {
  const std::vector<int> cpus{::sched_getcpu()};
  ferry::basic_engine<ferry::executor::pool> gpu{ferry::options{},
                                                 ferry::executor::pool::on_cpus(cpus)};
  BOOST_TEST(all_are(gpu.to_host(gpu.to_device(std::vector(1 << 20, 6))), 6));
}

FERRY_GPU_TEST(a_file_in_place) {
  const test::folder temporary;
  const std::filesystem::path path = temporary.path / "weights";
  std::vector<float> host(2 << 20);
  ferry::engine writer;
  writer.download(writer.to_device(std::vector(host.size(), 1.5F)),
                  ferry::file::create(path).sink<float>());

  ferry::basic_engine<ferry::staging::in_place> gpu;
  const auto weights = gpu.to_device(ferry::file::open(path).source<float>());
  gpu.download(weights, host);
  BOOST_TEST(all_are(host, 1.5F));
  BOOST_TEST(gpu.stats().download.routes.ring == 0U);
}

namespace {

struct pin_downloads {
  using axis = ferry::staging::axis;

  static ferry::staging::method run(ferry::staging::transfer& work,
                                    ferry::staging::resources& with) {
    const std::optional<ferry::staging::host_end> end = with.host_end_of(work);
    if (!end || with.request().uploads) return ferry::staging::ring<>{}.run(work, with);
    const ferry::staging::temporary_pin pinned{with.device(), end->memory};
    with.copy_in_place(end->memory);
    return with.finish_in_place();
  }
};

}  // namespace

FERRY_TEST(a_strategy_with_no_slots) {
  test::engine<Backend, pin_downloads> gpu;
  BOOST_TEST(all_are(gpu.to_host(gpu.to_device(std::vector(100'000, 6))), 6));
  BOOST_TEST(gpu.stats().download.routes.direct == 1U);
}

BOOST_AUTO_TEST_SUITE_END()
