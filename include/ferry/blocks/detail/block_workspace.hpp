#pragma once

#include <ferry/batch/detail/entry_list.hpp>
#include <ferry/blocks/detail/block_kernel.hpp>
#include <ferry/blocks/detail/block_operands.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace ferry::detail {

/// The ids of a call, as far as the host knows them. An empty list stands for flat memory, or for
/// ids that only the device reads.
struct known_ids {
  [[nodiscard]] checked_id source(std::size_t pair) const noexcept { return at(from, pair); }
  [[nodiscard]] checked_id destination(std::size_t pair) const noexcept { return at(to, pair); }
  [[nodiscard]] bool skips(std::size_t pair) const noexcept {
    return source(pair) == skipped || destination(pair) == skipped;
  }

  /// Checks and copies the lists that are not borrowed.
  void copy_from(const block_operands& what) {
    copy_list(what.from, "source", from);
    copy_list(what.to, "destination", to);
  }

  scratch_vector<checked_id> from;
  scratch_vector<checked_id> to;

 private:
  static checked_id at(const scratch_vector<checked_id>& ids, std::size_t pair) noexcept {
    return ids.empty() ? static_cast<checked_id>(pair) : ids[pair];
  }

  static void copy_list(const block_end& end, const char* side, scratch_vector<checked_id>& out) {
    const bool copied = end.ids.where == id_list::kind::copied;
    out.resize(copied ? end.pairs : 0);
    if (copied) end.ids.copy(end.ids.data, end.shape.blocks, side, out);
  }
};

/// An engine's working memory for block transfers. It is kept, so that a warm call allocates
/// nothing.
class block_workspace {
 public:
  /// Whether the device can run the kernel of block pools. The first call loads it.
  bool has_kernel(engine_state& engine) {
    if (!has_kernel_) has_kernel_ = engine.device.load(block_kernel);
    return *has_kernel_;
  }

  known_ids ids;
  entry_list entries{true};  ///< The blocks of a transfer that goes as a batch.
  scratch_vector<std::uintptr_t> starts;
  scratch_vector<checked_id> sorted_ids;

 private:
  std::optional<bool> has_kernel_;
};

inline block_workspace& block_workspace_of(engine_state& engine) {
  if (!engine.blocks) engine.blocks = make_erased<block_workspace>();
  return *static_cast<block_workspace*>(engine.blocks.get());
}

}  // namespace ferry::detail
