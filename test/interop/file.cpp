#include "support/folder.hpp"
#include "support/jobs.hpp"
#include "support/support.hpp"

#include <ferry/interop/file.hpp>
#include <ferry/pipeline.cuh>

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <thread>

namespace test {
/// If it is set, it gets the inode of all that this thread syncs.
inline thread_local std::vector<::ino_t>* synced_inodes = nullptr;
}  // namespace test

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int fsync(int descriptor) {
  struct stat status{};
  if (test::synced_inodes != nullptr && ::fstat(descriptor, &status) == 0)
    test::synced_inodes->push_back(status.st_ino);
  return static_cast<int>(::syscall(SYS_fsync, descriptor));
}

BOOST_AUTO_TEST_SUITE(interop_file)

using namespace test;

FERRY_TEST(elements_go_to_any_offset_and_come_back) {
  const folder temporary;
  at_every_size<Backend>(4, [&](auto& gpu, std::size_t count) {
    const words values = random_words(count);
    const bytes header{1, 2, 3};
    gpu.download(gpu.to_device(header),
                 ferry::file::create(temporary.path / "data").sink<std::uint8_t>());
    const auto out = ferry::file::update(temporary.path / "data");
    gpu.download(gpu.to_device(values), out.sink<std::uint32_t>(3));
    out.sync();
    const auto in = ferry::file::open(temporary.path / "data");
    BOOST_TEST(in.size_bytes() == 3 + 4 * count);
    BOOST_TEST(same(gpu.to_host(gpu.to_device(in.source<std::uint8_t>(0, 3))), header));
    BOOST_TEST(same(gpu.to_host(gpu.to_device(in.source<std::uint32_t>(3))), values));
  });
}

FERRY_TEST(offsets_pass_4_gib) {
  const folder temporary;
  engine<Backend> gpu;
  const auto sparse = ferry::file::create(temporary.path / "sparse");
  const std::size_t far = (std::size_t{1} << 32) + 5;
  const words values = random_words(10);
  gpu.download(gpu.to_device(values), sparse.sink<std::uint32_t>(far));
  BOOST_TEST(sparse.size_bytes() == far + 40);
  BOOST_TEST(same(gpu.to_host(gpu.to_device(sparse.source<std::uint32_t>(far))), values));
}

FERRY_TEST(errors_name_the_file) {
  const folder temporary;
  engine<Backend> gpu;
  const auto path = temporary.path / "weights";
  FERRY_CHECK_ERROR(ferry::file::open(path), io_failure, path.native(), "No such file");
  FERRY_CHECK_ERROR(ferry::file::open(temporary.path), io_failure, "is a directory");
  BOOST_TEST_REQUIRE(::mkfifo((temporary.path / "pipe").c_str(), 0600) == 0);
  FERRY_CHECK_ERROR(ferry::file::open(temporary.path / "pipe"), io_failure,
                    "pipe: it has no offsets");

  auto device = gpu.template zeros<std::uint8_t>(mib + 1);
  gpu.download(device, ferry::file::create(path).sink<std::uint8_t>());
  const auto in = ferry::file::open(path);
  FERRY_CHECK_ERROR(in.source<int>(), io_failure, "weights has 1048577 bytes, too few for 1048580");
  FERRY_CHECK_ERROR(in.source<char>(2 * mib), io_failure, "at offset 2097152");
  FERRY_CHECK_ERROR(gpu.download(device, in.sink<std::uint8_t>()), io_failure, "cannot write",
                    "create or update", "weights");
  const auto whole = in.source<std::uint8_t>();
  std::filesystem::resize_file(path, 1000);
  FERRY_CHECK_ERROR(gpu.upload(whole, device), io_failure, "ferry::upload",
                    "weights: it ends before byte");
  FERRY_CHECK_ERROR(gpu.download(device, ferry::file::update("/dev/full").sink<std::uint8_t>()),
                    io_failure, "/dev/full: No space left");
  gpu.fill(device, 9);
  BOOST_TEST(all_are(gpu.to_host(device), 9));
}

namespace {

template <class To>
struct convert {
  To operator()(std::uint16_t x) const { return static_cast<To>(x); }
};

struct previous {
  std::uint16_t operator()(const ferry::window<std::uint16_t>& w) const { return w[-1]; }
};

::ino_t inode_of(const std::filesystem::path& path) {
  struct stat status{};
  BOOST_TEST_REQUIRE(::stat(path.c_str(), &status) == 0);
  return status.st_ino;
}

verdict leases_work(boost::unit_test::test_unit_id) {
  std::string name = std::filesystem::temp_directory_path() / "ferry-XXXXXX";
  const int descriptor = ::mkstemp(name.data());
  const bool leased = ::fcntl(descriptor, F_SETLEASE, F_WRLCK) == 0;
  ::close(descriptor);
  ::unlink(name.c_str());
  return leased ? verdict{true} : failure("this file system has no leases");
}

}  // namespace

/// A file of 16-bit numbers, which takes many chunks.
struct numbers_file {  // NOLINT(misc-use-internal-linkage): test cases derive from it
  static constexpr std::size_t count = 20'000;
  static constexpr std::size_t start = 4 * count;

  numbers_file() {
    std::memcpy(values.data(), random_bytes(2 * count).data(), 2 * count);
    gpu.download(gpu.to_device(values), file.sink<std::uint16_t>(start));
  }

  template <class T>
  auto read(std::size_t offset) {
    return gpu.to_host(gpu.to_device(file.source<T>(offset, count)));
  }

  template <class To>
  void convert_to(const ferry::file& target, std::size_t offset) {
    gpu.run(ferry::pipeline<std::uint16_t>{} | ferry::map(convert<To>{}),
            file.source<std::uint16_t>(start, count), target.sink<To>(offset));
  }

