#pragma once

#include <ferry/core/error.hpp>
#include <ferry/pipeline/detail/storage_overlap.hpp>
#include <ferry/strided/detail/strided_bytes.hpp>
#include <ferry/strided/detail/tensor_operands.hpp>

#include <cstddef>

namespace ferry::detail {

/// The bytes of the `from` side, without its repeats.
inline storage_layout storage_of(const strided_copy& copy, std::size_t element_bytes) {
  const strided_copy own = without_repeats(simplified(onto_itself(copy.from, copy.from_axes())));
  return strided_bytes{pointer_to(own.from), element_bytes, own.from_axes()}.storage();
}

/// Refuses ends that share a byte. Over the link they can, if both are managed memory.
inline void check_overlap(const tensor_operands& what) {
  const tensor_memory& host = what.host();
  if (host.file != nullptr) return;
  const device_bytes remote = remote_reach(what);
  if (host.function) {
    if (host.storage == nullptr || host.storage->id.kind != storage_id::medium::memory) return;
  } else if (const host_bytes reach = host_reach(what);
             !overlap(reach.data, reach.size, remote.data, remote.size)) {
    return;
  }
  const storage_layout one =
      host.function ? *host.storage : storage_of(what.pairs, host.element_bytes);
  const storage_layout other = storage_of(reversed(what.pairs), what.remote().element_bytes);
  if (share_bytes({one, what.size, host.element_bytes},
                  {other, what.size, what.remote().element_bytes}))
    fail(errc::overlap, "the source and the destination overlap");
}

}  // namespace ferry::detail
