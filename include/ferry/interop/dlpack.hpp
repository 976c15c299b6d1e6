#pragma once

// DLPack tensors in and out, for DLPack 0.6 and later. If your project has a dlpack.h under another
// path, include that first.

#include <ferry/interop/dlpack/export.hpp>
#include <ferry/interop/dlpack/import.hpp>
