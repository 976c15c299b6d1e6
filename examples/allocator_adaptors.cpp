// Two allocator adaptors, one that logs and one that limits, nested over ferry's pool.
// With no argument it runs on the host backend, and with any argument on the GPU.

#include <ferry/ferry.hpp>
#include <ferry/testing/allocator_laws.hpp>

#include <cstddef>
#include <exception>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace {

/// Writes a line for each block that the upstream gives out or gets back.
template <ferry::allocator_policy Upstream>
class logging : public ferry::allocator::adaptor<Upstream> {
 public:
  logging(Upstream held, std::ostream& log)
      : ferry::allocator::adaptor<Upstream>{std::move(held)}, log_{&log} {}

  void* allocate(ferry::stream_ref stream, std::size_t bytes, std::size_t alignment) {
    void* const data = this->upstream().allocate(stream, bytes, alignment);
    if (data != nullptr) *log_ << "allocate " << bytes << '\n';
    return data;
  }

  void deallocate(ferry::stream_ref stream, void* data, std::size_t bytes,
                  std::size_t alignment) noexcept {
    *log_ << "free " << bytes << '\n';
    this->upstream().deallocate(stream, data, bytes, alignment);
  }

 private:
  std::ostream* log_;
};

/// Refuses a request that would bring the bytes in use over a limit.
template <ferry::allocator_policy Upstream>
class limiting : public ferry::allocator::adaptor<Upstream> {
 public:
  limiting(Upstream held, std::size_t limit)
      : ferry::allocator::adaptor<Upstream>{std::move(held)}, left_{limit} {}

  void* allocate(ferry::stream_ref stream, std::size_t bytes, std::size_t alignment) {
    if (bytes > left_) return nullptr;
    void* const data = this->upstream().allocate(stream, bytes, alignment);
    if (data != nullptr) left_ -= bytes;
    return data;
  }

  void deallocate(ferry::stream_ref stream, void* data, std::size_t bytes,
                  std::size_t alignment) noexcept {
    this->upstream().deallocate(stream, data, bytes, alignment);
    left_ += bytes;
  }

 private:
  std::size_t left_;
};

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error{otherwise};
}

template <ferry::backend_policy Backend>
void run() {
  std::ostringstream log;
  {
    using policy = limiting<logging<ferry::allocator::pooled>>;
    ferry::basic_engine<Backend, policy> gpu{
        ferry::options{}, policy{logging{ferry::allocator::pooled{}, log}, 6000}};
    static_assert(policy::stream_ordered, "the pool's promise passes through both adaptors");

    const std::vector<int> values(1000, 7);
    auto first = gpu.to_device(values);
    bool refused = false;
    try {
      static_cast<void>(gpu.to_device(values));
    } catch (const ferry::error& failure) {
      refused = failure.code() == ferry::errc::out_of_memory;
    }
    require(refused, "8000 bytes passed a limit of 6000");

    first = {};
    require(gpu.to_host(gpu.to_device(values))[999] == 7, "the values came back changed");
  }
  std::cout << log.str();
  require(log.str() == "allocate 4000\nfree 4000\nallocate 4000\nfree 4000\n", "the log is wrong");

  const std::string law = ferry::testing::broken_allocator_law<Backend>(
      limiting{logging{ferry::allocator::pooled{}, log}, 16 << 20});
  require(law.empty(), law);
}

}  // namespace

int main(int argc, char**) try {
  if (argc > 1) {
    run<ferry::backend::gpu>();
  } else {
    run<ferry::backend::host>();
  }
  std::cout << "the adaptors keep the allocator laws\n";
  return 0;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
