#pragma once

#include <ferry/allocator/pooled.hpp>
#include <ferry/backend/gpu.hpp>
#include <ferry/batch/submit_options.hpp>
#include <ferry/core/options.hpp>
#include <ferry/core/run_options.hpp>
#include <ferry/engine/detail/buffers.hpp>
#include <ferry/engine/detail/control.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/on_device.hpp>
#include <ferry/engine/detail/open.hpp>
#include <ferry/engine/detail/pitched_transfer.hpp>
#include <ferry/engine/foreign.hpp>
#include <ferry/engine/launch.hpp>
#include <ferry/engine/policies.hpp>
#include <ferry/engine/runnable.hpp>
#include <ferry/engine/user_transfer.hpp>
#include <ferry/executor/pool.hpp>
#include <ferry/fusion/packed.hpp>
#include <ferry/memory/transferable.hpp>
#include <ferry/pinned/registered.hpp>
#include <ferry/staging/ring.hpp>
#include <ferry/streams/round_robin.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

namespace ferry {

/// A `buffer_element`, and an extent that breaks no rule the compiler can check.
template <class T, class Extent>
concept allocatable_as = detail::accepted<detail::why_no_pitched_buffer<T, Extent>>;

namespace detail {

template <class Instance, class... Policies>
concept instance_of_one_of = is_one_of<Instance, Policies...>;

/// One logical stream: on device memory its operations take effect in call order on `stream()`.
///
/// One thread at a time may use an engine; different engines, forks included, are safe together.
/// Arguments run (source, destination) and are checked before anything is queued. A flat copy moves
/// the source's length; a pitched one needs equal extents. Failures throw `ferry::error`.
/// Destruction waits for the stream.
///
/// The last parameter, a `site`, gives `testing::checker` the source location. Leave it out.
/// Each deleted overload turns a misuse into one compile error, whose `Why` names the reason.
template <backend_policy Backend, streams_policy Streams, allocator_policy Allocator,
          staging_policy Staging, fusion_policy Fusion, pinned_policy Pinned,
          executor_policy Executor>
class engine_with {
  using site = call_site<Backend>;

 public:
  using backend_type = Backend;
  using streams_type = Streams;
  using allocator_type = Allocator;
  using staging_type = Staging;
  using fusion_type = Fusion;
  using pinned_type = Pinned;
  using executor_type = Executor;

  /// An engine with a stream of its own. Policies with state are passed last, in any order.
  /// It pins nothing and starts no thread until a call needs them.
  engine_with() : engine_with{options{}} {}

  template <instance_of_one_of<Backend, Streams, Allocator, Staging, Fusion, Pinned,
                               Executor>... Instances>
  explicit engine_with(const options& sizes, Instances... policies)
      : state_{open(std::nullopt, sizes, policies...)} {}

  /// An engine on a stream of the caller's, which must outlive it.
  template <instance_of_one_of<Backend, Streams, Allocator, Staging, Fusion, Pinned,
                               Executor>... Instances>
  explicit engine_with(stream_ref lent, const options& sizes = {}, Instances... policies)
      : state_{open(lent, sizes, policies...)} {}

  /// A new engine that shares this one's allocator and threads, but has its own stream and staging.
  /// Nothing orders its work after this one's until you call `wait`.
  [[nodiscard]] engine_with fork() { return engine_with{detail::fork(self(), std::nullopt)}; }
  /// The same on a stream of the caller's, which must outlive the fork.
  [[nodiscard]] engine_with fork(stream_ref lent) {
    return engine_with{detail::fork(self(), lent)};
  }

  /// `count` elements with unspecified values.
  template <buffer_element T>
  [[nodiscard]] device_buffer<T> allocate(any_size count, site where = {}) {
    return detail::allocate<T>(self(where), count);
  }

  /// `count` elements whose bytes are zero.
  template <buffer_element T>
    requires zero_representable<T>
  [[nodiscard]] device_buffer<T> zeros(any_size count, site where = {}) {
    return detail::zeros<T>(self(where), count);
  }

  /// Exactly `count` elements of pinned host memory, outside the staging budget.
  template <buffer_element T>
  [[nodiscard]] pinned_buffer<T> allocate_pinned(any_size count, site where = {}) {
    return detail::allocate_pinned<T>(self(where), count);
  }

