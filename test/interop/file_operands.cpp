// Files as entries of batches, as strided views, and with conversions.

#include "strided/strided_support.hpp"
#include "support/folder.hpp"

#include <ferry/interop/file.hpp>
#include <ferry/prepared.hpp>

#include <sys/mman.h>

#include <fstream>

BOOST_AUTO_TEST_SUITE(interop_file_operands)

using namespace test;
using byte = std::uint8_t;

namespace {

struct stored {
  template <class T>
  explicit stored(const std::vector<T>& values, std::size_t offset = 0) {
    std::ofstream out{path};
    out << std::string(offset, '#');
    out.write(reinterpret_cast<const char*>(values.data()),
              static_cast<std::streamsize>(values.size() * sizeof(T)));
  }

  [[nodiscard]] bytes contents() const {
    bytes all(file_size(path));
    std::ifstream{path}.read(reinterpret_cast<char*>(all.data()), std::ssize(all));
    return all;
  }

  /// Whether each page is in the page cache.
  [[nodiscard]] bytes cached() const {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const std::size_t size = file_size(path);
    void* const mapping = ::mmap(nullptr, size, PROT_NONE, MAP_SHARED, descriptor, 0);
    bytes pages(ferry::detail::divide_up(size, static_cast<std::size_t>(::getpagesize())));
    BOOST_TEST(::mincore(mapping, size, pages.data()) == 0);
    ::munmap(mapping, size);
    ::close(descriptor);
    for (byte& each : pages) each &= 1;
    return pages;
  }

  /// False on a file system that is only memory.
  [[nodiscard]] bool evict() const {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    ::fsync(descriptor);
    ::posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
    ::close(descriptor);
    return std::ranges::count(cached(), 1) == 0;
  }

  folder temporary;
  std::filesystem::path path = temporary.path / "data";
};

verdict files_can_be_evicted(boost::unit_test::test_unit_id) {
  return ::getpagesize() == 4096 && stored{bytes(kib)}.evict() ? verdict{true}
                                                               : failure("no file can be evicted");
}

/// The read or write system calls of the process so far.
std::size_t system_calls(const std::string& kind) {
  std::ifstream counts{"/proc/self/io"};
  std::size_t count = 0;
  for (std::string name; counts >> name >> count && name != kind;) {
  }
  return count;
}

}  // namespace

