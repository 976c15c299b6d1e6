// Saving safetensors checkpoints, and what a save that does not finish leaves.

#include "interop/checkpoint_support.hpp"
#include "strided/strided_support.hpp"
#include "support/child.hpp"
#include "support/hold.hpp"

#include <ferry/task.hpp>

#include <sys/resource.h>

#include <csignal>
#include <thread>

BOOST_AUTO_TEST_SUITE(interop_safetensors_save)

using namespace test;
using namespace std::string_literals;
namespace st = ferry::safetensors;
using byte = std::uint8_t;
using names = std::set<std::string>;

namespace {

/// Writes past this size of a file fail, as on a full disk, or kill the process.
class size_limit {
 public:
  size_limit(rlim_t most, sighandler_t reaction) : reaction_{std::signal(SIGXFSZ, reaction)} {
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit lower{most, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &lower);
  }
  size_limit(const size_limit&) = delete;
  size_limit& operator=(const size_limit&) = delete;
  ~size_limit() {
    ::setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, reaction_);
  }

 private:
  sighandler_t reaction_;
  rlimit before_{};
};

/// Its process is killed once a small shard is written and a large one is begun.
const child_program killed_save{"killed_save", [] {
                                  engine<ferry::backend::host> gpu;
                                  const auto device = gpu.zeros<byte>(mib);
                                  st::writer out;
                                  out.add("small", device.first(10));
                                  out.add("large", device);
                                  const size_limit limit{4 * kib, [](int) { std::raise(SIGKILL); }};
                                  out.save(gpu, read_text("where"), {.shard_bytes = 100});
                                  return 0;
                                }};

}  // namespace

