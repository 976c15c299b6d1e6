#pragma once

// The engine with its batches.

#include <ferry/engine/basic_engine.hpp>
#include <ferry/engine/detail/batch_transfer.hpp>
