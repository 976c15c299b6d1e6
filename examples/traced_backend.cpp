// A backend that records the copies of any other. It runs on the host backend, or with an argument
// on the GPU.

#include <ferry/ferry.hpp>
#include <ferry/testing/backend_laws.hpp>

#include <algorithm>
#include <atomic>
#include <iostream>
#include <memory>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): a policy replaces a member by hiding
// it
namespace {

struct trace {
  std::atomic<std::size_t> copies{0};
  std::atomic<std::size_t> bytes{0};
};

struct traced_device : ferry::backend::any_device {
  void copy(ferry::stream_ref stream, const void* from, void* to, std::size_t bytes) const {
    ++log->copies;
    log->bytes += bytes;
    any_device::copy(stream, from, to, bytes);
  }

  std::shared_ptr<trace> log;
};

template <ferry::backend_policy Backend>
struct traced : Backend {
  traced_device open(std::optional<int> device, const std::optional<ferry::stream_ref>& lent) {
    return {Backend::open(device, lent), log};
  }

  std::shared_ptr<trace> log = std::make_shared<trace>();
};

template <class Backend>
void run() {
  const std::string law = ferry::testing::broken_backend_law(traced<Backend>{});
  if (!law.empty()) throw std::runtime_error{law};

  std::vector<int> values(4 << 20);
  std::iota(values.begin(), values.end(), 0);

  const traced<Backend> backend;
  ferry::basic_engine<traced<Backend>> gpu{ferry::options{}, backend};
  const ferry::host_buffer<int> back = gpu.to_host(gpu.to_device(values));

  if (!std::ranges::equal(back, values)) throw std::runtime_error{"the values changed"};
  if (backend.log->bytes != 2 * values.size() * sizeof(int))
    throw std::runtime_error{"the trace missed some bytes"};
  std::cout << backend.log->copies << " copies moved " << backend.log->bytes << " bytes\n";
}

}  // namespace
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

int main(int argc, char**) try {
  argc > 1 ? run<ferry::backend::gpu>() : run<ferry::backend::host>();
  return 0;
} catch (const std::exception& failure) {
  std::cerr << "traced_backend: " << failure.what() << '\n';
  return 1;
}
