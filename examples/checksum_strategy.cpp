// A staging strategy that takes the CRC-32 of each flat upload, while its chunks are in staging.
// With an argument it runs on the GPU, and otherwise on the host backend.

#include <ferry/ferry.hpp>
#include <ferry/testing/strategy_laws.hpp>

#include <boost/crc.hpp>

#include <cstdio>
#include <numeric>
#include <string>
#include <vector>

namespace {

namespace staging = ferry::staging;

struct checksummed {
  using axis = staging::axis;

  staging::method run(staging::transfer& work, staging::resources& with) const {
    if (with.request().scattered || with.request().downloads)
      return staging::ring<>{}.run(work, with);

    const staging::reservation slots =
        with.reserve(work, {staging::method::ring, 1 << 20, 4 << 20});
    if (!slots) throw ferry::error{ferry::errc::out_of_memory, "a checksum needs staging"};
    staging::copy_task copy;
    for (std::size_t i = 0; i < slots.chunks(); ++i) {
      staging::chunk part = slots.at(i);
      slots.wait(i);
      copy.pack(slots, work, part);
      part.packed_bytes = copy.finish();
      const ferry::streams::chunk_streams on = slots.streams_for(i);
      work.queue(part, on);
      slots.release(i, on.download);
      crc->process_bytes(part.slot, part.packed_bytes);  // while the device reads the slot too
    }
    return staging::method::ring;
  }

  boost::crc_32_type* crc;
};

template <class Backend>
int run() {
  std::vector<int> numbers(3'000'000);
  std::iota(numbers.begin(), numbers.end(), 0);
  boost::crc_32_type wanted;
  wanted.process_bytes(numbers.data(), numbers.size() * sizeof(int));

  boost::crc_32_type crc;
  ferry::basic_engine<Backend, checksummed> gpu{ferry::options{}, checksummed{&crc}};
  const auto back = gpu.to_host(gpu.to_device(numbers));
  const bool right = crc.checksum() == wanted.checksum() && std::ranges::equal(back, numbers);
  std::printf("CRC-32 %08x is %s\n", crc.checksum(), right ? "right" : "wrong");

  const std::string law = ferry::testing::broken_strategy_law<Backend>(checksummed{&crc});
  std::puts(law.empty() ? "it keeps the laws" : law.c_str());
  return right && law.empty() ? 0 : 1;
}

}  // namespace

int main(int argc, char**) {
  return argc > 1 ? run<ferry::backend::gpu>() : run<ferry::backend::host>();
}
