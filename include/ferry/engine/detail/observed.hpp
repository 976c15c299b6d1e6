#pragma once

// Tells a checker which host memory a call uses. Without one, each of these is a test for null.

#include <ferry/backend/detail/observer.hpp>
#include <ferry/batch/detail/entry_list.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/staging/detail/in_place.hpp>

#include <cstddef>

namespace ferry::detail {

/// A blocking call uses it now. An async one has it until its `pending` is done.
enum class host_use : bool { now, borrowed };

inline void observe(engine_state& engine, host_use use, direction way,
                    const host_bytes& range) noexcept {
  if (engine.capturing()) return;
  engine.device.notify({use == host_use::now ? observation::kind::touch : observation::kind::borrow,
                        engine.stream, range.data, range.size,
                        way == direction::up ? access::read : access::write});
}

inline void observe(engine_state& engine, host_use use, direction way,
                    const host_box& range) noexcept {
  if (engine.device.checker() == nullptr) return;
  for (std::size_t row = 0; row < range.shape.all_rows(); ++row) {
    observe(
        engine, use, way,
        host_bytes{range.reach.data + range.steps.offset(range.shape, row), range.shape.row_bytes});
  }
}

inline void observe(engine_state& engine, host_use use, direction way,
                    const entry_list& batch) noexcept {
  if (engine.device.checker() == nullptr) return;
  std::size_t first = 0;
  for (const entry_group& group : batch.groups()) {
    for (std::size_t i = first; group.borrows() && i < group.end; ++i)
      observe(engine, use, way,
              host_bytes{pointer_to(batch.entries()[i].host), batch.entries()[i].size});
    first = group.end;
  }
}

}  // namespace ferry::detail
