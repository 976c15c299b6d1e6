#pragma once

// Transfers that change the type of their numbers. A host compiler is enough for it.

#include <ferry/convert/convert.hpp>
#include <ferry/strided.hpp>

#include <cuda_bf16.h>
#include <cuda_fp16.h>
