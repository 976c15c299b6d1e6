// Tasks, files as operands, and safetensors.

#include "../0.1/program.hpp"

#include <ferry/interop/file.hpp>
#include <ferry/interop/safetensors.hpp>
#include <ferry/task.hpp>

#include <unistd.h>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace {

namespace st = ferry::safetensors;

static_assert(ferry::task_result<void> && !ferry::task_result<int&>);
static_assert(ferry::task_function<void (*)(ferry::engine&), ferry::engine> &&
              !ferry::task_function<void (*)(), ferry::engine>);
static_assert(st::element<__half> && !st::element<std::byte> &&
              st::dtype_of<int> == st::dtype::i32);
static_assert(st::savable<ferry::device_span<float>> && !st::savable<std::span<float>> &&
              st::savable_bytes<ferry::device_span<std::byte>>);

template <class Backend>
void all() {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("ferry-" + std::to_string(::getpid()));
  create_directory(folder);
  ferry::basic_engine<Backend> gpu{ferry::options{.max_tasks = 2}};
  auto device = gpu.to_device(std::vector{1, 2, 3, 4});
  st::writer out;
  out.add("m", device, {2, 2});
  out.add("raw", device, {32}, st::dtype::f4);
  out.set_metadata("k", "v");
  ferry::task<void> saving = ferry::spawn(gpu, [&](auto& side) {
    out.save(side, folder / "model.safetensors.index.json", st::save_options{.shard_bytes = 16});
  });
  saving.wait();
  expect(saving.wait_for(std::chrono::seconds{0}));
  saving.cancel();
  const ferry::task_progress progress = saving.progress();
  expect(saving.ready() && progress.done == 32 && progress.total == 32);
  saving.get();

  const st::checkpoint model = st::open(folder);
  const st::tensor_info& raw = model.info("raw");
  expect(model.tensors().size() == 2 && model.contains("m") && raw.name == "raw" &&
         raw.shape[0] == 32);
  expect(raw.size_bytes == 16 && st::name_of(raw.dtype) == "F4" && st::bits_of(raw.dtype) == 4);
  expect(model.metadata() == st::metadata_map{{"k", "v"}} && model.bytes("raw").size() == 16);
  const ferry::file_strided_view<int> matrix = model.tensor<int>("m");
  ferry::write_batch writes;
  writes.write(matrix.permute({1, 0}), device);
  gpu.submit(writes);
  const auto file = ferry::file::create(folder / "plain");
  ferry::read_batch reads;
  reads.read(device, file.sink<int>(1));
  gpu.submit(reads);
  expect(holds(gpu.to_host(gpu.to_device(file.strided<int>(1, {4}))), {1, 3, 2, 4}));
  expect(holds(gpu.to_host(gpu.to_device(file.strided<int>(1, {2}, {-2}))), {2, 1}));
  remove_all(folder);
}

}  // namespace

int main(int argc, char**) {
  return run_program(argc, all<ferry::backend::host>, all<ferry::backend::gpu>);
}
