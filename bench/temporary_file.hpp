#pragma once

#include <unistd.h>

#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>

namespace bench {

struct temporary_file {
  temporary_file() : descriptor{::mkstemp(path.data())} {
    if (descriptor < 0) throw std::runtime_error{"cannot make " + path};
  }
  temporary_file(const temporary_file&) = delete;
  temporary_file& operator=(const temporary_file&) = delete;
  ~temporary_file() {
    ::close(descriptor);
    ::unlink(path.c_str());
  }

  void append(std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
      const ::ssize_t done = ::write(descriptor, bytes.data(), bytes.size());
      if (done <= 0) throw std::runtime_error{"no room in " + path};
      bytes = bytes.subspan(static_cast<std::size_t>(done));
    }
  }

  std::string path = std::filesystem::temp_directory_path() / "ferry-XXXXXX";
  int descriptor;
};

}  // namespace bench
