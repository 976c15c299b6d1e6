#pragma once

// Blocking calls in the background, with their result, cancellation and progress.

#include <ferry/core.hpp>
#include <ferry/task/spawn.hpp>
#include <ferry/task/task.hpp>
