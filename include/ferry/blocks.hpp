#pragma once

// Pools of equal blocks, such as a paged cache or an embedding table, and transfers of the blocks
// that lists of ids select. A host compiler is enough for it.

#include <ferry/blocks/block_pool.hpp>
#include <ferry/blocks/detail/block_calls.hpp>
#include <ferry/blocks/make_pool.hpp>
#include <ferry/core.hpp>
