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

BOOST_AUTO_TEST_SUITE_END()
