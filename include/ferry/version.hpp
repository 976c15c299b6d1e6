#pragma once

namespace ferry {

/// The version of these headers, which the CMake package reads from here. Until 1.0, a new minor
/// version may change the interface.
inline constexpr int version_major = 0;
inline constexpr int version_minor = 1;
inline constexpr int version_patch = 0;

}  // namespace ferry
