#pragma once

#include <ferry/backend/any_device.hpp>
#include <ferry/core/detail/resident_code.hpp>
#include <ferry/memory/detail/host_pages.hpp>
#include <ferry/pinned/detail/private_file.hpp>
#include <ferry/pinned/detail/range_claims.hpp>
#include <ferry/pinned/detail/registrations.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace ferry::staging {

/// Pins a user's memory for a strategy, until it is destroyed. Destruction waits for the whole
/// device.
///
/// It pins the pages that lie wholly in the range, since the others may belong to another thread.
/// Parts that were pinned already stay as they are, so the range may lie in several registrations.
/// Meanwhile other calls of ferry stage the memory, and those that would pin it or give it to the
/// driver wait. It is movable.
class temporary_pin {
 public:
  /// Both throw `ferry::error`, and pin nothing, if the device cannot pin the range. The code is
  /// `errc::overlap` if another `temporary_pin` holds some of it, or the driver is copying some.
  /// Const memory is pinned for the device to read only, and must not be a private file mapping.
  temporary_pin(const backend::any_device& device, std::span<const std::byte> memory)
      : held_{std::make_unique<held<>>(driver_of(device), memory, true)} {}
  temporary_pin(const backend::any_device& device, std::span<std::byte> memory)
      : held_{std::make_unique<held<>>(driver_of(device), memory, false)} {}

 private:
  template <class Lazy = void>
  struct claim : detail::range_claim {
    explicit claim(std::span<const std::byte> memory)
        : range_claim{memory.data(), memory.size(), true} {
      static constexpr detail::transient_pins functions{detail::pinned_range<Lazy>::locate_lasting,
                                                        claims::add, claims::remove};
      detail::keep_code_resident();
      detail::transient_pins::installed() = &functions;
      claims::add(*this);
    }
    claim(const claim&) = delete;
    claim& operator=(const claim&) = delete;
    ~claim() { claims::remove(*this); }

    using claims = detail::range_claims<Lazy>;
  };

  template <class Lazy = void>
  struct held {
    held(const detail::driver_ptr& device, std::span<const std::byte> memory, bool read_only)
        : claimed{memory} {
      const std::uintptr_t end = detail::address_of(memory.data()) + memory.size();
      if (read_only && claimed.pinnable_end < end) {
        claimed.pinnable_end = detail::first_private_file_from(memory.data());
        if (claimed.pinnable_end < end)
          detail::fail(errc::invalid_argument, "pinning would copy this private mapping of a file");
      }
      const detail::driver_scope scope{*device};
      const std::span<const std::byte> whole = detail::whole_pages_in(memory);
      pages = std::make_unique<detail::pinned_range<Lazy>>(device, nullptr, whole.data(),
                                                           whole.size(), read_only);
    }

    claim<Lazy> claimed;
    std::unique_ptr<detail::pinned_range<Lazy>> pages;
  };

  std::unique_ptr<held<>> held_;
};

}  // namespace ferry::staging
