// ferry's side of bench/loaders, for Python to call through ctypes.

#include <ferry/ferry.hpp>
#include <ferry/interop/safetensors.hpp>

#include <cstddef>
#include <cstdio>
#include <exception>

namespace {

using allocate_tensor = std::byte* (*)(const char* name, std::size_t bytes);

template <class Engine>
void load_with(const char* path, allocate_tensor allocate) {
  static auto& gpu = *new Engine{};
  const auto model = ferry::safetensors::open(path);
  ferry::write_batch writes;
  for (const auto& each : model.tensors()) {
    writes.write(model.bytes(each.name),
                 ferry::device_span{allocate(each.name.c_str(), each.size_bytes), each.size_bytes});
  }
  gpu.submit(writes);
  gpu.synchronize();
}

}  // namespace

/// Loads each tensor into the device memory that `allocate` gives it. Returns 0 if that worked.
extern "C" int ferry_load(const char* path, int in_place, allocate_tensor allocate) try {
  in_place != 0 ? load_with<ferry::basic_engine<ferry::staging::in_place>>(path, allocate)
                : load_with<ferry::engine>(path, allocate);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