  /// A buffer that owns `count` elements of a user's memory on this device. When all work on them
  /// is done it calls `deleter(data)`, or without one `cudaFree`. If it throws, it owns nothing.
  template <buffer_element T>
  [[nodiscard]] device_buffer<T> adopt(T* data, any_size count,
                                       std::function<void(void*)> deleter = nullptr) {
    return detail::adopt(self(), data, count, std::move(deleter));
  }

  /// Pins a user's host memory while the result lives. Read-only memory needs const elements.
  template <pinnable Range>
  pinned_guard<element_t<Range>> pin(Range&& range) {
    return detail::pin(self(), range);
  }

  /// Pitched memory with unspecified values, whose rows start at multiples of 256 bytes.
  template <class T, class Extent = extent2>
    requires allocatable_as<T, Extent>
  [[nodiscard]] pitched_buffer<T, Extent> allocate_pitched(const Extent& extent, site where = {}) {
    return detail::allocate_pitched<T>(self(where), extent);
  }

  /// A new `device_buffer`, or a `pitched_buffer` for a pitched source, as `upload` would fill it.
  template <host_source Source>
  [[nodiscard]] auto to_device(Source&& source, site where = {}) {
    return uploaded(self(where), source);
  }

  /// A new host buffer, as `download` would fill it. Pitched and strided elements arrive packed,
  /// in row-major order.
  template <device_source Source>
  [[nodiscard]] host_buffer<value_t<as_range<Source>>> to_host(Source&& source, site where = {}) {
    return downloaded(self(where), source);
  }

  /// A new buffer of the source's kind on this engine's device, as `copy` would fill it.
  template <device_source Source>
  [[nodiscard]] auto clone(Source&& source, site where = {}) {
    return cloned(self(where), source);
  }

  /// Copies host memory to the device. On return the source is free, and later work on the stream
  /// sees the result. It waits for the device only to free a staging slot or a pinned source.
  template <class Source, class Destination>
    requires uploadable_to<Source, Destination>
  void upload(Source&& source, Destination&& destination, site where = {}) {
    blocking_call(self(where), "upload", upload_operands("upload", source, destination));
  }

  /// Copies device memory to the host, after earlier work on the stream. On return the result is
  /// there.
  template <class Source, class Destination>
    requires downloadable_to<Source, Destination>
  void download(Source&& source, Destination&& destination, site where = {}) {
    blocking_call(self(where), "download", download_operands("download", source, destination));
  }

  /// Queues an upload and does not wait. It borrows the source until the result is done.
  template <class Source, class Destination>
    requires async_uploadable_to<Source, Destination>
  [[nodiscard]] pending upload_async(Source&& source, Destination&& destination, site where = {}) {
    return async_call(self(where), "upload_async",
                      upload_operands("upload_async", source, destination));
  }

  /// Queues a download and does not wait. It borrows the destination until the result is done.
  template <class Source, class Destination>
    requires async_downloadable_to<Source, Destination>
  [[nodiscard]] pending download_async(Source&& source, Destination&& destination,
                                       site where = {}) {
    return async_call(self(where), "download_async",
                      download_operands("download_async", source, destination));
  }

  /// Applies a batch as `upload` would each entry, and leaves the batch as it is.
  void submit(const write_batch& writes, const submit_options& how = {}, site where = {}) {
    batch_support<Fusion>::submit(self(where), writes, how);
  }

  /// Applies a batch as `download` would each entry, with one wait in all.
  void submit(const read_batch& reads, const submit_options& how = {}, site where = {}) {
    batch_support<Fusion>::submit(self(where), reads, how);
  }

  /// Queues a batch and does not wait. It borrows what the batch borrows; the batch itself may be
  /// cleared at once.
  [[nodiscard]] pending submit_async(const write_batch& writes, const submit_options& how = {},
                                     site where = {}) {
    return batch_support<Fusion>::submit_async(self(where), writes, how);
  }
  /// The same for reads.
  [[nodiscard]] pending submit_async(const read_batch& reads, const submit_options& how = {},
                                     site where = {}) {
    return batch_support<Fusion>::submit_async(self(where), reads, how);
  }

