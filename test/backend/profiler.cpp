// NVTX ranges, as a profiler sees them. It must be attached before the first engine, so each case
// is a process of its own.

#include "support/child.hpp"
#include "support/support.hpp"

#include <nvtx3/nvToolsExt.h>

#include <cstdio>

BOOST_AUTO_TEST_SUITE(backend_profiler)

namespace {

nvtxDomainHandle_t on_create(const char* name) {
  static int domain = 0;
  std::printf("%s:", name);
  return reinterpret_cast<nvtxDomainHandle_t>(&domain);
}

int on_push(nvtxDomainHandle_t, const nvtxEventAttributes_t* range) {
  return std::printf(" (%s", range->message.ascii);
}

int on_pop(nvtxDomainHandle_t) { return std::printf(")"); }

int attach(NvtxGetExportTableFunc_t table_of) {
  NvtxFunctionTable functions = nullptr;
  unsigned count = 0;
  static_cast<const NvtxExportTableCallbacks*>(table_of(NVTX_ETID_CALLBACKS))
      ->GetModuleFunctionTable(NVTX_CB_MODULE_CORE2, &functions, &count);
  const auto hook = [&](std::size_t id, auto* function) {
    *reinterpret_cast<decltype(function)*>(functions[id]) = function;
  };
  hook(NVTX_CBID_CORE2_DomainCreateA, on_create);
  hook(NVTX_CBID_CORE2_DomainRangePushEx, on_push);
  hook(NVTX_CBID_CORE2_DomainRangePop, on_pop);
  return 1;
}

const test::child_program one_range{"one range", [] {
                                      InitializeInjectionNvtx2_fnptr = attach;
                                      const ferry::detail::profiler ranges;
                                      ranges.begin("call");
                                      ranges.end();
                                      return 0;
                                    }};

const test::child_program some_calls{
    "some calls", [] {
      InitializeInjectionNvtx2_fnptr = attach;
      ferry::engine gpu;
      auto device = gpu.to_device(std::vector{1, 2});
      const bool copied = ferry::detail::attempt([&] { gpu.copy(device, device); });
      return copied ? 1 : gpu.to_host(device)[0] - 1;
    }};

}  // namespace

BOOST_AUTO_TEST_CASE(ranges_are_in_ferrys_domain) {
  BOOST_TEST(one_range.run() == "status 0\nferry: (call)");
}

FERRY_GPU_TEST(each_call_is_one_range_even_if_it_throws) {
  BOOST_TEST(some_calls.run() == "status 0\nferry: (to_device) (copy) (to_host) (free)");
}

BOOST_AUTO_TEST_SUITE_END()
