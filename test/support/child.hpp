#pragma once

// Runs a function as a process of its own: the test program again, with other arguments.

#include <string>

namespace test {

class child_program {
 public:
  /// Make it at namespace scope, so that the new process has it too.
  child_program(std::string name, int (*body)());

  /// "status N", and on further lines all that it printed. It is killed if it hangs.
  [[nodiscard]] std::string run() const;

  /// For `main`.
  static int start(const std::string& name);

 private:
  std::string name_;
};

}  // namespace test
