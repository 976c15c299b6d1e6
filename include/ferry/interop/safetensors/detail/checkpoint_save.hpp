#pragma once

// Writes a checkpoint's files.
//
// Invariant: until one rename, the path still holds the earlier checkpoint, whole. For a sharded
// one that is the rename of the index, so the new shards take names that no file has. They get
// those under a lock on the folder, since another save may be under way.

#include <ferry/batch/read_batch.hpp>
#include <ferry/interop/detail/replacement_file.hpp>
#include <ferry/interop/safetensors/detail/checkpoint_files.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <system_error>
#include <vector>

namespace ferry::detail {

struct tensor_to_save {
  safetensors::tensor_info info;
  /// Adds the read of the tensor to that offset of a file.
  std::function<void(read_batch& reads, const file& to, std::size_t offset)> record;
};

class checkpoint_save {
 public:
  /// It creates the files, with no names, and writes their headers. A dry run creates no file.
  checkpoint_save(const std::filesystem::path& path, std::span<const tensor_to_save> tensors,
                  const safetensors::metadata_map& metadata, std::size_t shard_bytes, bool dry)
      : path_{anchored(path)}, dry_{dry} {
    if (!is_index(path_)) {
      add_shard(tensors, metadata);
      return;
    }
    if (tensors.empty() && !metadata.empty())
      fail(errc::invalid_argument, "an index with no tensors has no shard to hold its metadata");
    groups_ = divided(tensors, shard_bytes);
    // An index that cannot be written should fail before the tensors are.
    static_cast<void>(index_text(unused_names()));
    for (const std::span<const tensor_to_save> group : groups_) add_shard(group, metadata);
    if (!dry_) files_.emplace_back(path_, 0);
  }

  /// Call it once the `reads` are submitted. `check` may still call the save off by throwing.
  template <class Check>
  void commit(const Check& check) {
    for (const replacement_file& each : files_) {
      check();
      each.sync();
    }
    check();
    if (is_index(path_)) {
      commit_index();
    } else {
      files_.back().take_place(path_);
      files_.back().sync_folder();
    }
  }

  read_batch reads{disjoint};
  std::vector<const std::string*> entry_names;  ///< The tensor's name for each entry of `reads`.

 private:
  /// The working directory may change during a save.
  static std::filesystem::path anchored(const std::filesystem::path& path) {
    std::error_code failure;
    std::filesystem::path full = std::filesystem::absolute(path, failure);
    if (failure) refuse_file("create", in_quotes(path.native()), failure.value());
    return full;
  }

  void commit_index() {
    const std::filesystem::path folder = path_.parent_path();
    const folder_lock lock{folder};
    const std::set<std::string> outdated = own_shards();
    const std::vector<std::string> names = unused_names();
    replacement_file& index = files_.back();
    const std::string text = index_text(names);
    opened(index.contents()).write(std::as_bytes(std::span{text}), 0);
    index.sync();
    std::size_t named = 0;
    try {
      for (; named < names.size(); ++named) files_[named].take_place(folder / names[named]);
      index.sync_folder();
      index.take_place(path_);
    } catch (const std::exception&) {
      while (named != 0) ::unlink((folder / names[--named]).c_str());
      throw;
    }
    index.sync_folder();
    for (const std::string& name : outdated) {
      if (std::ranges::find(names, name) == names.end()) ::unlink((folder / name).c_str());
    }
  }

  [[nodiscard]] std::string index_text(const std::vector<std::string>& shard_names) const {
    weight_map weights;
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      check_utf8(shard_names[i]);
      for (const tensor_to_save& each : groups_[i]) {
        weights.emplace(each.info.name, shard_names[i]);
        bytes = plus(bytes, each.info.size_bytes);
      }
    }
    return about(path_, [&] { return encode_index(weights, bytes); });
  }