FERRY_TEST(every_kind_of_source_and_any_name_comes_back) {
  const folder place;
  engine<Backend> gpu;
  const std::vector<float> floats = counting_from<float>(0, 24);
  const auto device = gpu.to_device(floats);
  const auto image = gpu.to_device(ferry::host_pitched<float>(floats, {6, 4}));
  const auto three = gpu.to_device(bytes{1, 2, 3});
  const std::vector odd_names{""s, "a\"b\\c\n\t/../"s, "nul\0l"s, "重み😀"s,
                              std::string(70'000, 'n')};
  st::writer out;
  for (const std::string& name : odd_names) out.add(name, three);
  out.add("shaped", device, {2, 3, 4});
  out.add("scalar", device.subspan(5, 1), {});
  out.add("empty", device.first(0), {0, 7});
  out.add("image", image);
  out.add("cast",
          ferry::convert<__nv_bfloat16>(ferry::device_strided(device, {4, 6}).permute({1, 0})));
  out.add("sixes", three, {4}, st::dtype::f6_e2m3);
  out.set_metadata("note\0"s, "ü\"");
  FERRY_CHECK_ERROR(out.add("image", three), invalid_argument, "\"image\" comes twice");
  FERRY_CHECK_ERROR(out.add("__metadata__", three), invalid_argument, "reserves");
  FERRY_CHECK_ERROR(out.add("\xC3", three), invalid_argument, "not UTF-8");
  FERRY_CHECK_ERROR(out.set_metadata("k", "\xFF"), invalid_argument, "not UTF-8");
  FERRY_CHECK_ERROR(out.add("short", device, {5, 5}), invalid_argument, "\"short\" is F32 {5, 5}",
                    "has 96");

  for (const char* name : {"one.safetensors", "many.safetensors.index.json"}) {
    out.save(gpu, place.path / name, {.shard_bytes = 100});
    const st::checkpoint model = st::open(place.path / name);
    const auto load = [&](const auto& source) { return gpu.to_host(gpu.to_device(source)); };
    BOOST_TEST(model.tensors().size() == odd_names.size() + 6);
    for (const std::string& each : odd_names)
      BOOST_TEST(same(load(model.tensor<byte>(each)), bytes{1, 2, 3}));
    BOOST_TEST(
        same(load(model.tensor<float>("shaped").slice(0, 1, 1)), counting_from<float>(12, 12)));
    BOOST_TEST((model.info("scalar").shape.empty() && load(model.tensor<float>("scalar"))[0] == 5));
    BOOST_TEST((model.info("empty") == st::tensor_info{"empty", st::dtype::f32, {0, 7}, 0}));
    BOOST_TEST((model.info("image") == st::tensor_info{"image", st::dtype::f32, {4, 6}, 96}));
    BOOST_TEST(same(load(model.tensor<float>("image")), floats));
    BOOST_TEST(same(
        load(ferry::convert<float>(model.tensor<__nv_bfloat16>("cast").permute({1, 0}))), floats));
    BOOST_TEST((model.info("sixes") == st::tensor_info{"sixes", st::dtype::f6_e2m3, {4}, 3}));
    BOOST_TEST((model.metadata() == st::metadata_map{{"note\0"s, "ü\""}}));
  }
  st::writer{}.save(gpu, place.path / "one.safetensors");
  BOOST_TEST(read_text(place.path / "one.safetensors") == safetensors_text("{}      ", ""));
  st::writer notes;
  notes.set_metadata("k", "v");
  FERRY_CHECK_ERROR(notes.save(gpu, place.path / "notes.json"), invalid_argument, "metadata");
}

FERRY_UNCHECKED_TEST(a_sharded_save_replaces_its_own_shards_and_no_others) {
  const folder place;
  const std::filesystem::path index = place.path / "model.safetensors.index.json";
  engine<Backend> gpu;
  auto device = gpu.template zeros<byte>(60);
  st::writer out;
  for (const char* name : {"a", "b", "c"}) out.add(name, device);
  write_text(place.path / "model-of-mine.safetensors", "");
  write_text(index, R"({"weight_map":{"a":"model-of-mine.safetensors"}})");
  const auto save = [&](byte value, std::size_t shard_bytes) {
    gpu.fill(device, value);
    out.save(gpu, index, {.shard_bytes = shard_bytes});
    BOOST_TEST(all_are(gpu.to_host(gpu.to_device(st::open(place.path).tensor<byte>("c"))), value));
    names found = names_in(place.path);
    BOOST_TEST(found.erase(index.filename()) + found.erase("model-of-mine.safetensors") == 2U);
    return found;
  };
  BOOST_TEST((save(1, 120) ==
              names{"model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"}));
  const st::checkpoint first = st::open(index);
  BOOST_TEST((save(2, 120) ==
              names{"model-v2-00001-of-00002.safetensors", "model-v2-00002-of-00002.safetensors"}));
  BOOST_TEST((save(3, 1000) == names{"model-00001-of-00001.safetensors"}));
  BOOST_TEST(all_are(gpu.to_host(gpu.to_device(first.tensor<byte>("a"))), 1));
}

FERRY_UNCHECKED_TEST(a_save_that_fails_or_is_cancelled_leaves_the_earlier_checkpoint) {
  for (const char* name : {"one.safetensors", "many.json"}) {
    const folder place;
    const std::filesystem::path path = place.path / name;
    engine<Backend> gpu;
    auto device = gpu.to_device(bytes(mib, 1));
    st::writer out;
    out.add("small", device.first(10));
    out.add("large", device);
    out.save(gpu, path, {.shard_bytes = 100});
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    const names before = names_in(place.path);
    const auto holds = [&](byte value) {
      return names_in(place.path).size() == before.size() &&
             all_are(gpu.to_host(gpu.to_device(st::open(path).tensor<byte>("large"))), value);
    };
    gpu.fill(device, 2);
    {
      const size_limit full{4 * kib, SIG_IGN};
      FERRY_CHECK_ERROR(out.save(gpu, path, {.shard_bytes = 100}), io_failure, "cannot write",
                        place.path.string());
    }
    BOOST_TEST(holds(1));

    hold busy{gpu.stream(), hold::until_released};
    auto saving =
        ferry::spawn(gpu, [&](auto& side) { out.save(side, path, {.shard_bytes = 100}); });
    while (saving.progress().total == 0 && !saving.ready()) std::this_thread::yield();
    saving.cancel();
    busy.release();
    FERRY_CHECK_ERROR(saving.get(), cancelled, "save");
    BOOST_TEST(saving.progress().total == mib + 10);
    BOOST_TEST(holds(1));

    st::writer doomed = out;
    auto gone = gpu.template zeros<int>(1);
    doomed.add("gone", gone);
    gone = {};
    FERRY_CHECK_ERROR(doomed.save(gpu, path), dangling_view, "\"gone\"");
    FERRY_CHECK_ERROR(out.save(gpu, place.path), io_failure, "not a regular file");
    FERRY_CHECK_ERROR(out.save(gpu, place.path / "absent" / name), io_failure, "cannot create");
    engine<ferry::backend::dry> dry;
    const auto nothing = dry.allocate<byte>(100);
    st::writer planned;
    planned.add("large", nothing);
    planned.save(dry, path);
    planned.save(dry, place.path / "absent" / name);
    FERRY_CHECK_ERROR(planned.save(dry, "\xFF.json"), invalid_argument, "not UTF-8");
    FERRY_CHECK_ERROR(planned.save(dry, std::string(245, 'n') + ".json"), io_failure, "too long");
    BOOST_TEST((holds(1) && names_in(place.path) == before));

    out.save(gpu, path, {.shard_bytes = 100});
    BOOST_TEST(holds(2));
    for (const auto& each : std::filesystem::directory_iterator{place.path})
      BOOST_TEST((each.status().permissions() == std::filesystem::perms::owner_all));
  }
}

BOOST_AUTO_TEST_CASE(saves_that_overlap_stay_whole_and_in_the_folder_where_they_began) {
  const folder place;
  const std::filesystem::path working = std::filesystem::current_path();
  std::filesystem::current_path(place.path);
  engine<ferry::backend::host> gpu;
  hold busy{gpu.stream(), hold::until_released};
  const std::array paths{"m.json", "m.json", "m.index.json"};
  std::vector<ferry::task<void>> saves;
  for (std::size_t value = 0; value < paths.size(); ++value) {
    auto device = gpu.allocate<byte>(60);
    gpu.fill(device, static_cast<byte>(value));
    saves.push_back(ferry::spawn(gpu, [own = std::move(device), path = paths[value]](auto& side) {
      st::writer out;
      for (const char* name : {"a", "b"}) out.add(name, own);
      out.save(side, path, {.shard_bytes = 60});
    }));
    while (saves.back().progress().total == 0 && !saves.back().ready()) std::this_thread::yield();
  }
  std::filesystem::current_path(working);
  busy.release();
  for (auto& each : saves) each.get();
  const auto first_of = [&](const char* index, const char* name) {
    return gpu.to_host(gpu.to_device(st::open(place.path / index).tensor<byte>(name)))[0];
  };
  BOOST_TEST((first_of("m.json", "a") < 2 && first_of("m.json", "a") == first_of("m.json", "b")));
  BOOST_TEST((first_of("m.index.json", "a") == 2 && first_of("m.index.json", "b") == 2));
  BOOST_TEST(names_in(place.path).size() == 6U);
}

BOOST_AUTO_TEST_CASE(a_save_that_is_killed_leaves_the_earlier_checkpoint) {
  const folder place;
  const std::filesystem::path working = std::filesystem::current_path();
  std::filesystem::current_path(place.path);
  for (const char* name : {"one.safetensors", "many.json"}) {
    engine<ferry::backend::host> gpu;
    const auto device = gpu.to_device(bytes{7});
    st::writer out;
    out.add("small", device);
    out.save(gpu, name);
    write_text("where", name);
    const names before = names_in(".");
    // The shell in between may report the signal as its own exit code, 137.
    const std::string outcome = killed_save.run();
    BOOST_TEST((outcome.starts_with("status 9") || outcome.starts_with("status 35072")), outcome);
    BOOST_TEST((names_in(".") == before));
    BOOST_TEST(same(gpu.to_host(gpu.to_device(st::open(name).tensor<byte>("small"))), bytes{7}));
  }
  std::filesystem::current_path(working);
}

BOOST_AUTO_TEST_SUITE_END()
