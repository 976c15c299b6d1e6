// A shared library that uses its caller's engine, and keeps nothing.

#include <ferry/ferry.hpp>

#include <vector>

extern "C" [[gnu::visibility("default")]] void use_engine(
    ferry::basic_engine<ferry::backend::host>& gpu) {
  // These leave the engine records of buffers, threads, staging and a cache of pinned memory.
  const auto there = gpu.fork().to_device(std::vector<char>(8 << 20, 1));
  auto back = gpu.allocate_pinned<char>(there.size());
  gpu.download(there, back);
}
