#pragma once

#include <boost/test/unit_test.hpp>

#include <cstdlib>
#include <filesystem>
#include <string>

namespace test {

/// A new folder, which goes with all that is in it.
struct folder {
  folder() {
    std::string name = std::filesystem::temp_directory_path() / "ferry-XXXXXX";
    BOOST_TEST_REQUIRE((::mkdtemp(name.data()) != nullptr));
    path = name;
  }
  folder(const folder&) = delete;
  folder& operator=(const folder&) = delete;
  ~folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path;
};

}  // namespace test
