#pragma once

#include <ferry/ferry.hpp>

#include <span>

using host_engine = ferry::basic_engine<ferry::backend::host>;

// Each gives a new buffer of the numbers doubled, and downloads it to `copy`. Nothing else leaves
// the shared library.
[[gnu::visibility("default")]] ferry::device_buffer<int> doubled(host_engine& gpu,
                                                                 std::span<const int> numbers,
                                                                 std::span<int> copy);
[[gnu::visibility("default")]] ferry::device_buffer<int> doubled(ferry::engine& gpu,
                                                                 std::span<const int> numbers,
                                                                 std::span<int> copy);
