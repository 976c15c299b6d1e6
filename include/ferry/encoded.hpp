#pragma once

// Host buffers that stay encoded, and that the device decodes. A host compiler is enough for it,
// unless a codec of your own is to run on a GPU.

#include <ferry/core.hpp>
#include <ferry/encoded/detail/encoded_calls.hpp>
#include <ferry/encoded/encode.hpp>
#include <ferry/encoded/encoded_buffer.hpp>
