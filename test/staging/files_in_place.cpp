// Files and their mappings, under the strategy that pins a user's pages.

#include "staging/in_place_support.hpp"
#include "support/folder.hpp"

#include <ferry/interop/file.hpp>

#include <fcntl.h>
#include <sys/mman.h>

#include <fstream>

BOOST_AUTO_TEST_SUITE(staging_files_in_place)

using namespace test;
namespace staging = ferry::staging;
using byte = std::uint8_t;

namespace {

struct data_file {
  explicit data_file(const bytes& values) {
    std::ofstream{path}.write(reinterpret_cast<const char*>(values.data()), std::ssize(values));
  }

  folder temporary;
  std::filesystem::path path = temporary.path / "data";
};

}  // namespace

FERRY_TEST(a_cached_file_is_mapped_at_any_offset) {
  pin_control control;
  auto gpu = watched_engine<Backend>(control);
  const bytes values = random_bytes(5 * mib + 12);
  const data_file stored{values};
  const auto file = ferry::file::open(stored.path);
  for (const std::size_t offset : {0U, 4U, 4100U}) {
    const auto device = gpu.to_device(file.source<std::uint32_t>(offset));
    BOOST_TEST(same(gpu.to_host(ferry::view_as<byte>(device)), std::span{values}.subspan(offset)));
  }
  BOOST_TEST((gpu.stats().upload.routes == ferry::route_stats{.direct = 3}));
  BOOST_TEST(control.pinned == 0);
}

FERRY_TEST(a_private_mapping_of_a_file_is_staged_and_can_be_pinned) {
  const bytes values = random_bytes(8 * mib);
  const data_file stored{values};
  const int descriptor = ::open(stored.path.c_str(), O_RDONLY | O_CLOEXEC);
  for (const int sharing : {MAP_PRIVATE, MAP_SHARED}) {
    void* const data = ::mmap(nullptr, values.size(), PROT_READ, sharing, descriptor, 0);
    const std::span mapped{static_cast<const byte*>(data), values.size()};
    engine<Backend, staging::in_place> gpu;
    BOOST_TEST(same(gpu.to_host(gpu.to_device(mapped)), values));
    BOOST_TEST(gpu.stats().upload.routes.ring == (sharing == MAP_PRIVATE ? 1U : 0U));
    {
      const auto guard = gpu.pin(mapped);
      BOOST_TEST(same(gpu.to_host(gpu.to_device(guard.view())), values));
    }
    ::munmap(data, values.size());
  }
  ::close(descriptor);
}

FERRY_TEST(a_file_that_has_shrunk_is_an_error) {
  pin_control control;
  auto gpu = watched_engine<Backend>(control);
  for (const std::size_t left : {std::size_t{0}, 3 * mib, 5 * mib - 1}) {
    const data_file stored{random_bytes(5 * mib)};
    const auto source = ferry::file::open(stored.path).source<byte>();
    std::filesystem::resize_file(stored.path, left);
    FERRY_CHECK_ERROR(gpu.to_device(source), io_failure, "data", "ends before");
  }
}

FERRY_GPU_TEST(a_file_that_shrinks_at_any_step_is_an_error) {
  for (const auto step : {&pin_control::before_pin, &pin_control::before_copy}) {
    for (const int pieces : {1, 3}) {
      const data_file stored{random_bytes(5 * mib)};
      pin_control control;
      control.*step = [&] {
        if (control.pinned == pieces) std::filesystem::resize_file(stored.path, 0);
      };
      auto gpu = watched_engine<ferry::backend::gpu>(control);
      FERRY_CHECK_ERROR(gpu.to_device(ferry::file::open(stored.path).source<byte>()), io_failure,
                        "ends before");
    }
  }
}

BOOST_AUTO_TEST_CASE(a_device_that_copies_with_the_cpu_is_given_no_mapped_file) {
  engine<ferry::backend::host, staging::in_place> gpu;
  const bytes values = random_bytes(4 * mib);
  const data_file stored{values};
  BOOST_TEST(
      same(gpu.to_host(gpu.to_device(ferry::file::open(stored.path).source<byte>())), values));
  BOOST_TEST(gpu.stats().upload.routes.ring == 1U);
}

BOOST_AUTO_TEST_CASE(a_coherent_device_is_given_no_mapped_file) {
  using coherent = claiming<ferry::backend::host>;
  engine<coherent, staging::in_place> gpu{ferry::options{},
                                          coherent{{.coherent = true, .holds_pinned_pages = true}}};
  const data_file stored{random_bytes(4 * mib)};
  BOOST_TEST(gpu.to_device(ferry::file::open(stored.path).source<byte>()).size() == 4 * mib);
  BOOST_TEST(gpu.stats().upload.routes.ring == 1U);
}

BOOST_AUTO_TEST_SUITE_END()
