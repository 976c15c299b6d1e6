// The rows of encoded buffers.

#include "../examples/lineitem.cuh"
#include "arena.hpp"
#include "nvcomp_peer.hpp"
#include "rows.hpp"
#include "timing.hpp"
#include "trial.hpp"

#include <ferry/encoded.hpp>

#include <cuda_bf16.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <iostream>
#include <span>
#include <string>
#include <vector>

namespace bench {
namespace {

/// The pinned cache keeps each result's memory for the next, so that no run allocates.
ferry::engine keeping_engine() { return ferry::engine{ferry::options{.pinned_cache = 4 * gib}}; }

/// 1 GiB of the arena's pageable memory, filled with copies of `sample`.
template <class T>
std::span<const T> repeated(std::span<const T> sample) {
  const std::span<T> all = ferry::view_as<T>(arena::get().pageable.first(gib));
  for (std::size_t at = 0; at < all.size(); at += sample.size())
    std::copy_n(sample.data(), std::min(sample.size(), all.size() - at), all.data() + at);
  return all;
}

std::string shrinkage(std::size_t plain, std::size_t stored) {
  return fixed(static_cast<double>(plain) / static_cast<double>(stored), 2) + "x smaller";
}

/// A graph of one upload, whose kernel reads the pinned memory itself.
timing replay_time(ferry::engine& gpu, const auto& cold, const auto& device) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t ready = nullptr;
  cuda(cudaStreamBeginCapture(gpu.stream(), cudaStreamCaptureModeGlobal));
  static_cast<void>(gpu.upload_async(cold, device));
  cuda(cudaStreamEndCapture(gpu.stream(), &graph));
  cuda(cudaGraphInstantiate(&ready, graph, 0));
  const auto [seconds] = race([&] {
    cuda(cudaGraphLaunch(ready, gpu.stream()));
    gpu.synchronize();
  });
  cuda(cudaGraphExecDestroy(ready));
  cuda(cudaGraphDestroy(graph));
  return seconds;
}

/// Uploads should be `factor` times as fast as the link, and offloading no slower than it.
template <class T>
void race_column(report& out, const std::string& name, std::span<const T> values, double factor) {
  arena& memory = arena::get();
  const std::span<const std::byte> plain = std::as_bytes(values);
  const auto device = ferry::view_as<T>(memory.device.first(plain.size()));
  ferry::engine gpu = keeping_engine();
  const auto checked = [&](const auto& measure) {
    gpu.fill(memory.device, std::byte{0});
    const timing seconds = measure();
    memory.require_equal(plain, memory.device.data());
    return seconds;
  };
  const trial up{way::up, plain.size()};
  const trial down{way::down, plain.size()};
  const auto [link_up, link_down] = race(up.link(), down.link());
  const baseline link = up.link_from(link_up);

  ferry::encoded_buffer<T> cold = ferry::encode(gpu, values);
  const auto [by_host] = race([&] { return ferry::encode(gpu, values); });
  const timing upload = checked([&] { return race([&] { gpu.upload(cold, device); })[0]; });
  const auto [offload] = race([&] { return ferry::encode(gpu, device); });
  cold = ferry::encode(gpu, device);
  const timing replay = checked([&] { return replay_time(gpu, cold, device); });

  result uploaded{
      name + " up",
      plain.size(),
      upload,
      {link, {"pinned", link_up}, {"in a graph", replay}, {"encoding on the host", by_host}},
      faster_than(upload, link, factor) &&
          outcome{true, shrinkage(plain.size(), cold.stored_bytes())}};
  if (const auto peer = race_nvcomp(plain, sizeof(T))) {
    uploaded.baselines.push_back(peer->fastest);
    uploaded.verdict.figure += ", nvCOMP " + shrinkage(plain.size(), peer->stored_bytes);
  }
  out.add(std::move(uploaded));
  const baseline download = down.link_from(link_down);
  out.add({name + " down",
           plain.size(),
           offload,
           {download, {"pinned", link_down}},
           no_slower_than(offload, download)});
}

/// The table with each column as `store` gives it. Those of nulls and strings are not encoded.
template <class Store, class StorePlain>
struct stored_table {
  template <class T>
  using column = std::invoke_result_t<Store, const std::vector<T>&>;

