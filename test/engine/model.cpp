// Seeded random programs of every kind of call, on several forks and threads, against a sequential
// model. With FERRY_SOAK set, each runs until it has made a million calls and moved 100 GiB.

#include "support/jobs.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <future>
#include <span>
#include <stdexcept>
#include <thread>

BOOST_AUTO_TEST_SUITE(engine_model)

using namespace test;

namespace {

using byte = std::uint8_t;
using byte_span = std::span<byte>;

struct effort {
  std::size_t calls;
  std::size_t moved_bytes;
  std::size_t largest_buffer;
};

/// One thread's forks and buffers. It hands a buffer from fork to fork as a user must, by events,
/// and frees buffers and forks with no wait of its own.
template <class Engine>
class program {
 public:
  program(Engine first, std::size_t largest, std::uint64_t seed)
      : random_{seed},
        largest_{largest},
        pageable_{random_bytes(2 * largest)},
        pinned_{first.template allocate_pinned<byte>(2 * largest)} {
    std::ranges::copy(random_bytes(pinned_.size()), pinned_.begin());
    forks_.push_back(first.fork());
    forks_.push_back(first.fork());
    forks_.push_back(std::move(first));
  }

  /// Goes on until it has made this effort in all. Throws at the first wrong byte.
  void run(const effort& least) {
    constexpr std::array calls{
        &program::allocate,      &program::upload,       &program::download,
        &program::fill,          &program::copy,         &program::write_batch,
        &program::read_batch,    &program::upload_rows,  &program::chunks,
        &program::download_rows, &program::foreign_work, &program::stall,
        &program::housekeeping};
    for (; step_ < least.calls || moved_ < least.moved_bytes; ++step_) {
      current_ = below(forks_.size());
      (this->*calls[below(calls.size())])();
    }
    for (buffer& each : buffers_) expect(gpu().to_host(claim(each).device), each.model);
  }

 private:
  struct buffer {
    ferry::device_buffer<byte> device;
    bytes model;
    std::size_t last_fork = 0;
  };

  struct place {
    ferry::device_span<byte> device;
    byte_span model;
  };

  Engine& gpu() { return forks_[current_]; }
  std::size_t below(std::size_t bound) { return random_() % bound; }
  std::size_t up_to(std::size_t most) { return below(1 + (most >> below(3) * 4)); }

  ferry::submit_options any_route() { return {.route = static_cast<ferry::route>(below(3))}; }

  buffer& claim(buffer& wanted) {
    if (wanted.last_fork != current_) gpu().wait(forks_[wanted.last_fork].record());
    wanted.last_fork = current_;
    return wanted;
  }

  place part_of(buffer& whole, std::size_t size) {
    const std::size_t offset = below(whole.model.size() - size + 1);
    moved_ += size;
    return {claim(whole).device.subspan(offset, size),
            byte_span{whole.model}.subspan(offset, size)};
  }

  place any_place(std::size_t most = SIZE_MAX) {
    buffer& whole = buffers_[below(buffers_.size())];
    return part_of(whole, up_to(std::min(most, whole.model.size())));
  }

  /// Random bytes, which nothing writes.
  byte_span host(std::size_t size) {
    return (below(2) == 0 ? byte_span{pageable_} : byte_span{pinned_})
        .subspan(below(largest_), size);
  }

  void expect(std::span<const byte> got, std::span<const byte> wanted) const {
    if (!std::equal(got.begin(), got.end(), wanted.begin(), wanted.end()))
      throw std::runtime_error{"wrong bytes at step " + std::to_string(step_)};
  }

  void allocate() {
    buffer made{{}, {}, current_};
    if (below(3) == 0) {
      made.model.resize(up_to(largest_));
      made.device = gpu().template zeros<byte>(made.model.size());
    } else if (below(2) == 0) {
      const byte_span values = host(up_to(largest_));
      made = {gpu().to_device(values), {values.begin(), values.end()}, current_};
    } else {
      const place from = any_place();
      made = {gpu().clone(from.device), {from.model.begin(), from.model.end()}, current_};
    }
    buffers_[below(buffers_.size())] = std::move(made);
  }

  void upload() {
    const place to = any_place();
    const byte_span values = host(to.model.size());
    std::ranges::copy(values, to.model.begin());
    if (below(3) == 0) {
      borrows_[below(borrows_.size())] = gpu().upload_async(values, to.device);
    } else if (below(2) == 0) {
      bytes dying{values.begin(), values.end()};
      gpu().upload(dying, to.device);
      std::fill(dying.begin(), dying.end(), byte{0xEE});
    } else {
      gpu().upload(ferry::source<byte>(values.size(),
                                       [values](byte_span slot, std::size_t at) {
                                         std::ranges::copy(values.subspan(at, slot.size()),
                                                           slot.begin());
                                       }),
                   to.device);
    }
  }

