#pragma once

#include <source_location>
#include <string>

namespace ferry::testing {

/// The kinds of bug that a `checker` finds.
enum class flaw {
  race,                ///< Two unordered accesses to the same bytes, of which one writes.
  use_after_free,      ///< An access to a destroyed buffer, or unordered with its memory's reuse.
  uninitialised_read,  ///< A read of device memory that nothing wrote.
  changed_source,      ///< The source of an async call changed before the call was done.
  misuse,              ///< Something that CUDA or ferry forbids, and need not detect.
};

/// One of ferry's calls, or an access that `reads` or `writes` declared.
struct operation {
  const char* name = "";
  std::source_location where;
};

/// A bug that a `checker` found.
struct finding {
  flaw kind;
  operation first;
  operation second;  ///< It has no name if one operation alone is at fault.
  std::string text;  ///< The finding as one sentence, with the seed.
};

}  // namespace ferry::testing