  /// Applies a batch that has been prepared, with no planning.
  void submit(const prepared_batch& batch, site where = {}) {
    blocking_call(self(where), "submit", prepared_support<Fusion>::operands(batch));
  }
  /// Queues a batch that has been prepared, and does not wait. It works under graph capture.
  [[nodiscard]] pending submit_async(const prepared_batch& batch, site where = {}) {
    return async_call(self(where), "submit_async", prepared_support<Fusion>::operands(batch));
  }

  /// Moves a transfer of your own through staging, as a blocking call. List the host and device
  /// `memory` that it works on: that is checked and ordered as the arguments of `upload` are.
  template <class Work, class... Memory>
    requires executable_on<Work, Memory...>
  void execute(Work&& work, Memory&&... memory) {
    execute_users(self(), work, memory...);
  }

  /// Queues a copy on one device or between two. Ranges that overlap are refused.
  template <class Source, class Destination>
    requires copyable_to<Source, Destination>
  void copy(Source&& source, Destination&& destination, site where = {}) {
    copy_call(self(where), source, destination);
  }

  /// Queues setting every element to `value`, which is read before the call returns.
  template <device_destination Destination>
  void fill(Destination&& destination, const value_t<as_range<Destination>>& value,
            site where = {}) {
    fill_call(self(where), destination, std::as_bytes(std::span{&value, 1}));
  }

  /// Queues a `__global__` function. Device buffers and views bind to its `T*`, `device_ptr` and
  /// `device_span` parameters; integers are range-checked; the rest must convert without loss.
  template <class Kernel, class... Arguments>
    requires launchable_on<Kernel*, Backend, Arguments...>
  void launch(Kernel* kernel, const launch_shape& shape, Arguments&&... arguments) {
    self().stream_info->use_raw_addresses();
    detail::launch(self(), kernel, shape, arguments...);
  }

  /// Streams `source` through a pipeline into `destination`, with upload, kernels and download
  /// overlapped. Either may be host or device memory, a `source` or a `sink`. On return the result
  /// is there. Returns the elements written.
  template <class Pipeline, class Source, class Destination>
    requires runnable_on<Pipeline, Backend, Source, Destination>
  std::size_t run(const Pipeline& pipeline, Source&& source, Destination&& destination,
                  const run_options& how = {}, site where = {}) {
    return runner<Pipeline>::template run<Backend>(self(where), pipeline, source, destination, how);
  }

  /// The same for a pipeline that ends in `reduce`. Returns its result.
  template <class Pipeline, class Source>
    requires reducible_on<Pipeline, Backend, Source>
  [[nodiscard]] auto run(const Pipeline& pipeline, Source&& source, const run_options& how = {},
                         site where = {}) {
    return runner<Pipeline>::template reduce<Backend>(self(where), pipeline, source, how);
  }

  /// Brings `inputs` to the device chunk by chunk, calls `work` on this thread to queue each
  /// chunk's work, and brings the `outputs` back. On return they are there. Returns the elements
  /// that each output got, or with no output the inputs' length.
  template <class Inputs, class Outputs, class Work>
    requires chunkable_on<Work, Backend, Inputs, Outputs>
  std::size_t for_each_chunk(const Inputs& inputs, const Outputs& outputs, const chunk_options& how,
                             Work&& work, site where = {}) {
    return chunker<Inputs, Outputs>::template run<Backend>(self(where), inputs, outputs, how, work);
  }

  /// The same with the default `chunk_options`.
  template <class Inputs, class Outputs, class Work>
    requires chunkable_on<Work, Backend, Inputs, Outputs>
  std::size_t for_each_chunk(const Inputs& inputs, const Outputs& outputs, Work&& work,
                             site where = {}) {
    return chunker<Inputs, Outputs>::template run<Backend>(self(where), inputs, outputs, {}, work);
  }

  /// Blocks until all work on the stream is done.
  void synchronize() { detail::synchronize(self()); }

  /// The point that follows all work queued so far.
  [[nodiscard]] event record() { return detail::record(self()); }

