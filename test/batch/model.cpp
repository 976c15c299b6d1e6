// Seeded random batches against a byte-by-byte model, for every policy, route and direction.

#include "batch/batch_support.hpp"
#include "support/support.hpp"

#include <array>
#include <numeric>

BOOST_AUTO_TEST_SUITE(batch_model)

using namespace test;
using namespace ferry::fusion;
using ferry::route;

namespace {

using byte_span = std::span<std::uint8_t>;

/// A policy whose answers are checked, as a user's are.
template <class Policy>
struct derived : Policy {};

template <class Backend>
struct unaltered {
  using type = Backend;
};
template <class Backend, template <class> class Override>
struct unaltered<altered<Backend, Override>> {
  using type = Backend;
};

/// Two device buffers and a user's pointer into one of them, with pageable and pinned host memory.
template <class Engine>
class world {
  using backend = typename unaltered<typename Engine::backend_type>::type;

 public:
  world(const ferry::options& sizes, std::size_t size, std::uint64_t seed)
      : gpu_{sizes},
        has_staging_{sizes.pinned_budget != 0 &&
                     !std::is_same_v<typename Engine::backend_type, without_pinning<backend>>},
        size_{size},
        random_{seed},
        pageable_{random_bytes(size)} {
    for (std::size_t i = 0; i < 2; ++i) device_[i] = gpu_.to_device(model_[i] = random_bytes(size));
    pinned_ = engine<backend>{}.template allocate_pinned<std::uint8_t>(size);
    std::ranges::copy(random_bytes(size), pinned_.begin());
  }

  void writes_match(route way, bool async) {
    ferry::write_batch batch;
    std::array wanted = model_;
    const bool only_pinned = below(3) == 0;
    bool pageable = false;
    for (std::size_t entries = 1 + below(below(4) == 0 ? 3 : 80); entries != 0; --entries) {
      const place to = pick(wanted);
      const bool pinned = only_pinned || below(2) == 0;
      const std::size_t from = below(size_ - to.view.size() + 1);
      const byte_span source =
          (pinned ? byte_span{pinned_} : byte_span{pageable_}).subspan(from, to.view.size());
      const std::size_t kind = below(7);
      const bool copied = !only_pinned && (kind == 2 || kind == 3);
      switch (kind) {
        case 0:
          fill<3>(batch, to);
          continue;
        case 1:
          below(2) == 0 ? fill<1>(batch, to) : fill<300>(batch, to);
          continue;
        default:
          copied ? batch.write(source, to.view) : batch.write(ferry::borrow(source), to.view);
      }
      pageable = pageable || (!source.empty() && (copied || !pinned));
      std::ranges::copy(source, to.model.begin());
    }
    if (submit(batch, way, async, pageable)) model_ = wanted;
    for (std::size_t i = 0; i < 2; ++i) BOOST_TEST(same(gpu_.to_host(device_[i]), model_[i]));
  }

  void reads_match(route way, bool async) {
    const std::array before{pageable_, bytes(pinned_.begin(), pinned_.end())};
    std::array wanted = before;
    const bool only_pinned = below(3) == 0;
    bool pageable = false;
    ferry::read_batch batch;
    for (std::size_t entries = 1 + below(below(4) == 0 ? 3 : 80); entries != 0; --entries) {
      const place from = pick(model_);
      const std::size_t to = below(size_ - from.view.size() + 1);
      const std::size_t side = only_pinned ? 1 : below(2);
      pageable = pageable || (side == 0 && !from.view.empty());
      batch.read(from.view, (side == 0 ? byte_span{pageable_} : byte_span{pinned_}).subspan(to));
      std::ranges::copy(from.model, byte_span{wanted[side]}.subspan(to).begin());
    }
    if (!submit(batch, way, async, pageable)) wanted = before;
    BOOST_TEST(same(pageable_, wanted[0]));
    BOOST_TEST(same(pinned_, wanted[1]));
    // New contents, so that the next round's writes are not what the device already holds.
    pageable_ = random_bytes(size_);
  }

 private:
  struct place {
    ferry::device_span<std::uint8_t> view;
    byte_span model;
  };

  std::size_t below(std::size_t bound) { return random_() % bound; }

  place pick(std::array<bytes, 2>& model) {
    const std::size_t buffer = below(2);
    const std::size_t step = below(2) == 0 ? 16 : 1;
    const std::size_t size = below(1 + (size_ >> below(10))) / step * step;
    const std::size_t offset = below(size_ - size + 1) / step * step;
    const auto view = device_[buffer].subspan(offset, size);
    return {below(8) == 0 ? ferry::device_span{view.data(), size} : view,
            byte_span{model[buffer]}.subspan(offset, size)};
  }

