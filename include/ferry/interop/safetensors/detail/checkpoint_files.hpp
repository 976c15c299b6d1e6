#pragma once

// Finds a checkpoint's files, and reads their headers.

#include <ferry/core/error.hpp>
#include <ferry/interop/file.hpp>
#include <ferry/interop/safetensors/detail/header.hpp>
#include <ferry/interop/safetensors/detail/index.hpp>

#include <sys/stat.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace ferry::detail {

/// Runs `action`, and puts `subject` before the message of its error.
template <class Action>
auto about(const std::string& subject, Action action) {
  try {
    return action();
  } catch (const error& failure) {
    fail(failure.code(), subject, ": ", failure.what());
  }
}

/// As `file::open`, but an error is left for the caller's own call to name.
inline file open_to_read(const std::filesystem::path& path) {
  return {trusted_t{}, open_shared(path.string(), O_RDONLY)};
}

inline std::string text_in(const file& source, std::size_t offset, std::size_t bytes) {
  std::string text(bytes, '\0');
  // `readahead::none` would keep a second descriptor for each shard. No other thread reads yet.
  const int descriptor = opened(source).descriptor();
  ::posix_fadvise(descriptor, 0, 0, POSIX_FADV_RANDOM);
  opened(source).read(std::as_writable_bytes(std::span{text}), offset, readahead::allowed);
  ::posix_fadvise(descriptor, 0, 0, POSIX_FADV_NORMAL);
  return text;
}

/// Returns the file's first bytes, and refuses a Git LFS pointer.
inline std::string checked_start(const file& source, std::size_t size) {
  constexpr std::string_view lfs = "version https://git-lfs";
  std::string start = text_in(source, 0, std::min(size, lfs.size()));
  if (start == lfs)
    fail(errc::invalid_argument,
         "it is a Git LFS pointer, and not the file itself; run git lfs pull");
  return start;
}

inline weight_map read_index(const std::filesystem::path& path) {
  const file source = open_to_read(path);
  return about(path, [&] {
    const std::size_t size = opened(source).size();
    checked_start(source, size);
    if (size > max_json_bytes)
      fail(errc::invalid_argument, "it has ", size, " bytes, and the limit for an index is ",
           max_json_bytes);
    return parse_index(text_in(source, 0, size));
  });
}

struct shard {
  explicit shard(const std::filesystem::path& path) : source{open_to_read(path)} {
    about(path, [this] {
      const std::size_t size = opened(source).size();
      const std::string start = checked_start(source, size);
      std::uint64_t length = 0;
      if (size < sizeof length) fail(errc::io_failure, "it is truncated: it has ", size, " bytes");
      std::memcpy(&length, start.data(), sizeof length);  // CUDA's hosts are little-endian
      if (length > max_json_bytes) {
        fail(errc::invalid_argument, "it is no safetensors file, or its header of ", length,
             " bytes is over the limit of ", max_json_bytes);
      }
      data_offset = sizeof length + length;
      if (data_offset > size)
        fail(errc::io_failure, "it is truncated: its header ends at byte ", data_offset, " of ",
             size);
      header = parse_header(text_in(source, sizeof length, length), size - data_offset);
    });
  }

  file source;
  std::size_t data_offset = 0;
  checkpoint_header header;
};

/// The sorted names of the tensors in each file. Paths that lead to one file count as the first of
/// them, so that an index cannot have one header read many times.
inline auto names_by_file(const weight_map& weights, const std::filesystem::path& folder) {
  std::map<std::string_view, std::string_view> first_paths;
  for (const auto& [name, path] : weights) first_paths.emplace(path, path);
  std::map<std::pair<::dev_t, ::ino_t>, std::string_view> files;
  for (auto& [path, first] : first_paths) {
    if (struct stat status{}; ::stat((folder / path).c_str(), &status) == 0)
      first = files.emplace(std::pair{status.st_dev, status.st_ino}, path).first->second;
  }
  std::map<std::string_view, std::vector<std::string_view>> names;
  for (const auto& [name, path] : weights) names[first_paths[path]].emplace_back(name);
  return names;
}

/// The shards of an index, in the order of their paths. Each keeps only the tensors that the index
/// gives it.
inline std::vector<shard> shards_of(const std::filesystem::path& index) {
  const weight_map weights = read_index(index);
  std::vector<shard> shards;
  for (const auto& [path, names] : names_by_file(weights, index.parent_path())) {
    const std::filesystem::path found = index.parent_path() / path;
    shard& next = shards.emplace_back(
        about(join(index.string(), ", for the tensor ", in_quotes(names.front())),
              [&] { return shard{found}; }));
    std::vector<bool> present(names.size());
    std::erase_if(next.header.tensors, [&, &wanted = names](const stored_tensor& each) {
      const auto at = std::ranges::lower_bound(wanted, each.info.name);
      if (at == wanted.end() || *at != each.info.name) return true;
      present[static_cast<std::size_t>(at - wanted.begin())] = true;
      return false;
    });
    next.header.tensors.shrink_to_fit();
    if (const auto missing = std::find(present.begin(), present.end(), false);
        missing != present.end()) {
      fail(errc::invalid_argument, found.string(), ": it lacks the tensor ",
           in_quotes(names[static_cast<std::size_t>(missing - present.begin())]), ", which ",
           index.string(), " gives it");
    }
  }
  return shards;
}

inline bool is_taken(const std::filesystem::path& path) {
  struct stat status{};
  if (::lstat(path.c_str(), &status) == 0) return true;
  if (errno == ENAMETOOLONG) refuse_file("use the name", path);
  return false;
}

/// The file or the index that a folder stands for.
inline std::filesystem::path checkpoint_in(const std::filesystem::path& folder) {
  for (const char* usual : {"model.safetensors.index.json", "model.safetensors"}) {
    if (is_taken(folder / usual)) return folder / usual;
  }
  std::error_code failure;
  for (const std::string_view ending : {".safetensors.index.json", ".safetensors"}) {
    std::vector<std::filesystem::path> found;
    for (std::filesystem::directory_iterator next{folder, failure}; !failure && next != end(next);
         next.increment(failure)) {
      if (next->path().string().ends_with(ending)) found.push_back(next->path());
    }
    if (failure) refuse_file("list", folder, failure.value());
    if (found.size() == 1) return found.front();
    if (found.size() > 1)
      fail(errc::invalid_argument, folder.string(), " has ", found.size(), " files that end in ",
           ending, "; name one of them, or the index if they are shards");
  }
  fail(errc::io_failure, folder.string(), " has no safetensors file and no index of them");
}

/// Refuses an index beside a single file of the same name, since either may be left from an earlier
/// save.
inline void check_has_no_rival(const std::filesystem::path& index) {
  const std::filesystem::path single = index.parent_path() / index.stem().stem();
  if (!is_taken(single)) return;
  for (const auto& [name, path] : read_index(index)) {
    if (path == single.filename()) return;
  }
  fail(errc::invalid_argument, "both ", single.string(), " and ", index.string(),
       " are checkpoints; name one of them");
}

inline std::vector<shard> open_shards(std::filesystem::path path) {
  if (std::error_code unknown; std::filesystem::is_directory(path, unknown)) {
    path = checkpoint_in(path);
    if (is_index(path)) check_has_no_rival(path);
  }
  if (is_index(path)) return shards_of(path);
  std::vector<shard> only;
  only.emplace_back(path);
  return only;
}

}  // namespace ferry::detail