  /// Makes later work follow an event, or what another stream holds now. The host does not wait.
  void wait(const event& point) { detail::wait(self(), point); }
  void wait(stream_ref other) { detail::wait(self(), other); }

  /// Pins staging, starts the threads and loads ferry's kernels now, not on first use.
  void warm_up() { detail::warm_up(self()); }

  /// Gives back staging and idle device memory. It may wait for the whole device.
  void trim() { detail::trim(self()); }

  /// Whether the backend is `dry`, whose streams and addresses other libraries cannot use.
  [[nodiscard]] static constexpr bool is_dry() noexcept { return dry_backend<Backend>; }

  /// The stream, for work of your own. Call this, or any transfer, on a thread before that thread
  /// captures the stream.
  [[nodiscard]] stream_ref stream() const { return self().share_stream(); }
  /// The ordinal of the engine's device.
  [[nodiscard]] int device() const { return self().device.device(); }
  /// What the engine has done so far. It does not wait.
  [[nodiscard]] ferry::stats stats() const { return stats_of(self()); }
  /// Sets this engine's counts to zero, and also the peaks that it shares with its forks.
  void reset_stats() { detail::reset_stats(self()); }

  // clang-format off
  template <class T, class Why = why_no_buffer<T>> requires(!buffer_element<T>)
  void allocate(any_size) = delete;
  template <class T, class Why = why_no_zeros<T>> requires(!accepted<Why>)
  void zeros(any_size) = delete;
  template <class T, class Why = why_no_buffer<T>> requires(!buffer_element<T>)
  void allocate_pinned(any_size) = delete;
  template <class R, class Why = why_no_pin<R>> requires(!accepted<Why>)
  void pin(R&&) = delete;
  template <class T, class E = extent2, class Why = why_no_pitched_buffer<T, E>> requires(!accepted<Why>)
  void allocate_pitched(const E&) = delete;
  template <class S, class Why = why_no_host_source<S>> requires(!accepted<Why>)
  void to_device(S&&) = delete;
  template <class S, class Why = why_no_device_source<S>> requires(!accepted<Why>)
  void to_host(S&&) = delete;
  template <class S, class Why = why_no_device_source<S>> requires(!accepted<Why>)
  void clone(S&&) = delete;
  template <class S, class D, class Why = why_no_blocking_upload<S, D>> requires(!accepted<Why>)
  void upload(S&&, D&&) = delete;
  template <class S, class D, class Why = why_no_blocking_download<S, D>> requires(!accepted<Why>)
  void download(S&&, D&&) = delete;
  template <class S, class D, class Why = why_no_async_upload<S, D>> requires(!accepted<Why>)
  pending upload_async(S&&, D&&) = delete;
  template <class S, class D, class Why = why_no_async_download<S, D>> requires(!accepted<Why>)
  pending download_async(S&&, D&&) = delete;
  template <class S, class D, class Why = why_no_copy<S, D>> requires(!accepted<Why>)
  void copy(S&&, D&&) = delete;
  template <class D, class V, class Why = why_no_device_destination<D>> requires(!accepted<Why>)
  void fill(D&&, V&&) = delete;
  template <class W, class... M, class Why = why_no_execute<W, M...>> requires(!accepted<Why>)
  void execute(W&&, M&&...) = delete;
  template <class K, class... A, class Why = why_no_launch<Backend, K*, A...>> requires(!accepted<Why>)
  void launch(K*, const launch_shape&, A&&...) = delete;
  template <class P, class S, class D, class Why = why_no_run<Backend, P, S, D>> requires(!accepted<Why> && !options_for_run<D>)
  std::size_t run(const P&, S&&, D&&, const run_options& = {}) = delete;
  template <class P, class S, class Why = why_no_reduce<Backend, P, S>> requires(!accepted<Why>)
  void run(const P&, S&&, const run_options& = {}) = delete;
  template <class I, class O, class W, class Why = why_no_chunks<Backend, I, O, W>> requires(!accepted<Why>)
  std::size_t for_each_chunk(const I&, const O&, const chunk_options&, W&&) = delete;
  template <class I, class O, class W, class Why = why_no_chunks<Backend, I, O, W>> requires(!accepted<Why>)
  std::size_t for_each_chunk(const I&, const O&, W&&) = delete;
  template <class I, class W, class Why = because::wrap_the_ranges_in_ferry_inputs_and_ferry_outputs<I, W>>
  std::size_t for_each_chunk(const I&, W&&) = delete;

