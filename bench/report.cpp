#include "report.hpp"

#include <ferry/backend/gpu.hpp>
#include <ferry/executor/detail/cpu_count.hpp>

#include <cuda_runtime_api.h>

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace bench {
namespace {

std::string time_text(double seconds) {
  if (seconds < 1e-3) return fixed(seconds * 1e6, 1) + " us";
  return seconds < 1 ? fixed(seconds * 1e3, 2) + " ms" : fixed(seconds, 2) + " s";
}

/// The spread is half the distance between the quartiles.
std::string speed_text(const timing& seconds, std::size_t bytes) {
  std::string text = time_text(seconds);
  if (seconds.upper != seconds.lower)
    text += " +-" + fixed(50 * (seconds.upper - seconds.lower) / seconds, 0) + "%";
  if (bytes < std::size_t{1} << 22) return text;
  return text + " (" + fixed(static_cast<double>(bytes) / seconds / 1e9, 1) + " GB/s)";
}

std::string cpu_name() {
  std::ifstream info{"/proc/cpuinfo"};
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "unknown";
}

std::string version_text(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

}  // namespace

std::string fixed(double value, int digits) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(digits) << value;
  return text.str();
}

outcome operator&&(const outcome& first, const outcome& second) {
  return {first.met && second.met, first.figure + "; " + second.figure};
}

outcome share_of(double seconds, const baseline& reference, double percent) {
  const double share = 100 * reference.seconds / seconds;
  return {share >= percent,
          fixed(share, 1) + "% of " + reference.name + ", needs " + fixed(percent, 0) + "%"};
}

outcome faster_than(double seconds, const baseline& reference, double factor) {
  const double ratio = reference.seconds / seconds;
  return {ratio >= factor,
          fixed(ratio, 2) + "x as fast as " + reference.name + ", needs " + fixed(factor, 2) + "x"};
}

outcome time_within(double seconds, const baseline& reference, double factor) {
  const double ratio = seconds / reference.seconds;
  return {ratio <= factor, fixed(ratio, 2) + "x the time of " + reference.name + ", at most " +
                               fixed(factor, 2) + "x"};
}

outcome no_slower_than(double seconds, const baseline& reference) {
  return {seconds <= std::max(1.1 * reference.seconds, reference.seconds + 1e-6),
          fixed(reference.seconds / seconds, 2) + "x"};
}

outcome at_most(double seconds, double limit) {
  return {seconds <= limit, "at most " + time_text(limit)};
}

std::string size_text(std::size_t bytes) {
  for (const char* unit : {" B", " KiB", " MiB"}) {
    if (bytes < 1024 || bytes % 1024 != 0) return std::to_string(bytes) + unit;
    bytes /= 1024;
  }
  return std::to_string(bytes) + " GiB";
}

report::report() {
  cudaDeviceProp device{};
  int driver = 0;
  const bool has_gpu = ferry::backend::gpu::device_count() > 0 &&
                       cudaGetDeviceProperties(&device, 0) == cudaSuccess &&
                       cudaDriverGetVersion(&driver) == cudaSuccess;
  machine_ = {{"gpu", has_gpu ? device.name : "none"},
              {"driver", has_gpu ? version_text(driver) : "none"},
              {"runtime", version_text(CUDART_VERSION)},
              {"cpu", cpu_name()},
              {"cpus", std::to_string(ferry::detail::usable_cpus())}};
  for (const auto& [key, value] : machine_) std::cout << key << ": " << value << '\n';
}

void report::add(result measured) {
  std::cout << (measured.verdict.met ? "met    " : "MISSED ") << row_ << ", " << measured.variant
            << ": ";
  if (measured.seconds != 0) std::cout << speed_text(measured.seconds, measured.bytes) << "; ";
  for (const baseline& other : measured.baselines)
    std::cout << other.name << ' ' << speed_text(other.seconds, measured.bytes) << "; ";
  std::cout << measured.verdict.figure << '\n' << std::flush;
  lines_.push_back({row_, std::move(measured)});
}

void report::print_summary() const {
  const auto met = std::count_if(lines_.begin(), lines_.end(),
                                 [](const line& each) { return each.measured.verdict.met; });
  std::cout << met << " of " << lines_.size() << " cases met their target\n";
}

std::string report::json() const {
  std::ostringstream out;
  const char* separator = "";
  out << std::boolalpha << "{\"machine\": {";
  for (const auto& [key, value] : machine_) {
    out << std::exchange(separator, ", ") << std::quoted(key) << ": " << std::quoted(value);
  }
  out << "},\n \"rows\": [";
  separator = "\n  ";
  for (const auto& [row, measured] : lines_) {
    out << std::exchange(separator, ",\n  ") << "{\"name\": " << std::quoted(row)
        << ", \"case\": " << std::quoted(measured.variant) << ", \"ferry_s\": " << measured.seconds
        << ", \"ferry_quartiles_s\": [" << measured.seconds.lower << ", " << measured.seconds.upper
        << "], \"baselines_s\": {";
    const char* comma = "";
    for (const baseline& other : measured.baselines) {
      out << std::exchange(comma, ", ") << std::quoted(other.name) << ": " << other.seconds;
    }
    out << "}, \"met\": " << measured.verdict.met << "}";
  }
  out << "]}\n";
  return out.str();
}

}  // namespace bench
