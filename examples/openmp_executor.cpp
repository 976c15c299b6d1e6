// An executor that copies with the program's own OpenMP team, so that ferry starts no threads.
// With an argument it runs on the GPU, and otherwise on the host backend.

#include <ferry/ferry.hpp>
#include <ferry/testing/executor_laws.hpp>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <string>
#include <vector>

namespace {

constexpr int team_size = 4;

struct openmp_tasks {
  using axis = ferry::executor::axis;

  static std::size_t concurrency() { return team_size - 1; }

  static void offer(const ferry::executor::job& job, std::size_t helpers) noexcept {
    for (std::size_t i = 0; i < helpers; ++i) {
#pragma omp task default(none) firstprivate(job)
      job();
    }
  }
};

template <class Backend>
int run() {
  std::vector<int> numbers(5'000'000);
  std::iota(numbers.begin(), numbers.end(), 0);
  ferry::basic_engine<Backend, openmp_tasks> gpu;
  const auto back = gpu.to_host(gpu.to_device(numbers));
  const bool right = std::ranges::equal(back, numbers);
  std::puts(right ? "the bytes are right" : "the bytes are wrong");

  const std::string law = ferry::testing::broken_executor_law<Backend>(openmp_tasks{});
  std::puts(law.empty() ? "it keeps the laws" : law.c_str());
  return right && law.empty() ? 0 : 1;
}

}  // namespace

int main(int argc, char**) {
  int status = 1;
  // One thread of the team calls ferry, and the others wait for its tasks.
#pragma omp parallel default(none) shared(argc, status) num_threads(team_size)
#pragma omp single
  status = argc > 1 ? run<ferry::backend::gpu>() : run<ferry::backend::host>();
  return status;
}
