#pragma once

namespace ferry {

/// The version of these headers, which the CMake package reads from here. A program written for
/// one version works with every later one.
inline constexpr int version_major = 0;
inline constexpr int version_minor = 2;
inline constexpr int version_patch = 0;

}  // namespace ferry