FERRY_UNCHECKED_TEST(random_slices_of_a_file_agree) {
  dice random{1};
  engine<Backend> gpu{{.chunk_bytes = 8 * kib}};
  for (int round = 0; round < 100; ++round) {
    const random_layout from{random, random.shape(20'000), true};
    const std::vector<std::size_t> places = from.places();
    const std::size_t skipped = random.below(9);
    const stored data{counting_from<int>(0, from.storage), skipped};
    const auto view = ferry::file::open(data.path).strided<int>(
        skipped + sizeof(int) * std::ranges::min(places), from.shape, from.strides);
    BOOST_TEST_REQUIRE(
        same(gpu.to_host(gpu.to_device(view)), std::vector<int>(places.begin(), places.end())));
    auto narrow = gpu.template allocate<__half>(places.size());
    auto wide = gpu.template allocate<double>(places.size());
    ferry::write_batch writes;
    writes.write(ferry::convert<double>(view), wide);
    writes.write(ferry::convert<__half>(view), narrow);
    gpu.submit(writes);
    BOOST_TEST_REQUIRE(same(gpu.to_host(wide), std::vector<double>(places.begin(), places.end())));
    std::vector<float> rounded;
    rounded.reserve(places.size());
    for (const std::size_t place : places) rounded.push_back(__half{static_cast<float>(place)});
    BOOST_TEST_REQUIRE(same(gpu.to_host(ferry::convert<float>(narrow)), rounded));
  }
}

FERRY_TEST(neighbouring_ranges_are_read_and_written_together) {
  dice random{2};
  constexpr std::size_t count = 1000;
  std::vector<std::size_t> starts{3};
  for (std::size_t i = 0; i < count; ++i) starts.push_back(starts.back() + 1 + random.below(600));
  bytes values = random_bytes(starts.back());
  const stored given{values};
  const stored saved{bytes{values.begin(), values.begin() + 3}};
  engine<Backend> gpu;
  std::vector<ferry::device_buffer<byte>> tensors(count);
  ferry::write_batch writes;
  ferry::read_batch reads;
  {
    const auto in = ferry::file::open(given.path);
    const auto out = ferry::file::update(saved.path);
    for (const std::size_t i : random.permutation(count)) {
      tensors[i] = gpu.template allocate<byte>(starts[i + 1] - starts[i]);
      writes.write(in.source<byte>(starts[i], tensors[i].size()), tensors[i]);
      reads.read(tensors[i], out.sink<byte>(starts[i]));
    }
  }
  gpu.submit(writes);
  gpu.submit(reads);
  BOOST_TEST(same(saved.contents(), values));

  // A file is read at each submit.
  values[5] = static_cast<byte>(~values[5]);
  gpu.download(gpu.to_device(values), ferry::file::update(given.path).sink<byte>());
  const std::size_t before = system_calls("syscr:") + system_calls("syscw:");
  gpu.submit(writes);
  gpu.submit(reads);
  BOOST_TEST(system_calls("syscr:") + system_calls("syscw:") - before < 40U);
  BOOST_TEST(same(saved.contents(), values));
  BOOST_TEST(gpu.stats().download.requests == 2 * count + 1);
}

FERRY_TEST(later_entries_win_in_a_file_and_on_the_device) {
  const stored data{bytes{1, 2, 3, 4}};
  engine<Backend> gpu;
  auto device = gpu.template zeros<byte>(6);
  ferry::write_batch writes;
  writes.write(ferry::file::open(data.path).source<byte>(), device.subspan(2));
  writes.fill(device.subspan(5), 9);
  writes.write(ferry::file::open(data.path).strided<byte>(0, {2, 2}).permute({1, 0}), device);
  gpu.submit(writes);
  BOOST_TEST(same(gpu.to_host(device), bytes{1, 3, 2, 4, 3, 9}));
  ferry::read_batch reads;
  reads.read(device, ferry::file::update(data.path).sink<byte>(1));
  reads.read(ferry::convert<std::uint16_t>(device.subspan(5)),
             ferry::file::update(data.path).sink<std::uint16_t>());
  gpu.submit(reads);
  BOOST_TEST(same(data.contents(), bytes{9, 0, 3, 2, 4, 3, 9}));

  gpu.fill(device, 0);
  FERRY_CHECK_ERROR(gpu.submit_async(writes), invalid_argument, "spawn", "(entry 0)");
  FERRY_CHECK_ERROR(ferry::prepare(gpu, reads), invalid_argument, "has a file", "(entry 0)");
  BOOST_TEST(all_are(gpu.to_host(device), 0));
  FERRY_CHECK_ERROR(ferry::file::open(data.path).strided<int>(4, {1, 1}), io_failure,
                    data.path.string(), "too few");
  std::filesystem::resize_file(data.path, 2);
  FERRY_CHECK_ERROR(gpu.submit(writes), io_failure, data.path.string(), "ends before");
}

FERRY_UNCHECKED_TEST(one_range_of_a_file_goes_to_many_buffers_in_place) {
  const bytes values = random_bytes(6 * mib);
  const stored data{values};
  const auto file = ferry::file::open(data.path);
  engine<Backend, ferry::staging::in_place> gpu;
  for (const std::size_t gap : {0U, 1U}) {
    std::vector<std::pair<std::size_t, ferry::device_buffer<byte>>> tensors;
    ferry::write_batch writes;
    for (std::size_t at = 9, size = 1; at + size <= values.size();
         at += size + gap, size = size * 3 / 2 + 1) {
      tensors.emplace_back(at, gpu.template zeros<byte>(size));
      writes.write(file.source<byte>(at, size), tensors.back().second);
    }
    gpu.reset_stats();
    gpu.submit(writes);
    BOOST_TEST(gpu.stats().upload.routes.direct ==
               (is_gpu<Backend> && gap == 0 ? tensors.size() : 0));
    for (const auto& [at, tensor] : tensors)
      BOOST_TEST(same(gpu.to_host(tensor), std::span{values}.subspan(at, tensor.size())));
  }
}

BOOST_AUTO_TEST_CASE(a_slice_of_a_cold_file_reads_only_its_pages,
                     *boost::unit_test::precondition(files_can_be_evicted)) {
  const stored data{counting_from<int>(0, 64 * 8192)};
  engine<ferry::backend::host> gpu;
  BOOST_TEST_REQUIRE(data.evict());
  const auto shard = gpu.to_host(
      gpu.to_device(ferry::file::open(data.path).strided<int>(0, {64, 8192}).slice(1, 2000, 100)));
  BOOST_TEST(shard[63 * 100 + 99] == 63 * 8192 + 2099);
  bytes wanted(512);
  for (std::size_t row = 0; row < 64; ++row) wanted[8 * row + 1] = wanted[8 * row + 2] = 1;
  BOOST_TEST(same(data.cached(), wanted));
}

BOOST_AUTO_TEST_CASE(a_cold_file_is_read_past_the_cache_at_any_offset,
                     *boost::unit_test::precondition(files_can_be_evicted)) {
  const bytes values = random_bytes(8 * mib + 77);
  const stored data{values};
  engine<ferry::backend::host> gpu{{.threads = 1, .chunk_bytes = 3 * mib}};
  for (const std::size_t offset : {0U, 4097U}) {
    BOOST_TEST_REQUIRE(data.evict());
    BOOST_TEST(same(gpu.to_host(gpu.to_device(ferry::file::open(data.path).source<byte>(offset))),
                    std::span{values}.subspan(offset)));
    BOOST_TEST(all_are(data.cached(), 0));
  }
}

BOOST_AUTO_TEST_SUITE_END()
