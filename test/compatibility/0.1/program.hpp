#pragma once

// What these programs share. Each runs on the host backend, or with an argument on the GPU.

#include <ferry/ferry.hpp>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <initializer_list>
#include <source_location>
#include <stdexcept>
#include <string>

inline void expect(bool holds, std::source_location where = std::source_location::current()) {
  if (!holds)
    throw std::runtime_error{std::string{where.file_name()} + ":" + std::to_string(where.line())};
}

template <class Range, class T>
bool holds(const Range& got, std::initializer_list<T> wanted) {
  return std::ranges::equal(got, wanted);
}

template <class Action>
bool refused(ferry::errc code, Action action) {
  try {
    action();
  } catch (const ferry::error& failure) {
    return failure.code() == code && failure.recoverable() && *failure.what() != '\0';
  }
  return false;
}

inline int run_program(int argc, void (*on_host)(), void (*on_gpu)()) try {
  (argc > 1 ? on_gpu : on_host)();
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
