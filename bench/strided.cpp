// The rows of strided views and conversions.

#include "affinity.hpp"
#include "arena.hpp"
#include "rows.hpp"
#include "timing.hpp"
#include "trial.hpp"

#include <ferry/convert.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

namespace bench {
namespace {

using cell = std::uint32_t;

struct view_layout {
  const char* name;
  std::vector<std::size_t> shape;
  std::vector<std::size_t> order;
  bool flipped = false;

  template <class View>
  [[nodiscard]] View applied_to(const View& packed) const {
    return flipped ? packed.flip(1) : packed.permute(order);
  }
};

/// Compares about a million elements, spread over a view's storage, with their row-major copy.
void require_row_major(const ferry::host_strided_view<cell>& view, const cell* row_major) {
  const std::vector<std::size_t> shape = view.shape();
  const std::vector<std::ptrdiff_t> strides = view.strides();
  for (std::size_t i = 0; i < view.size(); i += 251) {
    const cell* element = view.data();
    for (std::size_t axis = shape.size(), rest = i; axis-- != 0; rest /= shape[axis])
      element += static_cast<std::ptrdiff_t>(rest % shape[axis]) * strides[axis];
    require(*element == row_major[i]);
  }
}

void race_layout(report& out, ferry::engine& gpu, const view_layout& given, bool on_host,
                 const trial& packed) {
  const arena& memory = arena::get();
  const std::span<std::byte> host = packed.host(0);
  const auto device = memory.device.first(packed.bytes);
  const auto move = [&](const auto& here, const auto& there) {
    packed.direction == way::up ? gpu.upload(here, there) : gpu.download(there, here);
    gpu.synchronize();
  };
  const auto strided = [&] {
    if (on_host) {
      move(given.applied_to(ferry::host_strided<cell>(host, given.shape)),
           ferry::view_as<cell>(device));
    } else {
      move(ferry::view_as<cell>(host),
           given.applied_to(ferry::device_strided<cell>(device, given.shape)));
    }
  };
  const auto [ferry, flat] = race(strided, packed.ferry(gpu));
  arena::scramble(host);
  strided();
  const std::span<std::byte> landed = memory.pinned.subspan(gib, packed.bytes);
  memory.copy(landed.data(), device.data(), landed.size());
  require_row_major(
      given.applied_to(ferry::host_strided<cell>(on_host ? host : landed, given.shape)),
      ferry::view_as<cell>(on_host ? landed : host).data());
  out.add({std::string{given.name} + (on_host ? " on the host " : " on the device ") +
               (packed.pinned ? "pinned " : "") + name_of(packed.direction),
           packed.bytes,
           ferry,
           {{"packed", flat}},
           share_of(ferry, {"packed", flat}, 80)});
}

/// Moves 1 GiB of the wider type. `judge(ferry, link, packed)` gives the verdict.
template <class To, class From>
void race_conversion(report& out, const std::string& variant, way direction, auto judge) {
  constexpr std::size_t count = gib / std::max(sizeof(To), sizeof(From));
  arena& memory = arena::get();
  ferry::engine gpu;
  const bool up = direction == way::up;
  const auto converting = [&] {
    if (up) {
      gpu.upload(ferry::convert<To>(ferry::view_as<From>(memory.pageable).first(count)),
                 ferry::view_as<To>(memory.device));
      gpu.synchronize();
    } else {
      gpu.download(ferry::convert<To>(ferry::view_as<From>(memory.device).first(count)),
                   ferry::view_as<To>(memory.pageable));
    }
  };
  const trial wide{direction, gib};
  const auto [ferry, link, packed] = race(converting, wide.link(), wide.ferry(gpu));
  arena::scramble(memory.pageable.first(gib));
  converting();
  memory.copy(memory.pinned.data(), memory.device.data(), gib);
  const auto given = ferry::view_as<From>(up ? memory.pageable : memory.pinned);
  const auto got = ferry::view_as<To>(up ? memory.pinned : memory.pageable);
  for (std::size_t i = 0; i < count; i += 61) {
    const auto wanted = static_cast<To>(given[i]);
    require(
        std::ranges::equal(std::as_bytes(std::span{&wanted, 1}), std::as_bytes(got.subspan(i, 1))));
  }
  const std::vector<baseline> baselines{wide.link_from(link), {"unconverted", packed}};
  out.add({variant + " " + name_of(direction), gib, ferry, baselines,
           judge(ferry, baselines[0], baselines[1])});
}

}  // namespace

void strided(report& out) {
  const std::vector<view_layout> layouts{{"transposed", {16384, 16384}, {1, 0}},
                                         {"flipped", {16384, 16384}, {}, true},
                                         {"channels-last", {16, 512, 512, 64}, {0, 3, 1, 2}},
                                         {"RGB", {8192, 10922, 3}, {2, 0, 1}}};
  ferry::engine gpu;
  for (const way direction : {way::up, way::down}) {
    for (const view_layout& each : layouts) {
      const std::size_t bytes =
          ferry::host_strided<cell>(arena::get().pageable, each.shape).size() * sizeof(cell);
      for (const bool on_host : {true, false})
        race_layout(out, gpu, each, on_host, {direction, bytes});
    }
    race_layout(out, gpu, layouts[0], true, {direction, gib, true});
  }
}

void convert(report& out) {
  const auto times_link = [](double factor) {
    return [factor](double ferry, const baseline& link, const baseline&) {
      return faster_than(ferry, link, factor);
    };
  };
  const auto keeps_up = [](double ferry, const baseline&, const baseline& unconverted) {
    return no_slower_than(ferry, unconverted);
  };
  race_conversion<__nv_bfloat16, float>(out, "float to bfloat16", way::up, times_link(1.1));
  race_conversion<float, std::uint8_t>(out, "uint8_t to float", way::up, times_link(3));
  race_conversion<__half, float>(out, "float to half", way::up, keeps_up);
  race_conversion<float, __nv_bfloat16>(out, "bfloat16 to float", way::down, keeps_up);
  const on_cores few{4};
  race_conversion<__nv_bfloat16, float>(out, "4 cores, float to bfloat16", way::up, keeps_up);
  race_conversion<__half, float>(out, "4 cores, float to half", way::up, keeps_up);
  race_conversion<float, __half>(out, "4 cores, half to float", way::down, keeps_up);
}

}  // namespace bench
