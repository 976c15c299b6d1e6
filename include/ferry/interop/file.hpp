#pragma once

// Files as sources and sinks.

#include <ferry/core/error.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/core/size.hpp>
#include <ferry/pipeline/detail/function_transfer.hpp>
#include <ferry/pipeline/detail/storage.hpp>
#include <ferry/pipeline/source.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <utility>

namespace ferry {
namespace detail {

/// Reads and writes by offset, from any threads.
class open_file {
 public:
  open_file(std::string name, int flags) : name_{std::move(name)} {
    open(flags);
    struct stat status{};
    const bool known = ::fstat(descriptor_, &status) == 0;
    const bool folder = known && S_ISDIR(status.st_mode);
    if (known && S_ISREG(status.st_mode)) {
      id_ = {storage_id::medium::file, status.st_dev, status.st_ino, descriptor_};
      entry_unsynced_ = (flags & O_ACCMODE) != O_RDONLY;
    } else if (known && S_ISBLK(status.st_mode)) {
      id_ = {storage_id::medium::block_device, status.st_rdev, 0};
    }
    if (!folder && ::lseek(descriptor_, 0, SEEK_END) >= 0) return;
    ::close(descriptor_);
    fail(errc::io_failure, "cannot open ", name_,
         folder ? ": it is a directory"
                : ": it has no offsets; read or write it in a source or a sink");
  }

  open_file(const open_file&) = delete;
  open_file& operator=(const open_file&) = delete;
  ~open_file() { ::close(descriptor_); }

  [[nodiscard]] const std::string& name() const noexcept { return name_; }

  /// The bytes from `offset` on. A device such as /dev/null stores none.
  [[nodiscard]] std::optional<storage_layout> storage_from(std::size_t offset) const {
    if (!id_) return std::nullopt;
    return storage_layout{*id_, offset};
  }

  [[nodiscard]] std::size_t size() const {
    const ::off_t end = ::lseek(descriptor_, 0, SEEK_END);
    if (end < 0) refuse("measure");
    return static_cast<std::size_t>(end);
  }

  void read(std::span<std::byte> to, std::size_t offset) const {
    repeat("read", ::pread, to, offset);
  }
  void write(std::span<const std::byte> from, std::size_t offset) const {
    repeat("write", ::pwrite, from, offset);
  }

  void sync() const {
    if (::fsync(descriptor_) != 0) refuse("write");
    if (!entry_unsynced_) return;
    sync_folder();
    entry_unsynced_ = false;
  }

 private:
  void open(int flags) {
    // Opening a pipe or a terminal would wait for its other end before it could be refused. Other
    // files do not get O_NONBLOCK, with which opening one that has a lease fails.
    struct stat status{};
    const bool has_peer = ::stat(name_.c_str(), &status) == 0 &&
                          (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode));
    flags |= O_CLOEXEC | O_NOCTTY;
    while ((descriptor_ = ::open(name_.c_str(), flags | (has_peer ? O_NONBLOCK : 0), 0666)) < 0) {
      if (errno != EINTR) refuse("open");
    }
    if (has_peer) ::fcntl(descriptor_, F_SETFL, flags);
  }

