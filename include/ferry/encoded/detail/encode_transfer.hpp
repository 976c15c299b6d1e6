#pragma once

// Encoding reads its source twice. The first pass finds each block's stored size, so that the
// pinned memory can be allocated once and exactly. The second writes each block to its place.

#include <ferry/encoded/detail/encoded_copy.hpp>
#include <ferry/engine/detail/buffers.hpp>
#include <ferry/engine/detail/execute.hpp>
#include <ferry/engine/detail/on_device.hpp>
#include <ferry/executor/detail/task_queue.hpp>
#include <ferry/memory/pinned_buffer.hpp>
#include <ferry/pinned/detail/buffer_table.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace ferry::detail {

/// What the encodings of host and of device memory share. Neither uses staging.
class encode_transfer : public engine_transfer {
 public:
  pinned_buffer<std::byte> storage;
  encoded_bytes result;

 protected:
  encode_transfer(engine_state& owner, std::byte* source, std::size_t bytes,
                  const any_codec& codec) noexcept
      : engine_transfer{owner},
        result{
            {.plain_bytes = bytes, .codec = &codec, .backend = owner.device.backend(), .from = {}},
            0,
            bytes},
        plain{source} {}

  /// The first pass over some whole blocks. `sizes` has a place for every block of the source.
  [[nodiscard]] codec_descriptor measuring(const encoded_bytes& blocks,
                                           std::uint32_t* sizes) const noexcept {
    return {blocks.first,
            blocks.first + blocks.size,
            result.size,
            plain + blocks.first,
            nullptr,
            nullptr,
            0,
            sizes + blocks.first_block(),
            result.stored.codec->place};
  }

  /// Allocates the storage, and writes its table. With no sizes, every block is raw.
  void allocate(std::span<const std::uint32_t> sizes) {
    const std::size_t raw = round_up(result.size, stored_alignment);
    const std::size_t coded = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
    const bool shrinks = !sizes.empty() && coded + result.table_bytes() < raw;
    const std::size_t bytes = shrinks ? coded + result.table_bytes() : raw;
    // The pinned cache serves only equal sizes, so buffers of like data should get the same one.
    storage =
        new_pinned_buffer<std::byte>(engine, round_up(bytes, std::bit_floor(bytes / 256 + 1)));
    result.stored.data = storage.data();
    result.stored.from = pinned_buffer_table<>::buffer_at(storage.data());
    observe_range(engine, host_use::now, direction::down, storage.data(), storage.size());
    if (!shrinks) return;
    auto* const offsets = reinterpret_cast<std::uint64_t*>(storage.data() + coded);
    std::exclusive_scan(sizes.begin(), sizes.end(), offsets, std::uint64_t{0});
    offsets[sizes.size()] = coded;
    result.stored.offsets = offsets;
  }

  std::byte* plain;

 private:
  /// A dry run reads no data, and so must assume that none shrinks.
  void queue_unstaged() final { engine.device.dry() ? allocate({}) : encode(); }
  void on_queue(const staging::chunk&, const streams::chunk_streams&) final {}

  virtual void encode() = 0;
};

class device_encode_transfer final : public encode_transfer {
 public:
  device_encode_transfer(engine_state& owner, const device_bytes& source,
                         const any_codec& codec) noexcept
      : encode_transfer{owner, source.data, source.size, codec}, source_{source} {}

  void validate() override {
    track_kernel_use(engine, source_);
    waits_at_end = true;
  }

  void after_chunks() override { copy_.release(); }
  void count() override {
    count_encoded_request(engine.counts.download, result.size, result.link_bytes());
  }

 private:
  void encode() override {
    const builtin_kernel& kernel = result.stored.codec->encode;
    // The sizes go to pinned memory, since a user who offloads may have no device memory left.
    sizes_ = new_pinned_buffer<std::uint32_t>(engine, result.blocks());
    if (!runs_on(engine.device, kernel, sizes_.data())) {
      fail(errc::backend_failure,
           "this device cannot run the codec's kernels; download first, and encode on the host");
    }
    launch_codec(engine.device, engine.stream, kernel, measuring(result, sizes_.data()));
    wait_surely([this] { engine.device.synchronize(engine.stream); });
    allocate(sizes_);
    copy_.queue(engine, direction::down, result, plain);
  }

  device_bytes source_;
  pinned_buffer<std::uint32_t> sizes_;
  encoded_copy copy_;
};

class host_encode_transfer final : public encode_transfer, task {
 public:
  host_encode_transfer(engine_state& owner, const host_bytes& source,
                       const any_codec& codec) noexcept
      : encode_transfer{owner, source.data, source.size, codec}, source_{source} {}

  void validate() override {
    reads_pinned = may_be_written(engine, source_, residence_of(engine.device, source_));
  }

  void observe(host_use use) const noexcept override {
    observe_range(engine, use, direction::up, source_.data, source_.size);
  }

  void count() override {}

 private:
  static constexpr std::size_t piece_bytes = 8 * plain_block_bytes;
  /// A task reports its progress, and can be cancelled, after so many bytes.
  static constexpr std::size_t step_bytes = 32 * mib;

  void encode() override {
    const std::size_t helpers = helpers_for(result.size);
    engine.staging.executor.begin_transfer(helpers, helpers);
    sizes_.resize(result.blocks());
    share_pass(0, helpers);
    allocate(sizes_);
    share_pass(1, helpers);
  }

  void share_pass(std::size_t number, std::size_t helpers) {
    any_executor& executor = engine.staging.executor;
    for (std::size_t done = 0; done < result.size; done += step_.size) {
      if (engine.staging.monitor)
        engine.staging.monitor->advance((number * result.size + done) / 2, result.size);
      step_ = result.part(done, std::min(step_bytes, result.size - done));
      executor.tasks().post(*this, divide_up(step_.size, piece_bytes));
      executor.wake(helpers);
      executor.tasks().finish(*this);
    }
  }

  void run(std::size_t index) noexcept override {
    const std::size_t offset = index * piece_bytes;
    const encoded_bytes piece = step_.part(offset, std::min(piece_bytes, step_.size - offset));
    const builtin_kernel& kernel = piece.stored.codec->encode;
    if (storage.empty()) {
      run_here(kernel, measuring(piece, sizes_.data()));
    } else if (std::byte* const raw = piece.raw()) {
      std::copy_n(plain + piece.first, piece.size, raw);
    } else {
      run_here(kernel, piece.descriptor(plain + piece.first));
    }
  }

  host_bytes source_;
  std::vector<std::uint32_t> sizes_;
  encoded_bytes step_;
};

}  // namespace ferry::detail
