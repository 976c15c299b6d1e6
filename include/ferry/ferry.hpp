#pragma once

// Engines, buffers, views, batches and every built-in policy. A host compiler is enough for all of
// it.

#include <ferry/allocator/adaptor.hpp>
#include <ferry/allocator/arena.hpp>
#include <ferry/allocator/plain.hpp>
#include <ferry/allocator/pooled.hpp>
#include <ferry/allocator/resource.hpp>
#include <ferry/backend/dry.hpp>
#include <ferry/backend/gpu.hpp>
#include <ferry/backend/host.hpp>
#include <ferry/engine/engine.hpp>
#include <ferry/executor/caller.hpp>
#include <ferry/executor/pool.hpp>
#include <ferry/fusion/adjacent.hpp>
#include <ferry/fusion/coalesce.hpp>
#include <ferry/fusion/none.hpp>
#include <ferry/fusion/packed.hpp>
#include <ferry/memory/make_pitched.hpp>
#include <ferry/memory/view_as.hpp>
#include <ferry/pinned/registered.hpp>
#include <ferry/staging/callback.hpp>
#include <ferry/staging/direct.hpp>
#include <ferry/staging/in_place.hpp>
#include <ferry/staging/ring.hpp>
#include <ferry/streams/round_robin.hpp>
#include <ferry/streams/single.hpp>
#include <ferry/version.hpp>

#include <ranges>
