// The rows of prepared batches, and of the small steps of an inference server.

#include "arena.hpp"
#include "paged_cache.hpp"
#include "rows.hpp"
#include "timing.hpp"

#include <ferry/prepared.hpp>

#include <array>
#include <memory>
#include <numeric>
#include <string>

namespace bench {
namespace {

/// A function that replays what `record` queues on the engine's stream, and waits for it.
auto graph_of(ferry::engine& gpu, const auto& record) {
  cudaStream_t stream = gpu.stream();
  cudaGraph_t captured = nullptr;
  cudaGraphExec_t made = nullptr;
  cuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  record();
  cuda(cudaStreamEndCapture(stream, &captured));
  cuda(cudaGraphInstantiate(&made, captured, 0));
  cuda(cudaGraphDestroy(captured));
  return [stream, graph = std::shared_ptr<CUgraphExec_st>{made, cudaGraphExecDestroy}] {
    cuda(cudaGraphLaunch(graph.get(), stream));
    cuda(cudaStreamSynchronize(stream));
  };
}

/// The inputs of one decoding step: twelve arrays, each in a place of its own.
struct step_inputs {
  static constexpr std::array<std::size_t, 12> sizes{1024, 2048, 2048, 1028, 1024, 32'768,
                                                     1024, 1024, 1024, 1024, 512,  512};
  static constexpr std::size_t bytes = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});

  void for_each(auto visit) const {
    for (std::size_t i = 0; i < sizes.size(); ++i)
      visit(host.subspan(i * 64 * kib, sizes[i]), memory.device.subspan(i * 64 * kib, sizes[i]));
  }

  void scramble() const {
    for_each([](std::span<std::byte> near, auto) { arena::scramble(near); });
  }

  void require_arrived() const {
    for_each(
        [this](std::span<std::byte> near, auto far) { memory.require_equal(near, far.data()); });
  }

  [[nodiscard]] ferry::write_batch batch(bool borrowed) const {
    ferry::write_batch writes;
    for_each([&](std::span<std::byte> near, auto far) {
      borrowed ? writes.write(ferry::borrow(near), far) : writes.write(near, far);
    });
    return writes;
  }

  std::span<std::byte> host;
  arena& memory = arena::get();
};

void async_step(report& out, const std::string& name, const step_inputs& inputs, bool borrowed) {
  ferry::engine gpu;
  ferry::write_batch writes = inputs.batch(borrowed);
  const auto [async, blocking] = race([&] { gpu.submit_async(writes).wait(); },
                                      [&] {
                                        gpu.submit(writes);
                                        gpu.synchronize();
                                      });
  inputs.scramble();
  writes = inputs.batch(borrowed);
  gpu.submit_async(writes).wait();
  inputs.require_arrived();
  const baseline reference{"submit", blocking};
  out.add({"submit_async, " + name, 0, async, {reference}, no_slower_than(async, reference)});
}

}  // namespace

void step(report& out) {
  arena& memory = arena::get();
  ferry::engine gpu;
  const step_inputs inputs{memory.pinned};
  const ferry::write_batch writes = inputs.batch(true);
  const ferry::prepared_batch prepared = ferry::prepare(gpu, writes);
  const auto replay = graph_of(gpu, [&] { gpu.submit_async(prepared).wait(); });
  const auto one_copy = graph_of(gpu, [&] {
    cuda(cudaMemcpyAsync(memory.device.data(), memory.pinned.data(), step_inputs::bytes,
                         cudaMemcpyDefault, gpu.stream()));
  });
  const auto [ferry, packed, unprepared, outside] =
      race(replay, one_copy, graph_of(gpu, [&] { gpu.submit_async(writes).wait(); }),
           [&] { memory.copy(memory.device.data(), memory.pinned.data(), step_inputs::bytes); });
  inputs.scramble();
  replay();
  inputs.require_arrived();
  const baseline reference{"one packed copy", packed};
  out.add({"in a graph",
           0,
           ferry,
           {reference, {"that copy with no graph", outside}, {"not prepared", unprepared}},
           time_within(ferry, reference, 1.3)});

  async_step(out, "pinned", inputs, true);
  async_step(out, "pageable", {memory.pageable}, true);
  async_step(out, "copied", {memory.pageable}, false);
}

void swap_graph(report& out) {
  ferry::engine gpu;
  for (const way direction : {way::up, way::down}) {
    const paged_cache work{gpu, direction, 32 * kib, arena::get().pinned};
    ferry::write_batch writes;
    ferry::read_batch reads;
    writes.write(work.spill.select(work.host_ids), work.cache.select(work.device_ids));
    reads.read(work.cache.select(work.device_ids), work.spill.select(work.host_ids));
    const bool up = direction == way::up;
    const ferry::prepared_batch prepared =
        up ? ferry::prepare(gpu, writes) : ferry::prepare(gpu, reads);
    const auto measure = [&](const std::string& name, const auto& queue, const auto& other) {
      const auto replay = graph_of(gpu, queue);
      const auto [ferry, outside, with_no_plan] = race(replay, queue, other);
      work.check(replay);
      const baseline reference{"no graph", outside};
      out.add({name + " " + name_of(direction),
               paged_cache::bytes,
               ferry,
               {reference, {"a batch with no graph", with_no_plan}},
               time_within(ferry, reference, 1.1)});
    };
    const auto as_a_batch = [&] {
      (up ? gpu.submit_async(writes) : gpu.submit_async(reads)).wait();
    };
    measure("prepared", [&] { gpu.submit_async(prepared).wait(); }, as_a_batch);
    measure("selected", [&] { work.queue().wait(); }, as_a_batch);
  }
}

}  // namespace bench