  void download() {
    const place from = any_place();
    if (below(2) == 0) {
      expect(gpu().to_host(from.device), from.model);
    } else if (below(4) == 0) {
      gpu().download(from.device,
                     ferry::sink<byte>([&](std::span<const byte> slot, std::size_t at) {
                       expect(slot, from.model.subspan(at, slot.size()));
                     }));
    } else if (below(4) == 0) {
      auto pinned = gpu().template allocate_pinned<byte>(largest_);
      gpu().download(from.device, pinned);
      expect(pinned.subspan(0, from.model.size()), from.model);
    } else {
      bytes got(from.model.size());
      gpu().download_async(from.device, got).wait();
      expect(got, from.model);
    }
  }

  void fill() {
    const place to = any_place();
    const auto value = static_cast<byte>(random_());
    gpu().fill(to.device, value);
    std::fill_n(to.model.data(), to.model.size(), value);
  }

  /// Equal parts of two different buffers.
  std::pair<place, place> two_places() {
    const std::size_t first = below(buffers_.size());
    buffer& from = buffers_[first];
    buffer& to = buffers_[(first + 1 + below(buffers_.size() - 1)) % buffers_.size()];
    const std::size_t size = up_to(std::min(from.model.size(), to.model.size()));
    const place source = part_of(from, size);
    const place target = part_of(to, size);
    std::ranges::copy(source.model, target.model.begin());
    return {source, target};
  }

  void copy() {
    const auto [from, to] = two_places();
    gpu().copy(from.device, to.device);
  }

  void chunks() {
    const auto [from, to] = two_places();
    bytes between(from.model.size());
    const auto pass_on = [this](auto& chunk) {
      driver_->copy(chunk.stream, std::get<0>(chunk.in).data() + chunk.before,
                    std::get<0>(chunk.out).data(), chunk.size);
    };
    gpu().for_each_chunk(ferry::inputs(from.device), ferry::outputs(between), {}, pass_on);
    gpu().for_each_chunk(ferry::inputs(between), ferry::outputs(to.device), {.halo = below(9)},
                         pass_on);
  }

  void write_batch() {
    ferry::write_batch writes;
    const std::size_t most = below(2) == 0 ? 200 : largest_ / 8;
    for (std::size_t entries = below(100); entries != 0; --entries) {
      const place to = any_place(most);
      const byte_span values = host(to.model.size());
      std::ranges::copy(values, to.model.begin());
      if (below(8) == 0 && !values.empty()) {
        writes.fill(to.device, values[0]);
        std::memset(to.model.data(), values[0], values.size());
      } else if (below(2) == 0) {
        writes.write(values, to.device);
      } else {
        writes.write(ferry::borrow(values), to.device);
      }
    }
    if (below(2) == 0) {
      gpu().submit(writes, any_route());
    } else {
      borrows_[below(borrows_.size())] = gpu().submit_async(writes, any_route());
    }
  }

  void read_batch() {
    ferry::read_batch reads;
    std::vector<bytes> got(below(100));
    std::vector<byte_span> wanted;
    wanted.reserve(got.size());
    for (bytes& each : got) {
      const place from = any_place(largest_ / 8);
      each.resize(wanted.emplace_back(from.model).size());
      reads.read(from.device, each);
    }
    if (below(2) == 0) {
      gpu().submit(reads, any_route());
    } else {
      gpu().submit_async(reads, any_route()).wait();
    }
    for (std::size_t i = 0; i < got.size(); ++i) expect(got[i], wanted[i]);
  }

  void upload_rows() {
    const place to = any_place();
    const std::size_t pitch = 1 + below(600);
    const ferry::extent2 size{1 + below(pitch), to.model.size() / pitch};
    const byte_span values = host(size.width * size.height);
    gpu().upload(ferry::host_pitched<byte>(values, size),
                 ferry::device_pitched<byte>(to.device, size, ferry::pitch_bytes{pitch}));
    for (std::size_t y = 0; y < size.height; ++y)
      std::ranges::copy(values.subspan(y * size.width, size.width), &to.model[y * pitch]);
  }

  void download_rows() {
    const place from = any_place();
    const std::size_t pitch = 1 + below(600);
    const ferry::extent2 size{1 + below(pitch), from.model.size() / pitch};
    const auto rows = ferry::device_pitched<byte>(from.device, size, ferry::pitch_bytes{pitch});
    const auto got = below(2) == 0 ? gpu().to_host(rows) : gpu().to_host(gpu().clone(rows));
    for (std::size_t y = 0; y < size.height; ++y)
      expect({got.data() + y * size.width, size.width}, from.model.subspan(y * pitch, size.width));
  }

  /// A stream of the user's writes a buffer, which is then freed.
  void foreign_work() {
    buffer& dying = claim(buffers_[below(buffers_.size())]);
    if (dying.device.empty() || below(4) != 0) return;
    driver_->wait(foreign_.get(), event_of(gpu().record())->handle());
    driver_->fill(foreign_.get(), dying.device.data(), dying.device.size(),
                  std::array{std::byte{0xEE}});
    dying.device.used_on(foreign_.get());
    dying = {};
  }

