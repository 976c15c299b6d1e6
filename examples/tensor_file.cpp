// Loads a checkpoint into device memory, slices it for one rank, casts it, and saves it as
// safetensors. No tensor is ever whole in host memory.
//
// It also opens a simpler format: a 64-bit count, that many 64-bit lengths, and the tensors' floats
// end to end. Those tensors are named by their numbers.

#include <ferry/ferry.hpp>
#include <ferry/interop/safetensors.hpp>
#include <ferry/task.hpp>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <numeric>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace {

namespace st = ferry::safetensors;

constexpr const char* usage =
    "usage: tensor_file INPUT OUTPUT [--rank R --of N [--axis A]] [--cast F16|BF16|F32|F64] "
    "[--shard-bytes N]\n"
    "       tensor_file FOLDER\n"
    "INPUT is a file, an index or their folder. An OUTPUT that ends in .json is the index of "
    "shards.\n"
    "The first form slices and casts the floating-point tensors. It slices those that have two "
    "axes or\n"
    "more, where N divides that axis. The second form makes a checkpoint in FOLDER, and copies it.";

struct settings {
  std::size_t rank = 0;
  std::size_t ranks = 1;
  std::size_t axis = 0;
  std::optional<st::dtype> cast;
  st::save_options saving;
};

/// Calls `visit` with a value of that type. False if it is no floating-point type that ferry casts.
template <class Visit>
bool with_float_type(st::dtype type, Visit visit) {
  const auto one = [&]<class T>(T value) {
    return st::dtype_of<T> == type && (visit(value), true);
  };
  return one(__half{}) || one(__nv_bfloat16{}) || one(float{}) || one(double{});
}

/// The lengths in a file of the simpler format, or nothing for any other file.
std::optional<std::vector<std::uint64_t>> plain_lengths(const std::filesystem::path& path) {
  if (!is_regular_file(path)) return std::nullopt;
  std::uint64_t left = file_size(path);
  std::ifstream in{path, std::ios::binary};
  // Reads a number of things of that size, which the rest of the file must have room for.
  const auto take = [&](std::uint64_t& count, std::size_t each) {
    if (!in.read(reinterpret_cast<char*>(&count), sizeof count) || count > left / each)
      return false;
    left -= count * each;
    return true;
  };
  std::uint64_t count = 0;
  left -= std::min<std::uint64_t>(left, sizeof count);
  if (!take(count, sizeof count)) return std::nullopt;
  std::vector<std::uint64_t> lengths;
  while (lengths.size() < count) {
    if (!take(lengths.emplace_back(), sizeof(float))) return std::nullopt;
  }
  return left == 0 ? std::optional{lengths} : std::nullopt;
}

/// Device memory for a checkpoint, with the batch that loads it and the writer that saves it.
template <ferry::transfer_engine Engine>
class model {
 public:
  model(Engine& gpu, const std::filesystem::path& path, const settings& wanted)
      : gpu_{gpu}, wanted_{wanted} {
    if (const auto lengths = plain_lengths(path)) {
      const auto file = ferry::file::open(path);
      std::size_t offset = (1 + lengths->size()) * sizeof(std::uint64_t);
      for (const std::uint64_t length : *lengths) {
        add_numbers(std::to_string(memory_.size()), file.strided<float>(offset, {length}));
        offset += length * sizeof(float);
      }
      return;
    }
    const st::checkpoint stored = st::open(path);
    for (const auto& [key, value] : stored.metadata()) saved.set_metadata(key, value);
    for (const st::tensor_info& each : stored.tensors()) {
      if (!with_float_type(
              each.dtype, [&]<class T>(T) { add_numbers(each.name, stored.tensor<T>(each.name)); }))
        add(each.name, stored.bytes(each.name), each.shape, each.dtype);
    }
  }

  ferry::write_batch loads{ferry::disjoint};
  st::writer saved;

 private:
  template <class Source>
  void add(const std::string& name, const Source& source, const std::vector<std::size_t>& shape,
           st::dtype type) {
    using element = typename Source::value_type;
    auto& room =
        memory_.emplace_back(gpu_.template allocate<std::byte>(source.size() * sizeof(element)));
    loads.write(source, ferry::view_as<element>(room));
    saved.add(name, room, shape, type);
  }

  template <class T>
  void add_numbers(const std::string& name, ferry::file_strided_view<T> tensor) {
    if (tensor.rank() > std::max<std::size_t>(wanted_.axis, 1) &&
        tensor.shape()[wanted_.axis] % wanted_.ranks == 0) {
      const std::size_t share = tensor.shape()[wanted_.axis] / wanted_.ranks;
      tensor = tensor.slice(wanted_.axis, wanted_.rank * share, share);
    }
    with_float_type(wanted_.cast.value_or(st::dtype_of<T>), [&]<class To>(To) {
      add(name, ferry::convert<To>(tensor), tensor.shape(), st::dtype_of<To>);
    });
  }

