#pragma once

// Pipelines, chunks, sources and sinks. Only running stages on a GPU needs nvcc.

#include <ferry/ferry.hpp>
#include <ferry/pipeline/call.hpp>
#include <ferry/pipeline/chunks.hpp>
#include <ferry/pipeline/columns.hpp>
#include <ferry/pipeline/detail/function_transfer.hpp>
#include <ferry/pipeline/detail/run.hpp>
#include <ferry/pipeline/filter.hpp>
#include <ferry/pipeline/kernel.hpp>
#include <ferry/pipeline/map.hpp>
#include <ferry/pipeline/pipeline.hpp>
#include <ferry/pipeline/reduce.hpp>
#include <ferry/pipeline/source.hpp>
#include <ferry/pipeline/stencil.hpp>
#include <ferry/strided/detail/chunk_ends.hpp>
