// The row of files.

#include "arena.hpp"
#include "rows.hpp"
#include "temporary_file.hpp"
#include "timing.hpp"

#include <ferry/ferry.hpp>
#include <ferry/interop/file.hpp>

#include <unistd.h>

#include <cstddef>

namespace bench {

void file_4g(report& out) {
  arena& memory = arena::get();
  constexpr std::size_t size = 2 * arena::size;
  const temporary_file temporary;
  // The halves differ by a byte's shift, so that a wrong offset shows.
  temporary.append(memory.pageable);
  temporary.append(memory.pageable.subspan(1));
  temporary.append(memory.pageable.first(1));
  const int descriptor = temporary.descriptor;
  const auto file = ferry::file::open(temporary.path);

  ferry::engine gpu;
  auto device = gpu.allocate<std::byte>(size);
  gpu.synchronize();
  const auto load = [&] {
    gpu.upload(file.source<std::byte>(), device);
    gpu.synchronize();
  };
  // Into memory that is already touched, which is the plain way at its best.
  ferry::host_buffer<std::byte> bounce{64 * mib};
  const auto read_and_copy = [&, buffer = bounce.data()] {
    for (std::size_t at = 0; at < size;) {
      const ::ssize_t got = ::pread(descriptor, buffer, bounce.size(), static_cast<::off_t>(at));
      require(got > 0);
      memory.copy(device.data() + at, buffer, static_cast<std::size_t>(got));
      at += static_cast<std::size_t>(got);
    }
  };
  const auto [ferry, plain] = race(load, read_and_copy);

  gpu.fill(device, std::byte{0});
  load();
  memory.require_equal(memory.pageable, device.data());
  memory.require_equal(memory.pageable.subspan(1), device.data() + arena::size);
  const baseline reference{"read and plain", plain};
  out.add({"cached", size, ferry, {reference}, faster_than(ferry, reference, 3)});
}

}  // namespace bench
