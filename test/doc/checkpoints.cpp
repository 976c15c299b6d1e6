// The manual on checkpoints, files in batches and tasks, with checks of what it says.

#include "strided/strided_support.hpp"
#include "support/folder.hpp"

#include <ferry/interop/safetensors.hpp>
#include <ferry/task.hpp>

#include <map>

BOOST_AUTO_TEST_SUITE(doc_checkpoints)

using namespace test;

BOOST_AUTO_TEST_CASE(a_checkpoint_is_loaded_and_saved) {
  const test::folder place;
  const std::filesystem::path& folder = place.path;
  const std::filesystem::path path = folder / "first.safetensors";
  engine<ferry::backend::host> gpu;
  auto table = gpu.allocate<float>(std::size_t{600} * 768);
  gpu.fill(table, 0.5F);
  ferry::safetensors::writer first;
  first.add("wte", table, {600, 768});
  first.save(gpu, path);

  const auto model = ferry::safetensors::open(path);
  std::map<std::string, ferry::device_buffer<std::byte>> room;
  ferry::write_batch writes;
  for (const auto& t : model.tensors()) {
    room[t.name] = gpu.allocate<std::byte>(t.size_bytes);
    writes.write(model.bytes(t.name), room[t.name]);
  }
  gpu.submit(writes);

  auto part = gpu.allocate<__half>(std::size_t{512} * 768);
  const auto rows = model.tensor<float>("wte").slice(0, 64, 512);  // axis, first, count
  gpu.upload(ferry::convert<__half>(rows), part);

  ferry::safetensors::writer out;
  out.add("wte", part, {512, 768});
  out.set_metadata("format", "pt");
  out.save(gpu, path);
  out.save(gpu, folder / "half.safetensors.index.json", {.shard_bytes = 2'000'000'000});

  BOOST_TEST(all_are(gpu.to_host(ferry::view_as<float>(room["wte"])), 0.5));
  const auto holds = [&](const std::filesystem::path& each, double value) {
    const auto saved = ferry::safetensors::open(each).tensor<__half>("wte");
    return all_are(gpu.to_host(gpu.to_device(ferry::convert<float>(saved))), value);
  };
  BOOST_TEST((holds(path, 0.5) && holds(folder, 0.5)));
  float steps = 0;
  const auto train = [&](auto& weights) { gpu.fill(weights, __half{++steps}); };

  ferry::task<void> saving;
  for (int step = 0; step < 3; ++step) {
    train(part);
    if (step != 0) saving.get();
    saving = ferry::spawn(gpu, [snapshot = gpu.clone(part), path](auto& side) {
      ferry::safetensors::writer later;
      later.add("wte", snapshot, {512, 768});
      later.save(side, path);
    });
  }
  saving.get();

  BOOST_TEST(holds(path, 3));
}

BOOST_AUTO_TEST_CASE(files_in_batches_slices_and_tasks) {
  const test::folder place;
  const std::filesystem::path path = place.path / "floats";
  engine<ferry::backend::host> gpu;
  const std::vector<float> numbers = counting_from<float>(0, 12);
  gpu.download(gpu.to_device(numbers), ferry::file::create(path).sink<float>());
  const auto f = ferry::file::update(path);
  const std::size_t offset = 0;
  const std::size_t n = 12;
  auto d = gpu.allocate<float>(n);
  ferry::write_batch writes;
  ferry::read_batch reads;

  writes.write(f.source<float>(offset, n), d);
  reads.read(d, f.sink<float>(offset));

  gpu.submit(writes);
  gpu.submit(reads);
  const int rows = 3;
  const int columns = 4;
  const int first = 2;
  const int count = 2;
  auto shard = gpu.allocate<float>(6);

  gpu.upload(f.strided<float>(offset, {rows, columns}).slice(1, first, count), shard);

  ferry::task<ferry::device_buffer<float>> loading = ferry::spawn(
      gpu, [&](auto& side) { return side.to_device(ferry::file::open(path).source<float>()); });
  const auto [done, total] = loading.progress();  // in bytes
  const ferry::device_buffer<float> weights = loading.get();

  BOOST_TEST(done <= total);
  BOOST_TEST(same(gpu.to_host(shard), std::vector<float>{2, 3, 6, 7, 10, 11}));
  BOOST_TEST(same(gpu.to_host(weights), numbers));
}

BOOST_AUTO_TEST_SUITE_END()