  template <std::size_t Size>
  void fill(ferry::write_batch& batch, const place& to) {
    std::array<std::uint8_t, Size> value{};
    std::ranges::copy(random_bytes(Size), value.begin());
    const std::size_t size = to.view.size() / Size * Size;
    batch.fill(ferry::view_as<decltype(value)>(to.view.first(size)), value);
    for (std::size_t i = 0; i < size; ++i) to.model[i] = value[i % Size];
  }

  /// False if it was refused, which only an async batch of pageable memory with no staging may be.
  bool submit(auto& batch, route way, bool async, bool pageable) {
    const ferry::submit_options how{.route = way, .max_blocks = below(3)};
    const ferry::stats before = gpu_.stats();
    const auto requested = [](const ferry::stats& counts) {
      return counts.upload.requested_bytes + counts.download.requested_bytes +
             counts.device.requested_bytes;
    };
    const std::size_t size = batch.requested_bytes();
    bool applied = true;
    try {
      if (async) {
        const ferry::pending borrow = gpu_.submit_async(batch, how);
        batch.clear();
      } else {
        gpu_.submit(batch, how);
      }
    } catch (const ferry::error& refusal) {
      if (!async || !pageable || has_staging_) throw;
      BOOST_TEST((refusal.code() == ferry::errc::out_of_memory && refusal.entry().has_value()));
      applied = false;
    }
    BOOST_TEST(requested(gpu_.stats()) - requested(before) == (applied ? size : 0));
    return applied;
  }

