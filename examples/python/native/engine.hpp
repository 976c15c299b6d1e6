#pragma once

// Engines, their own memory, and copies between tensors. The Python side has the locks.

#include "tensor.hpp"

#include <ferry/ferry.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

namespace native {

/// A GPU, or for a negative ordinal the host backend. So one engine type serves both.
struct any_backend {
  using axis = ferry::backend::axis;
  static constexpr bool runs_kernels = false;

  [[nodiscard]] ferry::backend::any_device open(
      std::optional<int>, const std::optional<ferry::stream_ref>& lent) const {
    return ordinal < 0 ? ferry::backend::host::open(0, lent)
                       : ferry::backend::gpu::open(ordinal, lent);
  }

  int ordinal = 0;
};

using any_engine = ferry::basic_engine<any_backend>;

/// It allocates the arrays that go to other libraries. Its frees wait for the device, as `cudaFree`
/// does, since a DLPack consumer may drop a tensor that its stream still uses.
using allocator = ferry::basic_engine<any_backend, ferry::allocator::plain>;

struct engine {
  nb::object stream_owner;  ///< It keeps a lent stream alive for longer than `gpu`.
  any_engine gpu;
};

/// Host or device memory that ferry allocated.
struct memory {
  template <class Buffer>
  static memory owning(Buffer buffer) {
    const auto kept = std::make_shared<Buffer>(std::move(buffer));
    return {{kept, kept->data()}};
  }

  std::shared_ptr<void> data;
};

/// Destruction waits for the copy, and only then lets go of its operands.
struct pending {
  pending() = default;
  pending(const pending&) = delete;
  pending& operator=(const pending&) = delete;
  ~pending() {
    try {
      on_device.wait();
    } catch (const ferry::error&) {  // NOLINT(bugprone-empty-catch): a fault fails every later call
    }
  }

  nb::object operands;
  ferry::pending over_link;
  ferry::event on_device;
};

/// With no `later`, it is a blocking call.
template <class Source, class Destination>
void transfer(any_engine& gpu, const Source& source, const Destination& destination,
              pending* later) {
  if constexpr (ferry::uploadable_to<const Source&, const Destination&>) {
    later != nullptr ? void(later->over_link = gpu.upload_async(source, destination))
                     : gpu.upload(source, destination);
  } else if constexpr (ferry::downloadable_to<const Source&, const Destination&>) {
    later != nullptr ? void(later->over_link = gpu.download_async(source, destination))
                     : gpu.download(source, destination);
  } else if constexpr (ferry::copyable_to<const Source&, const Destination&>) {
    gpu.copy(source, destination);
    if (later == nullptr) return;
    // An event of a graph cannot be waited for, and a graph's operands are its user's to keep.
    const ferry::event end = gpu.record();
    try {
      if (!end.ready()) later->on_device = end;
    } catch (const ferry::error& failure) {
      if (failure.code() != ferry::errc::capture_refused) throw;
    }
  } else {
    refuse("neither side of the copy is on a device");
  }
}

/// Calls `visit(elements, type)` with the source as elements of `wanted`, or as bytes if it has
/// that type already.
void with_source(const tensor& source, dtype wanted, auto visit) {
  if (source.type() == wanted) {
    source.with_view<std::byte>(
        [&](const auto& view) { visit(view, std::type_identity<std::byte>{}); });
    return;
  }
  with_number(wanted, [&]<class To>(std::type_identity<To> type) {
    const auto on_device = [&]<class T>(std::type_identity<T>) {
      return ferry::device_strided<T>(source.described);
    };
    const auto on_host = [&]<class T>(std::type_identity<T>) {
      return ferry::host_strided<T>(source.described);
    };
    source.on_device() ? visit(converted<To>(source.type(), on_device), type)
                       : visit(converted<To>(source.type(), on_host), type);
  });
}

inline void copy(engine& self, const tensor& source, const tensor& destination, pending* later) {
  with_source(source, destination.type(), [&]<class T>(const auto& from, std::type_identity<T>) {
    destination.with_view<T>([&](const auto& to) { transfer(self.gpu, from, to, later); });
  });
}

inline memory to_host(engine& self, const tensor& source, dtype wanted) {
  memory result;
  with_source(source, wanted, [&]<class Source>(const Source& from, auto) {
    if constexpr (ferry::device_source<const Source&>)
      result = memory::owning(self.gpu.to_host(from));
  });
  return result;
}

}  // namespace native
