#pragma once

#include <ferry/batch/detail/entry_list.hpp>
#include <ferry/batch/submit_options.hpp>
#include <ferry/staging/detail/in_place.hpp>

namespace ferry::detail {

/// The arguments of one submit.
struct submission {
  direction way;
  const entry_list& batch;
  submit_options how;
};

}  // namespace ferry::detail
