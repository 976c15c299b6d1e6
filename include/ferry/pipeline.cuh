#pragma once

// Pipelines. Running one on a GPU needs nvcc; on backend::host any compiler will do.

#include <ferry/ferry.hpp>
#include <ferry/pipeline/map.hpp>
#include <ferry/pipeline/pipeline.hpp>
#include <ferry/pipeline/run.hpp>
