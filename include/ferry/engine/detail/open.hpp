#pragma once

#include <ferry/allocator/detail/make_manager.hpp>
#include <ferry/backend/policy.hpp>
#include <ferry/core/options.hpp>
#include <ferry/engine/detail/control.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/policies.hpp>

#include <memory>
#include <optional>
#include <utility>

namespace ferry::detail {

/// The state of a new engine with these policies, of which a user has `given` some instances.
template <class Backend, class Streams, class Allocator, class Staging, class Fusion, class Pinned,
          class Executor, class... Instances>
[[gnu::cold]] engine_state_ptr open_engine(const std::optional<stream_ref>& lent,
                                           const options& sizes, Instances&... given) {
  return as_call("engine", 0, [&] {
    check_options(sizes);
    auto opener = instance_of<Backend>(given...);
    const driver_ptr device = open_device(opener, sizes.device, lent);
    auto allocator = erase_allocator(instance_of<Allocator>(given...), device, sizes);
    erased_policies chosen{{}, {}, make_erased<Fusion>(instance_of<Fusion>(given...)), {}};
    // NOLINTBEGIN(modernize-make-unique): it would compile a unique_ptr for each derived class
    chosen.streams.reset(new erased_streams<Streams>{instance_of<Streams>(given...)});
    chosen.staging.reset(new erased_staging<Staging>{instance_of<Staging>(given...)});
    chosen.executor.reset(
        new erased_executor<Executor>{instance_of<Executor>(given...), device, sizes});
    // NOLINTEND(modernize-make-unique)
    return make_engine_state(
        std::make_shared<shared_state>(device, sizes, std::move(allocator),
                                       erase_pinned(instance_of<Pinned>(given...), device, sizes),
                                       std::move(chosen)),
        lent, sizes.priority);
  });
}

}  // namespace ferry::detail
