#pragma once

#include <ferry/core/because.hpp>
#include <ferry/engine/context.hpp>
#include <ferry/engine/runnable.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/memory/transferable.hpp>
#include <ferry/pipeline/fuse.hpp>
#include <ferry/pipeline/map_kernel.hpp>
#include <ferry/pipeline/pipeline.hpp>
#include <ferry/pipeline/pipeline_cargo.hpp>

#include <cstddef>
#include <type_traits>

namespace ferry::detail {

template <class Backend, class Maps, class In, class Out>
class map_cargo final : public pipeline_cargo {
 public:
  map_cargo(context& engine, const port& in, const port& out, std::size_t count, const Maps& maps)
      : pipeline_cargo{engine, in, out, count}, driver_{engine.device}, maps_{maps} {}

 private:
  void compute(const std::byte* input, std::byte* output, std::size_t count,
               stream_ref stream) override {
    queue_maps<Backend>(driver_, stream, maps_, reinterpret_cast<const In*>(input),
                        reinterpret_cast<Out*>(output), count);
  }

  driver& driver_;
  Maps maps_;
};

template <class Backend, class In, class Out, class Source, class Destination>
constexpr auto diagnose_run() {
  using alone = decltype(first_of(why_no_source<side::either, Source>{},
                                  why_no_destination<side::either, Destination>{},
                                  why_not_flat<Source>{}, why_not_flat<Destination>{}));
  if constexpr (!accepted<alone>) {
    return alone{};
  } else {
    return first_of(
        unless<std::is_same_v<value_t<Source>, In>,
               because::source_is_not_the_pipeline_input_type<value_t<Source>, In>>{},
        unless<std::is_same_v<value_t<Destination>, Out>,
               because::destination_is_not_the_pipeline_output_type<value_t<Destination>, Out>>{},
        why_no_fit<Source, Destination>{},
        unless<can_map<Backend>, because::maps_need_nvcc_on_this_backend_use_a_cu_file<Backend>>{});
  }
}

template <class In, class Out, class... Stages>
struct runner<pipeline_of<In, Out, Stages...>> {
  template <class Backend, class Source, class Destination>
  using why_not = decltype(diagnose_run<Backend, In, Out, Source, Destination>());

  template <class Backend, class Source, class Destination>
  static void run(context& engine, const pipeline_of<In, Out, Stages...>& pipeline, Source& source,
                  Destination& destination) {
    const auto from = bytes_of("run", source);
    const auto to = target_of("run", source, destination);
    if (from.size == 0) return;
    auto maps = fuse(pipeline.stages);
    engine.perform("run", from.size, under_capture::refused, [&] {
      map_cargo<Backend, decltype(maps), In, Out>{engine, open_port(engine, from, sizeof(In)),
                                                  open_port(engine, to, sizeof(Out)),
                                                  size_of(source), maps}
          .run();
    });
  }
};

}  // namespace ferry::detail