  template <class To>
  verdict converts_at(std::size_t offset) {
    convert_to<To>(file, offset);
    std::vector<To> wanted(count);
    std::ranges::transform(values, wanted.begin(), convert<To>{});
    return same(read<To>(offset), wanted);
  }

  folder temporary;
  engine<ferry::backend::host> gpu{ferry::options{.threads = 3, .chunk_bytes = 4 * kib}};
  ferry::file file = ferry::file::create(temporary.path / "numbers");
  std::vector<std::uint16_t> values = std::vector<std::uint16_t>(count);
};

BOOST_FIXTURE_TEST_CASE(a_sink_may_not_overtake_its_source, numbers_file) {
  std::filesystem::create_hard_link(temporary.path / "numbers", temporary.path / "link");
  for (const ferry::file& target : {file, ferry::file::update(temporary.path / "numbers"),
                                    ferry::file::update(temporary.path / "link")}) {
    FERRY_CHECK_ERROR(convert_to<std::uint32_t>(target, start), overlap, "ferry::run", "overlaps");
    FERRY_CHECK_ERROR(convert_to<std::uint32_t>(target, start - count), overlap, "overlaps");
    FERRY_CHECK_ERROR(convert_to<std::uint16_t>(target, start + 1), overlap, "overlaps");
    FERRY_CHECK_ERROR(convert_to<std::uint8_t>(target, start + 2 * count - 1), overlap, "overlaps");
  }
  FERRY_CHECK_ERROR(
      gpu.for_each_chunk(ferry::inputs(file.source<std::uint16_t>(start)),
                         ferry::outputs(file.sink<std::uint16_t>(start)),
                         {.varying = true, .expansion = 2}, [](auto& chunk) { chunk.keep(0); }),
      overlap, "overlaps");
  BOOST_TEST(file.size_bytes() == start + 2 * count);
  BOOST_TEST(same(read<std::uint16_t>(start), values));
}

BOOST_AUTO_TEST_CASE(a_sink_may_stay_behind_its_source_or_clear_of_it) {
  constexpr std::size_t start = numbers_file::start;
  constexpr std::size_t size = 2 * numbers_file::count;
  BOOST_TEST(numbers_file{}.converts_at<std::uint16_t>(start));
  BOOST_TEST(numbers_file{}.converts_at<std::uint16_t>(start - 3));
  BOOST_TEST(numbers_file{}.converts_at<std::uint8_t>(start));
  BOOST_TEST(numbers_file{}.converts_at<std::uint32_t>(start - size));
  BOOST_TEST(numbers_file{}.converts_at<std::uint32_t>(start + size));
}

BOOST_FIXTURE_TEST_CASE(a_halo_works_in_place, numbers_file) {
  gpu.run(ferry::pipeline<std::uint16_t>{} | ferry::stencil({.halo = 1}, previous{}),
          file.source<std::uint16_t>(start), file.sink<std::uint16_t>(start));
  std::shift_right(values.begin(), values.end(), 1);
  BOOST_TEST(same(read<std::uint16_t>(start), values));
}

BOOST_FIXTURE_TEST_CASE(two_sinks_may_not_overlap, numbers_file) {
  const auto write_both = [&, this](const ferry::file& target, std::size_t second) {
    return gpu.for_each_chunk(
        ferry::inputs(values),
        ferry::outputs(target.sink<std::uint8_t>(), target.sink<std::uint8_t>(second)), {},
        [](auto&) {});
  };
  FERRY_CHECK_ERROR(write_both(file, 0), overlap, "two outputs");
  FERRY_CHECK_ERROR(write_both(file, count - 1), overlap, "two outputs");
  BOOST_TEST(write_both(file, count) == count);
  BOOST_TEST(write_both(ferry::file::update("/dev/null"), 0) == count);
}

BOOST_AUTO_TEST_CASE(opening_waits_for_a_lease, *boost::unit_test::precondition(leases_work)) {
  const folder temporary;
  const auto path = temporary.path / "leased";
  const int holder = ::open(path.c_str(), O_RDWR | O_CREAT, 0600);
  BOOST_TEST_REQUIRE(::write(holder, "abc", 3) == 3);
  ::fcntl(holder, F_SETSIG, SIGURG);  // which is ignored
  BOOST_TEST_REQUIRE(::fcntl(holder, F_SETLEASE, F_WRLCK) == 0);
  const std::jthread yields{[&](const std::stop_token& stop) {
    while (::fcntl(holder, F_GETLEASE) == F_WRLCK && !stop.stop_requested())
      std::this_thread::yield();
    ::close(holder);
  }};
  BOOST_TEST(ferry::file::open(path).size_bytes() == 3U);
}

BOOST_AUTO_TEST_CASE(sync_reaches_the_folder_of_a_new_file) {
  const folder temporary;
  std::filesystem::create_directory(temporary.path / "inner");
  std::filesystem::create_symlink("inner/new", temporary.path / "link");
  const auto made = ferry::file::create(temporary.path / "link");
  std::filesystem::rename(temporary.path / "inner", temporary.path / "moved");
  std::vector<::ino_t> synced;
  synced_inodes = &synced;
  BOOST_CHECK_NO_THROW(made.sync());
  BOOST_CHECK_NO_THROW(made.sync());
  synced_inodes = nullptr;
  const ::ino_t itself = inode_of(temporary.path / "moved/new");
  BOOST_TEST(same(synced, std::vector{itself, inode_of(temporary.path / "moved"), itself}));
}

BOOST_AUTO_TEST_SUITE_END()