  Engine gpu_;
  bool has_staging_;
  std::size_t size_;
  std::mt19937_64 random_;
  bytes pageable_;
  ferry::pinned_buffer<std::uint8_t> pinned_;
  std::array<ferry::device_buffer<std::uint8_t>, 2> device_;
  std::array<bytes, 2> model_;
};

template <class Engine>
void matches_the_model(const ferry::options& sizes, std::size_t size, int rounds) {
  static std::uint64_t seed = 0;
  world<Engine> state{sizes, size, ++seed};
  for (int round = 0; round < rounds; ++round) {
    for (const route way : {route::automatic, route::copy_engine, route::kernel}) {
      const bool async = round % 2 == 1;
      BOOST_TEST_INFO_SCOPE(size << " bytes, seed " << seed << ", round " << round << ", route "
                                 << static_cast<int>(way));
      state.writes_match(way, async);
      state.reads_match(way, async);
    }
  }
}

template <class Engine>
void matches_at_every_scale() {
  matches_the_model<Engine>({}, 2000, 20);
  matches_the_model<Engine>({.threads = 3, .pinned_budget = 64 * kib, .chunk_bytes = 1000}, 30'000,
                            6);
  matches_the_model<Engine>({.threads = 4}, 3 * mib, 2);
}

template <class Backend, class Policy>
void matches_without_staging() {
  matches_the_model<engine<Backend, Policy>>({.pinned_budget = 0}, 30'000, 8);
  matches_the_model<engine<without_pinning<Backend>, Policy>>({}, 30'000, 8);
  matches_the_model<engine<Backend, Policy, ferry::staging::direct>>({}, 30'000, 4);
}

}  // namespace

FERRY_TEST(unfused) { matches_at_every_scale<engine<Backend, none>>(); }
FERRY_TEST(fused_with_neighbours) { matches_at_every_scale<engine<Backend, adjacent>>(); }
FERRY_TEST(coalesced) { matches_at_every_scale<engine<Backend, coalesce>>(); }
FERRY_TEST(packed_for_kernels) { matches_at_every_scale<engine<Backend, packed>>(); }

FERRY_TEST(lawful_policies_pass_the_check) {
  matches_the_model<engine<Backend, derived<adjacent>>>({}, 2000, 10);
  matches_the_model<engine<Backend, derived<packed>>>({}, 2000, 10);
}

// Many small entries on a common grid are resolved without sorting, and those off it are not.
FERRY_TEST(small_entries_send_each_surviving_byte_once) {
  engine<Backend> gpu{ferry::options{.threads = 3}};
  std::mt19937_64 random{7};
  for (const auto& [grid, async] :
       {std::pair{std::size_t{1}, false}, {1, true}, {32, false}, {32, true}}) {
    for (const std::size_t size : {8 * kib, 64 * kib, 4 * mib}) {
      const bytes values = random_bytes(size);
      auto device = gpu.template zeros<std::uint8_t>(size);
      auto resident = gpu.to_device(values);
      bytes wanted(size);
      bytes read(size);
      std::vector<bool> touched(size);
      ferry::write_batch writes;
      ferry::read_batch reads;
      for (int entry = 0; entry < 1500; ++entry) {
        const std::size_t length = (random() % (random() % 8 == 0 ? 4 * kib / grid : 4) + 1) * grid;
        const std::size_t to = random() % ((size - length) / grid) * grid;
        const std::size_t from = random() % (size - length);
        const auto source = std::span{values}.subspan(from, length);
        if (entry / 100 % 2 == 0) {
          writes.write(source, device.subspan(to));
        } else {
          writes.write(ferry::borrow(source), device.subspan(to));
        }
        reads.read(resident.subspan(from, length), std::span{read}.subspan(to));
        std::ranges::copy(source, &wanted[to]);
        std::fill_n(touched.begin() + static_cast<std::ptrdiff_t>(to), length, true);
      }
      gpu.reset_stats();
      submit_and_wait(gpu, writes, async);
      submit_and_wait(gpu, reads, async);
      BOOST_TEST(gpu.stats().upload.bytes ==
                 static_cast<std::size_t>(std::ranges::count(touched, true)));
      BOOST_TEST(same(gpu.to_host(device), wanted));
      BOOST_TEST(same(read, wanted));
    }
  }
}

// Thousands of entries of about one size go as they were recorded, unless two of them overlap.
FERRY_TEST(many_like_entries_match_the_model) {
  constexpr std::size_t count = 4200;
  constexpr std::size_t cell = 128;
  engine<Backend> gpu{ferry::options{.threads = 3, .chunk_bytes = 100'000}};
  std::mt19937_64 random{11};
  std::vector<std::size_t> cells(count);
  std::iota(cells.begin(), cells.end(), 0);
  for (unsigned kind = 0; kind < 16; ++kind) {
    const bool copied = (kind & 1) != 0;
    const bool aligned = (kind & 2) != 0;
    const bool overlapping = (kind & 4) != 0;
    const bool async = (kind & 8) != 0;
    BOOST_TEST_INFO_SCOPE("kind " << kind);
    std::ranges::shuffle(cells, random);
    const bytes values = random_bytes(count * cell);
    auto device = gpu.template zeros<std::uint8_t>(values.size());
    const std::array resident{gpu.to_device(values), gpu.to_device(values)};
    bytes wanted(values.size());
    bytes read(values.size());
    ferry::write_batch writes;
    ferry::read_batch reads;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t size = 80 + random() % 17;
      const std::size_t from = i * cell + (aligned ? 0 : random() % 32);
      const std::size_t to =
          cells[overlapping && i == 0 ? count - 1 : i] * cell + (aligned ? 0 : random() % 32);
      const auto source = std::span{values}.subspan(from, size);
      if (copied) {
        writes.write(source, device.subspan(to));
      } else {
        writes.write(ferry::borrow(source), device.subspan(to));
      }
      reads.read(resident[i / 1000 % 2].subspan(from, size), std::span{read}.subspan(to));
      std::ranges::copy(source, &wanted[to]);
    }
    gpu.reset_stats();
    submit_and_wait(gpu, writes, async);
    submit_and_wait(gpu, reads, async);
    BOOST_TEST((gpu.stats().upload.bytes < writes.requested_bytes()) == overlapping);
    BOOST_TEST(same(gpu.to_host(device), wanted));
    BOOST_TEST(same(read, wanted));
  }
}

FERRY_TEST(with_other_staging) {
  matches_the_model<engine<Backend, ferry::staging::callback<>>>({.chunk_bytes = 3000}, 30'000, 4);
  matches_the_model<engine<Backend, none, ferry::staging::callback<>>>({.chunk_bytes = 3000},
                                                                       30'000, 4);
}

FERRY_TEST(without_staging) {
  matches_without_staging<Backend, none>();
  matches_without_staging<Backend, coalesce>();
  matches_without_staging<Backend, packed>();
}

FERRY_TEST(without_kernels) {
  matches_the_model<engine<altered<Backend, lacks_kernels>>>({}, 2000, 10);
  matches_the_model<engine<altered<Backend, lacks_kernels>>>({.threads = 3}, mib, 2);
}

BOOST_AUTO_TEST_SUITE_END()
