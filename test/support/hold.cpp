// Apart from the kernels: sanitizers must see a release, and see nothing that nvcc compiles.

#include "hold.hpp"

#include <ferry/backend/host.hpp>

#include <atomic>
#include <cstddef>
#include <thread>

namespace test {

hold::hold(ferry::stream_ref stream, std::chrono::milliseconds limit) {
  static std::atomic<std::size_t> used{0};
  flags_ = &all_flags.at(used++);
  if (backend_of(stream) == ferry::detail::backend_id::gpu) {
    queue_spin(stream, limit);
    return;
  }
  ferry::backend::host::enqueue(stream, [own = flags_, limit] {
    const auto until = std::chrono::steady_clock::now() + limit;
    while (std::atomic_ref{own->released} == 0 && std::chrono::steady_clock::now() < until) {
      std::this_thread::sleep_for(std::chrono::microseconds{200});
    }
    std::atomic_ref{own->ended} = 1;
  });
}

void hold::release() noexcept { std::atomic_ref{flags_->released} = 1; }

bool hold::active() const noexcept { return std::atomic_ref{flags_->ended} == 0; }

}  // namespace test
