// Seeded random pools and ids, checked byte by byte against a loop. Padding must stay as it is.

#include "support/support.hpp"

#include <ferry/blocks.hpp>

#include <numeric>
#include <random>

BOOST_AUTO_TEST_SUITE(blocks_model)

using namespace test;

namespace {

using byte = std::uint8_t;
using ids = std::vector<int>;

/// Where the planes of a pool lie in one range of bytes.
struct geometry {
  [[nodiscard]] std::size_t plane_bytes() const { return (blocks - 1) * stride + length; }
  [[nodiscard]] std::size_t total() const { return at(planes - 1, blocks - 1) + length + 16; }
  [[nodiscard]] std::size_t at(std::size_t plane, std::size_t block) const {
    return first + plane * plane_step + block * stride;
  }

  template <class View>
  auto pool(auto& gpu, View all) const {
    std::vector<View> views;
    views.reserve(planes);
    for (std::size_t plane = 0; plane < planes; ++plane)
      views.push_back(all.subspan(at(plane, 0), plane_bytes()));
    return ferry::blocks(gpu, views, {.length = length, .stride = stride});
  }

  std::size_t planes, blocks, length, stride, plane_step, first;
};

class scene {
 public:
  explicit scene(unsigned seed) : random_{seed} {
    const std::size_t unit = one_of({1, 4, 16, 16});
    const std::size_t length = unit * one_of({1, 3, 16, 64, 257, 700});
    const std::size_t planes = length < 100 ? one_of({1, 2, 130}) : one_of({1, 3});
    const std::size_t blocks = length * planes < 20 ? 1500 : 1 + below(24);
    for (geometry* each : {&from, &to}) {
      const std::size_t padded = length + unit * below(3);
      const bool interleaved = below(3) == 0;
      *each = {planes, blocks + below(3), length, interleaved ? padded * planes : padded,
               padded, unit * below(3)};
      if (!interleaved) each->plane_step = each->plane_bytes() + unit * below(2);
    }
    to_ids.resize(to.blocks);
    std::iota(to_ids.begin(), to_ids.end(), 0);
    if (below(4) != 0) std::ranges::shuffle(to_ids, random_);
    to_ids.resize(1 + below(blocks));
    for (int& id : to_ids) {
      from_ids.push_back(below(9) == 0 ? -1 : static_cast<int>(below(from.blocks)));
      if (below(9) == 0) id = -7;
    }
    source = random_bytes(from.total());
    before = random_bytes(std::max(to.total(), flat_bytes() + 16));
  }

  std::size_t below(std::size_t bound) { return random_() % bound; }
  [[nodiscard]] std::size_t flat_bytes() const {
    return from.planes * from_ids.size() * from.length;
  }

  /// What `before` becomes. A flat side takes `flat` for its bytes and has no ids.
  [[nodiscard]] bytes wanted(const bytes* flat_source, bool flat_destination) const {
    bytes result = before;
    for (std::size_t plane = 0, row = 0; plane < from.planes; ++plane) {
      for (std::size_t i = 0; i < from_ids.size(); ++i, row += from.length) {
        if ((flat_source == nullptr && from_ids[i] < 0) || (!flat_destination && to_ids[i] < 0))
          continue;
        const byte* const block =
            flat_source != nullptr ? &(*flat_source)[row]
                                   : &source[from.at(plane, static_cast<std::size_t>(from_ids[i]))];
        std::memcpy(
            &result[flat_destination ? row : to.at(plane, static_cast<std::size_t>(to_ids[i]))],
            block, from.length);
      }
    }
    return result;
  }

  geometry from{};
  geometry to{};
  ids from_ids;
  ids to_ids;
  bytes source;
  bytes before;

 private:
  std::size_t one_of(std::initializer_list<std::size_t> all) {
    return all.begin()[below(all.size())];
  }

  std::mt19937 random_;
};

enum class memory { pageable, pinned, in_pieces, partly_pinned };

/// A copy of some bytes in host memory of that kind.
template <class Engine>
struct host_copy {
  host_copy(Engine& gpu, const bytes& values, memory kind) : size{values.size()} {
    std::ranges::copy(values, all.begin());
    const std::size_t half = all.size() / 2 / (4 * kib) * (4 * kib);
    if (kind == memory::pinned) guards.push_back(gpu.pin(all));
    if (kind >= memory::in_pieces && half != 0) guards.push_back(gpu.pin(all.first(half)));
    if (kind == memory::in_pieces) guards.push_back(gpu.pin(all.subspan(half)));
  }