  /// A tensor that is larger than a shard gets one to itself.
  static std::vector<std::span<const tensor_to_save>> divided(
      std::span<const tensor_to_save> tensors, std::size_t shard_bytes) {
    std::vector<std::span<const tensor_to_save>> groups;
    while (!tensors.empty()) {
      std::size_t count = 1;
      for (std::size_t bytes = tensors.front().info.size_bytes;
           count < tensors.size() &&
           (bytes = plus(bytes, tensors[count].info.size_bytes)) <= shard_bytes;)
        ++count;
      groups.push_back(tensors.first(count));
      tensors = tensors.subspan(count);
    }
    return groups;
  }

  /// "model" for "model.safetensors.index.json".
  [[nodiscard]] std::string stem() const {
    std::filesystem::path name = path_.stem();
    for (const char* ending : {".index", ".safetensors"}) {
      if (name.extension() == ending) name = name.stem();
    }
    return name.string();
  }

  [[nodiscard]] std::vector<std::string> unused_names() const {
    const std::size_t count = groups_.size();
    for (std::size_t generation = 1;; ++generation) {
      std::vector<std::string> names;
      for (std::size_t i = 1; i <= count; ++i) {
        std::array<char, 64> numbers{};
        std::snprintf(numbers.data(), numbers.size(), "-%05zu-of-%05zu", i, count);
        names.push_back(join(stem(), generation == 1 ? "" : join("-v", generation), numbers.data(),
                             ".safetensors"));
      }
      if (std::ranges::none_of(names, [this](const std::string& name) {
            return is_taken(path_.parent_path() / name);
          }))
        return names;
    }
  }

  /// The shards of the index that is being replaced, as far as they are named after it. Others may
  /// belong to another checkpoint too.
  [[nodiscard]] std::set<std::string> own_shards() const {
    std::set<std::string> names;
    attempt([&, this] {
      for (const auto& [tensor, name] : read_index(path_)) {
        if (!name.starts_with(stem())) continue;
        const char* const rest = name.c_str() + stem().size();
        // A pattern that matches to its end stores its length.
        int length = 0;
        std::sscanf(rest, "-%*[0-9]-of-%*[0-9].safetensors%n", &length);
        std::sscanf(rest, "-v%*[0-9]-%*[0-9]-of-%*[0-9].safetensors%n", &length);
        if (length != 0 && rest[length] == '\0') names.insert(name);
      }
    });
    return names;
  }

  file add_file(const std::string& start, std::size_t more_bytes) {
    if (dry_) return file::update("/dev/null");
    const file& made = files_.emplace_back(path_, start.size() + more_bytes).contents();
    opened(made).write(std::as_bytes(std::span{start}), 0);
    return made;
  }

  /// Wider elements come first, so that every tensor is aligned.
  void add_shard(std::span<const tensor_to_save> tensors,
                 const safetensors::metadata_map& metadata) {
    std::vector<std::reference_wrapper<const tensor_to_save>> order{tensors.begin(), tensors.end()};
    // clang warns of libstdc++ 12's `stable_sort`, so the place in `tensors` breaks ties.
    std::ranges::sort(order, std::greater{}, [&](const tensor_to_save& each) {
      return std::pair{bits_of(each.info.dtype), tensors.data() - &each};
    });
    checkpoint_header header{{}, metadata};
    std::size_t bytes = 0;
    for (const tensor_to_save& each : order) {
      header.tensors.push_back({each.info, bytes, plus(bytes, each.info.size_bytes)});
      bytes = checked_bytes("safetensors", header.tensors.back().end, 1);
    }
    const std::string start = about(path_, [&] { return encode_header(header); });
    const file made = add_file(start, bytes);
    for (std::size_t i = 0; i < order.size(); ++i) {
      order[i].get().record(reads, made, start.size() + header.tensors[i].begin);
      if (header.tensors[i].info.size_bytes != 0) entry_names.push_back(&order[i].get().info.name);
    }
  }

  std::filesystem::path path_;
  bool dry_;
  std::vector<std::span<const tensor_to_save>> groups_;  ///< The tensors of each shard.
  std::deque<replacement_file> files_;                   ///< The one for `path_` is the last.
};

}  // namespace ferry::detail
