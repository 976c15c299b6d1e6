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
  /// A dry run reads no data, and so must assume that none shrinks.
  void queue_unstaged() final { engine.device.dry() ? allocate({}) : encode(); }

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
    launch_codec(engine.device, engine.stream, kernel, result.measuring(plain, sizes_.data()));
    wait_surely([this] { engine.device.synchronize(engine.stream); });
    allocate(sizes_);
    copy_.queue(*this, direction::down, result, plain);
  }

  device_bytes source_;
  pinned_buffer<std::uint32_t> sizes_;
  encoded_copy copy_;
};

/// Either pass over some whole blocks of host memory, in pieces for the executor's threads.
class encode_task final : public task {
 public:
  /// With `sizes`, which has a place for every block of the source, it is the first pass.
  encode_task(const encoded_bytes& blocks, std::byte* source, std::uint32_t* sizes) noexcept
      : blocks_{blocks}, source_{source}, sizes_{sizes} {}

  [[nodiscard]] std::size_t pieces() const noexcept { return divide_up(blocks_.size, piece_bytes); }

 private:
  static constexpr std::size_t piece_bytes = 8 * plain_block_bytes;

  void run(std::size_t index) noexcept override {
    const std::size_t offset = index * piece_bytes;
    const encoded_bytes piece = blocks_.part(offset, std::min(piece_bytes, blocks_.size - offset));
    const builtin_kernel& kernel = piece.stored.codec->encode;
    std::byte* const plain = source_ + piece.first;
    if (sizes_ != nullptr) {
      run_here(kernel, piece.measuring(plain, sizes_ + piece.first_block()));
    } else if (std::byte* const raw = piece.raw()) {
      std::copy_n(plain, piece.size, raw);
    } else {
      run_here(kernel, piece.descriptor(plain));
    }
  }

  encoded_bytes blocks_;
  std::byte* source_;
  std::uint32_t* sizes_;
};

class host_encode_transfer final : public encode_transfer {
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
  /// Under `spawn` it reports its progress, and can be cancelled, after so many bytes.
  static constexpr std::size_t step_bytes = 32 * mib;

  void encode() override {
    engine.staging.executor.begin_transfer(helpers_, helpers_);
    std::vector<std::uint32_t> sizes(result.blocks());
    run_pass(sizes.data());
    allocate(sizes);
    run_pass(nullptr);
  }

  void run_pass(std::uint32_t* sizes) {
    any_executor& executor = engine.staging.executor;
    const std::size_t before = sizes == nullptr ? result.size : 0;
    for (std::size_t done = 0; done < result.size; done += step_bytes) {
      if (engine.staging.monitor) engine.staging.monitor->advance((before + done) / 2, result.size);
      encode_task step{result.part(done, std::min(step_bytes, result.size - done)), plain, sizes};
      executor.tasks().post(step, step.pieces());
      executor.wake(helpers_);
      executor.tasks().finish(step);
    }
  }

  host_bytes source_;
  std::size_t helpers_ = helpers_for(source_.size);
};

}  // namespace ferry::detail