  /// A new file survives a crash only once its entry in its folder is on the disk too.
  void sync_folder() const {
    // The kernel knows the folder past symbolic links, renames and changes of working directory.
    std::error_code unknown;
    const std::filesystem::path folder =
        std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor_), unknown)
            .parent_path();
    const int opened = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    // A folder that cannot be opened is synced with its whole file system.
    const int result = opened < 0 ? ::syncfs(descriptor_) : ::fsync(opened);
    const int cause = errno;
    if (opened >= 0) ::close(opened);
    // EINVAL says that this file system has no way to sync a folder.
    if (result != 0 && cause != EINVAL) refuse("write the folder of", cause);
  }

  template <class Call, class Byte>
  void repeat(const char* verb, Call* call, std::span<Byte> bytes, std::size_t offset) const {
    while (!bytes.empty()) {
      const ::ssize_t done =
          call(descriptor_, bytes.data(), bytes.size(), static_cast<::off_t>(offset));
      if (done < 0 && errno == EINTR) continue;
      if (done < 0) refuse(verb);
      if (done == 0)
        fail(errc::io_failure, "cannot ", verb, " ", name_, ": it ends before byte ",
             offset + bytes.size());
      bytes = bytes.subspan(static_cast<std::size_t>(done));
      offset += static_cast<std::size_t>(done);
    }
  }

  [[noreturn]] void refuse(const char* verb, int cause = errno) const {
    fail(errc::io_failure, "cannot ", verb, " ", name_, ": ",
         std::generic_category().message(cause));
  }

  std::string name_;
  int descriptor_ = -1;
  std::optional<storage_id> id_;
  mutable std::atomic<bool> entry_unsynced_{false};
};

}  // namespace detail

/// An open file, which ferry's threads read into staging and write from it, at any offsets.
/// Copies, and the sources and sinks that it makes, share it; the last one closes it.
/// Failures throw `errc::io_failure`, and name the file.
class file {
 public:
  /// Opens an existing file to read.
  [[nodiscard]] static file open(const std::filesystem::path& path) { return {path, O_RDONLY}; }
  /// Creates or truncates a file, to write and read.
  [[nodiscard]] static file create(const std::filesystem::path& path) {
    return {path, O_RDWR | O_CREAT | O_TRUNC};
  }
  /// Opens an existing file to write and read, and keeps its contents.
  [[nodiscard]] static file update(const std::filesystem::path& path) { return {path, O_RDWR}; }

  // It has no move, so that every object refers to an open file.
  file(const file&) = default;
  file& operator=(const file&) = default;

  [[nodiscard]] std::size_t size_bytes() const {
    return detail::as_call("file", 0, [&, this] { return open_->size(); });
  }

  /// A source of `count` elements from byte `offset` on. The file must hold them now.
  template <buffer_element T>
  [[nodiscard]] auto source(any_size offset, any_size count) const {
    const std::size_t bytes = detail::checked_bytes("file", count, sizeof(T));
    if (const std::size_t size = size_bytes(); offset > size || bytes > size - offset) {
      detail::fail(errc::io_failure, "ferry::file: ", open_->name(), " has ", size,
                   " bytes, too few for ", bytes, " at offset ", std::size_t{offset});
    }
    auto made =
        ferry::source<T>(count, [open = open_, offset](std::span<T> slot, std::size_t first) {
          open->read(std::as_writable_bytes(slot), offset + first * sizeof(T));
        });
    set_storage(made, open_->storage_from(offset));
    return made;
  }

  /// A source of the rest of the file from byte `offset` on, which must be whole elements.
  template <buffer_element T>
  [[nodiscard]] auto source(any_size offset = 0) const {
    const std::size_t size = size_bytes();
    return source<T>(offset,
                     detail::divide_up(size - std::min<std::size_t>(size, offset), sizeof(T)));
  }

  /// A sink that writes from byte `offset` on. The file grows as needed.
  template <buffer_element T>
  [[nodiscard]] auto sink(any_size offset = 0) const {
    detail::checked_bytes("file", offset, 1);
    auto made = ferry::sink<T>([open = open_, offset](std::span<const T> slot, std::size_t first) {
      open->write(std::as_bytes(slot), offset + first * sizeof(T));
    });
    set_storage(made, open_->storage_from(offset));
    return made;
  }

  /// Waits until what was written is on the disk, and a new file's name with it. Some file systems
  /// report a full disk only here.
  void sync() const {
    detail::as_call("file", 0, [&, this] { open_->sync(); });
  }

 private:
  file(const std::filesystem::path& path, int flags)
      : open_{detail::as_call("file", 0, [&] {
          return std::make_shared<const detail::open_file>(path.string(), flags);
        })} {}

  std::shared_ptr<const detail::open_file> open_;
};

}  // namespace ferry
