#pragma once

// Reads and writes safetensors checkpoints. This header alone needs nlohmann/json, 3.11 or later.

#include <ferry/convert.hpp>
#include <ferry/interop/safetensors/checkpoint.hpp>
#include <ferry/interop/safetensors/writer.hpp>