  std::size_t size;
  ferry::detail::host_pages pages{size};
  std::span<byte> all{reinterpret_cast<byte*>(pages.data()), size};
  std::vector<ferry::pinned_guard<byte>> guards;
};

/// Calls `use(source ids, destination ids)` with the scene's lists in memory of the chosen kinds.
void with_ids(auto& gpu, const scene& play, std::size_t kinds, auto use) {
  if (kinds == 0) return use(play.from_ids, play.to_ids);
  auto on_device = gpu.to_device(std::vector<std::int64_t>(play.to_ids.begin(), play.to_ids.end()));
  if (kinds == 1) return use(play.from_ids, on_device);
  auto pinned = gpu.template allocate_pinned<int>(play.from_ids.size());
  std::ranges::copy(play.from_ids, pinned.begin());
  use(pinned, on_device);
}

/// Calls `call` with the two selections, or with flat memory on that side.
void with_operands(std::size_t flat_side, auto from, auto to, auto select_from, auto select_to,
                   auto call) {
  if (flat_side == 0) return call(from, select_to());
  if (flat_side == 1) return call(select_from(), to);
  call(select_from(), select_to());
}

template <class Engine>
void play_scenes(Engine& gpu, unsigned count, bool has_kernel) {
  for (unsigned seed = 0; seed < count; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    scene play{seed};
    const auto kind = static_cast<memory>(play.below(4));
    const bool reachable = has_kernel && (kind == memory::pinned || kind == memory::in_pieces);
    const std::size_t id_kinds = play.below(3);
    const bool async = play.below(2) == 0 && (reachable || (id_kinds == 0 && has_kernel));
    const std::size_t flat_side = play.below(4);  // 0 is the source, and 1 the destination
    const bytes sent = flat_side == 0 ? random_bytes(play.flat_bytes()) : play.source;
    const bytes wanted = play.wanted(flat_side == 0 ? &sent : nullptr, flat_side == 1);

    host_copy<Engine> host_from{gpu, sent, kind};
    host_copy<Engine> host_to{gpu, play.before, kind};
    auto device_from = gpu.to_device(sent);
    auto uploaded = gpu.to_device(play.before);
    auto copied = gpu.to_device(play.before);
    with_ids(gpu, play, id_kinds, [&](const auto& from_ids, const auto& to_ids) {
      const auto move = [&](auto from, auto to, auto call) {
        with_operands(
            flat_side, from, to, [&] { return play.from.pool(gpu, from).select(from_ids); },
            [&] { return play.to.pool(gpu, to).select(to_ids); }, call);
      };
      move(host_from.all, uploaded.view(), [&](const auto& from, const auto& to) {
        async ? gpu.upload_async(from, to).wait() : gpu.upload(from, to);
      });
      move(device_from.view(), host_to.all, [&](const auto& from, const auto& to) {
        async ? gpu.download_async(from, to).wait() : gpu.download(from, to);
      });
      move(device_from.view(), copied.view(),
           [&](const auto& from, const auto& to) { gpu.copy(from, to); });
    });
    BOOST_TEST(same(host_to.all, wanted));
    BOOST_TEST(same(gpu.to_host(uploaded), wanted));
    BOOST_TEST(same(gpu.to_host(copied), wanted));
  }
}

template <class Driver>
struct lacks_block_kernel : Driver {
  using Driver::Driver;
  bool load(const ferry::detail::builtin_kernel&) override { return false; }
};

}  // namespace

FERRY_UNCHECKED_TEST(any_blocks_are_exact) {
  engine<Backend> gpu;
  play_scenes(gpu, 300, true);
}

BOOST_AUTO_TEST_CASE(the_checker_finds_nothing_checked) {
  finds_nothing(1, [] {
    engine<ferry::backend::host> gpu;
    play_scenes(gpu, 25, true);
  });
}

FERRY_UNCHECKED_TEST(they_are_exact_with_no_kernel_and_no_staging) {
  engine<altered<Backend, lacks_block_kernel>, ferry::staging::direct> gpu;
  play_scenes(gpu, 40, false);
}

BOOST_AUTO_TEST_CASE(overlap_of_planes_is_found_exactly) {
  std::mt19937 random{5};
  std::array<int, 2> seen{};
  for (int round = 0; round < 20'000; ++round) {
    ferry::detail::plane_shape shape{1 + random() % 4, 1 + random() % 3, 0};
    shape.stride = shape.block_bytes + random() % 8;
    std::vector<std::uintptr_t> starts(1 + random() % 4);
    std::array<int, 100> owners{};
    for (std::uintptr_t& start : starts) {
      start = random() % 50;
      for (std::size_t at = 0; at < shape.reach(); ++at)
        owners[start + at] += at % shape.stride < shape.block_bytes ? 1 : 0;
    }
    std::ranges::sort(starts);
    const bool overlap = std::ranges::max(owners) > 1;
    ++seen[overlap ? 1 : 0];
    if (ferry::detail::planes_overlap(starts, shape) != overlap) BOOST_FAIL("round " << round);
  }
  BOOST_TEST(std::ranges::min(seen) > 2000);
}

BOOST_AUTO_TEST_SUITE_END()
