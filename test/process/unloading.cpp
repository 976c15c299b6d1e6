// unloading PLUGIN: exits with 0 if an engine works after `dlclose` of a library that used it.

#include <ferry/ferry.hpp>

#include <dlfcn.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <vector>

int main(int argc, char** argv) try {
  ferry::basic_engine<ferry::backend::host> gpu{ferry::options{.threads = 3}};
  void* const plugin = argc == 2 ? ::dlopen(argv[1], RTLD_NOW) : nullptr;
  if (plugin == nullptr) return 2;
  reinterpret_cast<void (*)(decltype(gpu)&)>(::dlsym(plugin, "use_engine"))(gpu);
  ::dlclose(plugin);

  const std::vector<char> sent(8 << 20, 2);
  auto back = gpu.allocate_pinned<char>(sent.size());
  gpu.download(gpu.to_device(sent), back);
  gpu.trim();
  return std::ranges::equal(sent, back) ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
