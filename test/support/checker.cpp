// The suites are built unoptimised, and would spend much of their time in the checker. This file is
// optimised and linked first, so the tests run its copies of the checker's inline functions.

#include <ferry/testing/checker.hpp>

namespace test {

// NOLINTNEXTLINE(misc-use-internal-linkage): the compiler would drop an unused internal function.
void emit_the_checker() { const ferry::testing::checker unused; }

}  // namespace test
