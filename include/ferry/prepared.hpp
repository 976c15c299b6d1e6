#pragma once

// Batches that are checked and planned once, for loops and for CUDA graphs. A host compiler is
// enough for it.

#include <ferry/core.hpp>
#include <ferry/prepared/prepared_batch.hpp>
