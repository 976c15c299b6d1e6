// The suites are built unoptimised, and would spend much of their time in the checker. This file is
// optimised and linked first, so its copies of the checker's inline functions are the ones that
// run.

#include <ferry/testing/checker.hpp>

namespace test {

void emit_the_checker() { const ferry::testing::checker unused; }

}  // namespace test
