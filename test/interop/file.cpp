#include "support/folder.hpp"
#include "support/jobs.hpp"
#include "support/support.hpp"

#include <ferry/interop/file.hpp>

#include <sys/stat.h>

#include <filesystem>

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
                    "weights");
  const auto whole = in.source<std::uint8_t>();
  std::filesystem::resize_file(path, 1000);
  FERRY_CHECK_ERROR(gpu.upload(whole, device), io_failure, "ferry::upload",
                    "weights: it ends before byte");
  FERRY_CHECK_ERROR(gpu.download(device, ferry::file::update("/dev/full").sink<std::uint8_t>()),
                    io_failure, "/dev/full: No space left");
  gpu.fill(device, 9);
  BOOST_TEST(all_are(gpu.to_host(device), 9));
}

BOOST_AUTO_TEST_SUITE_END()