  /// Races hide on an idle stream, so this leaves one with late work on a buffer that it then
  /// frees.
  void stall() {
    // CUDA runs one host function at a time, so a soak can afford fewer of them.
    if (below(step_ < 10'000 ? 4 : 32) != 0) return;
    driver_->call(
        gpu().stream(), [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds{2}); },
        nullptr);
    buffer& dying = claim(buffers_[below(buffers_.size())]);
    gpu().fill(dying.device, 0xEE);
    dying = {};
  }

  void housekeeping() {
    if (below(40) == 0) {
      gpu().trim();
    } else if (below(40) == 0) {
      const place to = any_place();
      const ferry::detail::host_pages own{1 + to.model.size()};
      const byte_span zeros{reinterpret_cast<byte*>(own.data()), to.model.size()};
      const auto guard = gpu().pin(zeros);
      gpu().upload(guard.view(), to.device);
      std::ranges::copy(zeros, to.model.begin());
    } else if (below(8) == 0) {
      gpu() = gpu().fork();
    } else if (below(2) == 0) {
      auto& owner = claim(buffers_[below(buffers_.size())]).device;
      const auto [data, size, deleter] = std::move(owner).release();
      owner = gpu().adopt(data, size, deleter);
    } else {
      gpu().synchronize();
    }
  }

  std::mt19937_64 random_;
  std::size_t largest_;
  bytes pageable_;
  ferry::pinned_buffer<byte> pinned_;
  ferry::detail::driver_ptr driver_ = Engine::backend_type::open(std::nullopt, std::nullopt);
  ferry::detail::owned_stream foreign_ = ferry::detail::make_stream(driver_);
  std::vector<Engine> forks_;
  std::array<buffer, 6> buffers_;
  std::array<ferry::pending, 4> borrows_;
  std::size_t current_ = 0;
  std::size_t step_ = 0;
  std::size_t moved_ = 0;
};

std::size_t resident_bytes() {
  std::size_t pages = 0;
  std::ifstream{"/proc/self/statm"} >> pages >> pages;
  return pages * static_cast<std::size_t>(::getpagesize());
}

template <class Backend, class... Policies>
void matches_the_model(some_streams streams, some_staging staging) {
  constexpr std::size_t threads = 3;
  const effort each = std::getenv("FERRY_SOAK") != nullptr
                          ? effort{1'000'000 / threads + 1, 100 * kib * mib / threads + 1, 4 * mib}
                          : effort{2000, 0, 300 * kib};
  using engine_type = engine<Backend, some_streams, some_staging, Policies...>;
  // A leak of device memory would pass the budget, and end the program.
  const ferry::options sizes{.threads = 4,
                             .pinned_budget = each.largest_buffer,
                             .device_budget = 128 * each.largest_buffer,
                             .pinned_cache = 2 * each.largest_buffer};
  engine_type root{sizes, streams, staging};
  std::vector<std::future<std::array<std::size_t, 2>>> running;
  running.reserve(threads);
  for (std::uint64_t seed = 0; seed < threads; ++seed) {
    running.push_back(std::async(std::launch::async, [&each, seed, own = root.fork()]() mutable {
      program<engine_type> calls{std::move(own), each.largest_buffer, seed};
      calls.run({each.calls / 4, 0, 0});
      const std::size_t warm = resident_bytes();
      calls.run(each);
      return std::array{warm, resident_bytes()};
    }));
  }
  for (std::size_t seed = 0; seed < threads; ++seed) {
    BOOST_TEST_INFO("seed " << seed);
    const auto [warm, last] = running[seed].get();
    if (each.moved_bytes == 0) continue;
    BOOST_TEST_MESSAGE(warm / mib << " MiB resident after a quarter, " << last / mib
                                  << " at the end");
    BOOST_TEST(last < warm + 128 * mib);
  }
  // Each thread has at most four engines' staging, its own two buffers' worth, and one each to read
  // into and to pin.
  BOOST_TEST(root.stats().peak_pinned_bytes <=
             threads * 8 * each.largest_buffer + 2 * sizes.pinned_cache);
}

}  // namespace

FERRY_TEST(with_the_defaults) {
  matches_the_model<Backend>({4}, {ferry::staging::ring<>::plan_for});
}

FERRY_TEST(with_an_arena_and_host_functions) {
  matches_the_model<Backend, ferry::allocator::arena, ferry::fusion::coalesce>(
      {3}, {ferry::staging::callback<>::plan_for});
}

FERRY_TEST(with_the_plainest_policies) {
  matches_the_model<Backend, ferry::allocator::plain, ferry::fusion::adjacent>(
      {1}, {ferry::staging::direct::plan_for});
}

BOOST_AUTO_TEST_CASE(under_other_schedules) {
  using subject = engine<ferry::backend::host>;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    finds_nothing(seed, [&] {
      program<subject>{subject{ferry::options{.pinned_budget = 64 * kib}}, 100 * kib, seed}.run(
          {500, 0, 0});
    });
  }
}

BOOST_AUTO_TEST_SUITE_END()
