#pragma once

// The cases that every kind of chunked job must pass.

#include "support/support.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace test {

using words = std::vector<std::uint32_t>;

inline words random_words(std::size_t count) {
  const bytes raw = random_bytes(count * sizeof(std::uint32_t));
  const auto view = ferry::view_as<std::uint32_t>(raw);
  return {view.begin(), view.end()};
}

// Policies chosen at run time, so that a job is compiled once for all of them.
struct some_streams {
  using axis = ferry::streams::axis;

  [[nodiscard]] std::size_t count() const { return streams; }
  [[nodiscard]] std::size_t stream_for(std::size_t chunk) const { return chunk % streams; }

  std::size_t streams;
};

struct some_staging {
  using axis = ferry::staging::axis;

  ferry::staging::plan (*plan_for)(ferry::staging::request);
};

template <class Backend>
using some_engine = engine<Backend, some_streams, some_staging>;

/// Calls `job(engine, records)` with several chunk sizes, and lengths around each.
template <class Backend, class Job>
void at_every_size(std::size_t record_bytes, const Job& job, some_streams streams = {4},
                   some_staging staging = {ferry::staging::ring<>::plan_for}) {
  for (const std::size_t each : {1U, 7U, 3000U}) {
    some_engine<Backend> gpu{ferry::options{.threads = 3, .chunk_bytes = each * record_bytes},
                             streams, staging};
    for (const std::size_t records :
         {std::size_t{0}, std::size_t{1}, each - 1, each, each + 1, 37 * each + 3}) {
      BOOST_TEST_INFO_SCOPE(records << " records, " << each << " a chunk, " << streams.streams
                                    << " streams");
      job(gpu, records);
    }
  }
}

/// The same with each way that chunks can go.
template <class Backend, class Job>
void in_every_way(std::size_t record_bytes, const Job& job) {
  at_every_size<Backend>(record_bytes, job);
  at_every_size<Backend>(record_bytes, job, {1});
  at_every_size<Backend>(record_bytes, job, {2}, {ferry::staging::direct::plan_for});
  at_every_size<Backend>(record_bytes, job, {3}, {ferry::staging::callback<>::plan_for});
}

/// Calls `job(memory)` with `values` in pageable, pinned and device memory. After each, `check` is
/// given what that memory holds.
template <class Engine, class Job, class Check>
void in_every_memory(Engine& gpu, const words& values, Job job, Check check) {
  words pageable = values;
  job(pageable);
  check(pageable);
  auto pinned = gpu.template allocate_pinned<std::uint32_t>(values.size());
  std::ranges::copy(values, pinned.begin());
  job(pinned);
  check(words(pinned.begin(), pinned.end()));
  auto device = gpu.to_device(values);
  job(device);
  gpu.download(device, pageable);
  check(pageable);
}

}  // namespace test