  // A reason that depends on no argument is the return type too, which g++ prints first.
  template <class I, class O, class W, class Why = because::options_of_for_each_chunk_go_before_its_function>
  because::options_of_for_each_chunk_go_before_its_function for_each_chunk(const I&, const O&, W&&, const chunk_options&) = delete;
  template <class T, integer W, integer H, integer... D, class Why = because::allocate_pitched_takes_one_extent_put_width_and_height_in_braces>
  because::allocate_pitched_takes_one_extent_put_width_and_height_in_braces allocate_pitched(W, H, D...) = delete;
  template <class S, class D, integer N, class Why = because::a_pointer_and_a_count_make_one_argument_pass_a_std_span_or_a_device_span>
  because::a_pointer_and_a_count_make_one_argument_pass_a_std_span_or_a_device_span upload(S&&, D&&, N) = delete;
  template <class S, class D, integer N, class Why = because::a_pointer_and_a_count_make_one_argument_pass_a_std_span_or_a_device_span>
  because::a_pointer_and_a_count_make_one_argument_pass_a_std_span_or_a_device_span download(S&&, D&&, N) = delete;
  template <class S, class D, integer N, class Why = because::a_pointer_and_a_count_make_one_argument_pass_a_std_span_or_a_device_span>
  because::a_pointer_and_a_count_make_one_argument_pass_a_std_span_or_a_device_span upload_async(S&&, D&&, N) = delete;
  template <class S, class D, integer N, class Why = because::a_pointer_and_a_count_make_one_argument_pass_a_std_span_or_a_device_span>
  because::a_pointer_and_a_count_make_one_argument_pass_a_std_span_or_a_device_span download_async(S&&, D&&, N) = delete;
  template <class S, class D, integer N, class Why = because::a_pointer_and_a_count_make_one_argument_pass_a_std_span_or_a_device_span>
  because::a_pointer_and_a_count_make_one_argument_pass_a_std_span_or_a_device_span copy(S&&, D&&, N) = delete;
  // clang-format on

 private:
  explicit engine_with(engine_state_ptr opened) noexcept : state_{std::move(opened)} {}

  template <class... Instances>
  static engine_state_ptr open(const std::optional<stream_ref>& lent, const options& sizes,
                               Instances&... given) {
    return open_engine<Backend, Streams, Allocator, Staging, Fusion, Pinned, Executor>(lent, sizes,
                                                                                       given...);
  }

  friend engine_state& state_of(const engine_with& engine) { return engine.self(); }

  [[nodiscard]] engine_state& self(const site& where) const {
    where.note();
    return self();
  }

  [[nodiscard]] engine_state& self() const {
    if (!state_) fail(errc::invalid_argument, "ferry::engine: it has been moved from");
    return *state_;
  }

  engine_state_ptr state_;
};

// It is a class, so that a compile error in `basic_engine` does not print every default policy.
template <class... Policies>
struct sorted {
  using engine = engine_with<
      policy_or<backend::gpu, Policies...>, policy_or<streams::round_robin<>, Policies...>,
      policy_or<allocator::pooled, Policies...>, policy_or<staging::ring<>, Policies...>,
      policy_or<fusion::packed, Policies...>, policy_or<pinned::registered, Policies...>,
      policy_or<executor::pool, Policies...>>;
};

template <class X>
inline constexpr bool is_engine = false;
template <class... Policies>
inline constexpr bool is_engine<engine_with<Policies...>> = true;

}  // namespace detail

/// An engine with these policies, and the default on every other axis. Any order gives one type.
template <class... Policies>
  requires policy_list<Policies...>
using basic_engine = typename detail::sorted<Policies...>::engine;

/// The engine with every default.
using engine = basic_engine<>;

/// Any engine, whatever its policies.
template <class Engine>
concept transfer_engine = detail::is_engine<std::remove_cvref_t<Engine>>;

}  // namespace ferry
