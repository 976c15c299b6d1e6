#pragma once

#include <ferry/batch/ledger.hpp>
#include <ferry/batch/submit_options.hpp>
#include <ferry/staging/in_place.hpp>

namespace ferry::detail {

/// The arguments of one submit.
struct submission {
  direction way;
  const ledger& batch;
  submit_options how;
};

}  // namespace ferry::detail