  stored_table(const tpch::lineitem& from, Store store, StorePlain store_plain)
      : rows{from.rows},
        quantity{store(from.quantity)},
        price{store(from.price)},
        discount{store(from.discount)},
        tax{store(from.tax)},
        shipdate{store(from.shipdate)},
        returnflag{store(from.returnflag)},
        linestatus{store(from.linestatus)},
        quantity_valid{store_plain(from.quantity_valid)},
        discount_valid{store_plain(from.discount_valid)} {}

  std::size_t rows;
  column<std::int64_t> quantity, price, discount, tax;
  column<std::int32_t> shipdate;
  column<std::uint8_t> returnflag, linestatus;
  std::invoke_result_t<StorePlain, const std::vector<std::uint8_t>&> quantity_valid, discount_valid;
};

}  // namespace

void encoded(report& out) {
  const arena& memory = arena::get();
  const std::span<std::uint64_t> words = ferry::view_as<std::uint64_t>(memory.pageable.first(gib));
  arena::scramble(memory.pageable.first(gib));
  race_column<std::uint64_t>(out, "random bits", words, 0.95);
  for (std::uint64_t& each : words) each %= 50'000;
  race_column<std::uint64_t>(out, "integers under 50,000", words, 3.3);

  const tpch::lineitem table{2'000'000};
  race_column(out, "l_quantity", repeated<std::int64_t>(table.quantity), 3.3);
  race_column(out, "l_extendedprice", repeated<std::int64_t>(table.price), 1);
  race_column(out, "l_shipdate", repeated<std::int32_t>(table.shipdate), 1);

  if (const std::vector<std::uint16_t> weights = model_weights(); weights.empty()) {
    std::cout << "skipped bfloat16 weights: name a checkpoint of them with --model\n";
  } else {
    race_column(out, "bfloat16 weights", repeated(ferry::view_as<__nv_bfloat16>(weights)), 1.25);
  }
  arena::scramble(memory.pageable.first(gib));
  arena::scramble(memory.pinned);
  memory.copy(memory.device.data(), memory.pinned.data(), arena::size);
}

void q1_encoded(report& out) {
  const tpch::lineitem table{16'000'000};
  ferry::engine gpu;
  const auto pin = [&]<class T>(const std::vector<T>& column) {
    auto pinned = gpu.allocate_pinned<T>(column.size());
    std::ranges::copy(column, pinned.begin());
    return pinned;
  };
  const auto encode = [&](const auto& column) { return ferry::encode(gpu, column); };
  const auto send = [&](const auto& column) { return gpu.to_device(column); };
  const stored_table pinned{table, pin, pin};
  const stored_table cold{table, encode, pin};
  const stored_table resident{table, send, send};
  const auto offsets = pin(table.comment_offsets);
  const auto chars = pin(table.comment);
  ferry::basic_engine<ferry::backend::host> cpu;

  const auto race_query = [&](const char* name, const auto&... comments) {
    const tpch::answer wanted =
        tpch::q1(cpu, table, (static_cast<void>(comments), table.comments())...);
    const auto over = [&](const auto& columns) {
      return [&] { require(tpch::q1(gpu, columns, comments...) == wanted); };
    };
    const auto link_bytes = [&](const auto& columns) {
      gpu.reset_stats();
      over(columns)();
      return gpu.stats().upload.bytes;
    };
    const std::size_t bytes = link_bytes(pinned);
    const auto [ours, plain, no_link] = race(over(cold), over(pinned), over(resident));
    out.add({name,
             bytes,
             ours,
             {{"pinned", plain}, {"numbers on the device", no_link}},
             faster_than(ours, {"pinned", plain}, 2) &&
                 outcome{true, shrinkage(bytes, link_bytes(cold))}});
  };
  race_query("as in TPC-H");
  race_query("with the string predicate", ferry::ragged(offsets, chars));
}

}  // namespace bench