  Engine& gpu_;
  settings wanted_;
  std::vector<ferry::device_buffer<std::byte>> memory_;
};

/// Draws a task's progress until it is done.
void show(const char* label, ferry::task<void> work) {
  constexpr std::size_t width = 40;
  for (bool done = false; !done;
       std::this_thread::sleep_for(std::chrono::milliseconds{done ? 0 : 20})) {
    done = work.ready();
    const auto [moved, total] = work.progress();
    std::string bar(total == 0 ? 0 : moved * width / total, '#');
    bar.resize(width, '.');
    std::fprintf(stderr, "\r%s [%s] %zu of %zu MB%s", label, bar.c_str(), moved / 1'000'000,
                 total / 1'000'000, done ? "\n" : "");
  }
  work.get();
}

template <ferry::transfer_engine Engine>
void transform(Engine& gpu, const std::filesystem::path& input, const std::filesystem::path& output,
               const settings& wanted) {
  const model<Engine> all{gpu, input, wanted};
  show("load", ferry::spawn(gpu, [&](Engine& side) { side.submit(all.loads); }));
  show("save",
       ferry::spawn(gpu, [&](Engine& side) { all.saved.save(side, output, wanted.saving); }));
}

bool same_bytes(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::ifstream first{a, std::ios::binary};
  std::ifstream second{b, std::ios::binary};
  using reader = std::istreambuf_iterator<char>;
  return std::equal(reader{first}, reader{}, reader{second}, reader{});
}

bool round_trip(ferry::transfer_engine auto& gpu, const std::filesystem::path& folder) {
  std::vector<ferry::device_buffer<float>> tensors;
  st::writer made;
  for (std::size_t i = 0; i < 200; ++i) {
    tensors.push_back(
        gpu.to_device(ferry::source<float>(i * i * 4, [i](std::span<float> slot, std::size_t at) {
          std::iota(slot.begin(), slot.end(), static_cast<float>(i + at));
        })));
    made.add(std::to_string(i), tensors.back(), {2 * i, 2 * i});
  }
  const std::filesystem::path first = folder / "tensors.safetensors";
  const std::filesystem::path again = folder / "tensors-again.safetensors";
  made.save(gpu, first);
  transform(gpu, first, again, {});
  const bool same = same_bytes(first, again);
  std::printf("%zu tensors, %ju bytes: the two files %s\n", tensors.size(), file_size(first),
              same ? "are the same" : "differ");
  return same;
}

settings settings_from(std::span<const std::string> flags) {
  if (flags.size() % 2 != 0) throw std::runtime_error{usage};
  settings wanted;
  for (; !flags.empty(); flags = flags.subspan(2)) {
    const std::string& value = flags[1];
    std::size_t number = 0;
    const auto [end, fault] = std::from_chars(value.data(), value.data() + value.size(), number);
    bool understood = fault == std::errc{} && *end == '\0';
    if (flags[0] == "--rank") {
      wanted.rank = number;
    } else if (flags[0] == "--of") {
      wanted.ranks = number;
    } else if (flags[0] == "--axis") {
      wanted.axis = number;
    } else if (flags[0] == "--shard-bytes") {
      wanted.saving.shard_bytes = number;
    } else {
      for (const st::dtype type :
           {st::dtype::f16, st::dtype::bf16, st::dtype::f32, st::dtype::f64}) {
        if (name_of(type) == value) wanted.cast = type;
      }
      understood = flags[0] == "--cast" && wanted.cast && name_of(*wanted.cast) == value;
    }
    if (!understood)
      throw std::runtime_error{"cannot use " + flags[0] + " " + value + "\n" + usage};
  }
  if (wanted.rank >= wanted.ranks) throw std::runtime_error{"--rank must be below --of"};
  return wanted;
}

template <ferry::transfer_engine Engine>
bool run(std::span<const std::string> arguments) {
  Engine gpu;
  if (arguments.size() == 1) return round_trip(gpu, arguments[0]);
  transform(gpu, arguments[0], arguments[1], settings_from(arguments.subspan(2)));
  return true;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments{argv + 1, argv + argc};
  if (arguments.empty() || arguments[0].starts_with("--")) throw std::runtime_error{usage};
  if (ferry::backend::gpu::device_count() > 0) return run<ferry::engine>(arguments) ? 0 : 1;
  std::puts("No GPU here: running on the host backend.");
  return run<ferry::basic_engine<ferry::backend::host>>(arguments) ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "tensor_file: %s\n", failure.what());
  return 1;
}
