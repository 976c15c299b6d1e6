#pragma once

// Views of host and device memory with any shape and strides, and their transfers. A host compiler
// is enough for it.

#include <ferry/core.hpp>
#include <ferry/pipeline/detail/function_transfer.hpp>
#include <ferry/strided/detail/tensor_calls.hpp>
#include <ferry/strided/make_strided.hpp>
#include <ferry/strided/strided_view.hpp>
