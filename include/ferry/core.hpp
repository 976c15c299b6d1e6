#pragma once

// The engine, with buffers, views, flat and pitched transfers and the default policies. It compiles
// faster than <ferry/ferry.hpp>, which adds batches and the other policies.

#include <ferry/engine/basic_engine.hpp>
#include <ferry/memory/make_pitched.hpp>
#include <ferry/memory/view_as.hpp>
#include <ferry/version.hpp>
