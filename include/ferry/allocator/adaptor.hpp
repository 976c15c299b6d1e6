#pragma once

#include <ferry/allocator/policy.hpp>
#include <ferry/backend/attachable.hpp>
#include <ferry/core/detail/because.hpp>
#include <ferry/core/options.hpp>
#include <ferry/core/stream_ref.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

template <class Upstream>
using why_no_adaptor =
    unless<allocator_policy<Upstream>,
           because::upstream_needs_allocator_axis_allocate_and_noexcept_deallocate<Upstream>>;

}  // namespace detail

namespace allocator {

/// A base for an allocator policy that holds another one. Each member forwards to that upstream, so
/// a derived class declares only those that it changes. Adaptors nest.
///
/// A derived class makes the upstream's promises: `stream_ordered` and `enable_reuse_at_once`. If
/// it keeps freed blocks or touches their bytes, it must set them to false.
template <class Upstream>
  requires detail::accepted<detail::why_no_adaptor<Upstream>>
class adaptor {
 public:
  using axis = allocator::axis;
  static constexpr bool stream_ordered = detail::declares_stream_order<Upstream>;

  adaptor()
    requires std::default_initializable<Upstream>
      : upstream_() {}
  explicit adaptor(Upstream held) : upstream_(std::move(held)) {}

  /// The policy that it holds.
  [[nodiscard]] Upstream& upstream() noexcept { return upstream_; }
  [[nodiscard]] const Upstream& upstream() const noexcept { return upstream_; }

  void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) {
    return upstream_.allocate(stream, bytes, alignment);
  }

  void deallocate(stream_ref stream, void* data, std::size_t bytes,
                  std::size_t alignment) noexcept {
    upstream_.deallocate(stream, data, bytes, alignment);
  }

  /// These three do nothing if the upstream lacks them.
  void attach(const backend::any_device& device, const options& sizes) {
    detail::attach_policy(upstream_, device, sizes);
  }
  void trim() {
    if constexpr (detail::has_trim<Upstream>) upstream_.trim();
  }
  void enable_peer_access([[maybe_unused]] int peer) {
    if constexpr (detail::has_peer_access<Upstream>) upstream_.enable_peer_access(peer);
  }

 private:
  Upstream upstream_;
};

}  // namespace allocator

namespace detail {

template <class Upstream>
Upstream* upstream_of(const allocator::adaptor<Upstream>*);

template <class Policy>
using upstream_t = std::remove_pointer_t<decltype(detail::upstream_of(std::declval<Policy*>()))>;

/// `allocator::adaptor`, or a class that derives from it.
template <class Policy>
concept adapts = requires { typename upstream_t<Policy>; };

/// Whether all its memory comes from the device given to `attach`, so that a dry run may call it.
template <class Policy>
constexpr bool uses_attached_device() noexcept {
  if constexpr (adapts<Policy>) {
    return uses_attached_device<upstream_t<Policy>>();
  } else {
    return wants_device<Policy>;
  }
}

/// Whether an adaptor in the chain has a member `attach` that the engine cannot call. It would hide
/// the one that forwards.
template <class Policy>
constexpr bool hides_attach() noexcept {
  if constexpr (adapts<Policy>) {
    return !attachable<Policy> || hides_attach<upstream_t<Policy>>();
  } else {
    return false;
  }
}

template <class Policy>
constexpr auto diagnose_allocator() {
  if constexpr (!allocator_policy<Policy>) {
    return because::allocator_policy_needs_allocate_and_noexcept_deallocate<Policy>{};
  } else {
    return unless<!hides_attach<Policy>(),
                  because::attach_must_take_const_any_device_ref_and_const_options_ref<Policy>>{};
  }
}

}  // namespace detail

namespace allocator {

template <allocator_policy Policy>
  requires detail::adapts<Policy>
inline constexpr bool enable_reuse_at_once<Policy> =
    enable_reuse_at_once<detail::upstream_t<Policy>>;

}  // namespace allocator
}  // namespace ferry
