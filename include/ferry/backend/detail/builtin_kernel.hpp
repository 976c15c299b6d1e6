#pragma once

#include <cstddef>

namespace ferry::detail {

/// All memory, as a kernel sees it, for a backend that runs kernels on the CPU or only pretends to.
class kernel_memory {
 public:
  virtual void copy(const void* from, void* to, std::size_t bytes) const noexcept = 0;
  /// These read into a variable of the kernel's own, and write from one.
  virtual void read(const void* from, void* variable, std::size_t bytes) const noexcept = 0;
  virtual void write(const void* variable, void* to, std::size_t bytes) const noexcept = 0;

 protected:
  ~kernel_memory() = default;
};

/// A kernel of an opt-in header, with one parameter. No driver names it, so only the programs that
/// use it contain it.
struct builtin_kernel {
  /// Its handle for CUDA, or null if the driver cannot compile it.
  const void* (*on_gpu)();
  void (*on_host)(const void* parameter, const kernel_memory& memory) noexcept;
};

}  // namespace ferry::detail
