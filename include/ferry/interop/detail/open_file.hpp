#pragma once

#include <ferry/core/error.hpp>
#include <ferry/interop/detail/direct_reader.hpp>
#include <ferry/pipeline/detail/storage.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <utility>

namespace ferry::detail {

[[noreturn]] inline void refuse_file(const char* verb, const std::string& name, int cause = errno) {
  fail(errc::io_failure, "cannot ", verb, " ", name, ": ", std::generic_category().message(cause));
}

inline int open_descriptor(const std::string& name, int flags) {
  // Opening a pipe or a terminal would wait for its other end before it could be refused. Other
  // files do not get O_NONBLOCK, with which opening one that has a lease fails.
  struct stat status{};
  const bool has_peer =
      ::stat(name.c_str(), &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode));
  flags |= O_CLOEXEC | O_NOCTTY;
  int descriptor = -1;
  while ((descriptor = ::open(name.c_str(), flags | (has_peer ? O_NONBLOCK : 0), 0666)) < 0) {
    if (errno != EINTR) refuse_file("open", name);
  }
  if (has_peer) ::fcntl(descriptor, F_SETFL, flags);
  return descriptor;
}

/// Most file systems lock the whole file for each write, so a second thread would only spin.
/// Lustre, GPFS and ZFS lock ranges.
inline bool locks_ranges(int descriptor) noexcept {
  constexpr long lustre = 0x0BD00BD0;
  constexpr long gpfs = 0x47504653;
  constexpr long zfs = 0x2FC12FC1;
  struct statfs system{};
  return ::fstatfs(descriptor, &system) == 0 &&
         (system.f_type == lustre || system.f_type == gpfs || system.f_type == zfs);
}

/// Reads and writes by offset, from any threads.
class open_file final : public stored_file {
 public:
  /// `open` returns the descriptor. With `writes_back`, each write starts on its way to the disk at
  /// once, which shortens a later `sync`.
  template <class Open>
  open_file(std::string name, Open open, bool writes_back = false)
      : name_{std::move(name)}, descriptor_{open()}, writes_back_{writes_back} {
    struct stat status{};
    const bool known = ::fstat(descriptor_, &status) == 0;
    const bool folder = known && S_ISDIR(status.st_mode);
    if (known && S_ISREG(status.st_mode)) {
      id_ = {storage_id::medium::file, status.st_dev, status.st_ino, descriptor_};
      read_only_ = (::fcntl(descriptor_, F_GETFL) & O_ACCMODE) == O_RDONLY;
      entry_unsynced_ = !read_only_;
      one_writer_ = !read_only_ && !locks_ranges(descriptor_);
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
  ~open_file() {
    ::close(descriptor_);
    if (exact_ >= 0) ::close(exact_);
  }

  [[nodiscard]] const std::string& name() const noexcept { return name_; }
  [[nodiscard]] int descriptor() const noexcept { return descriptor_; }
  [[nodiscard]] std::optional<storage_id> id() const noexcept override { return id_; }
  [[nodiscard]] bool wants_one_writer() const noexcept override { return one_writer_; }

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

  void read(std::span<std::byte> to, std::size_t offset, readahead more) const override {
    if (read_only_ && to.size() >= direct_reader::least_bytes) {
      std::call_once(direct_made_, [this] { direct_.emplace(descriptor_, size()); });
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
      const std::size_t done = direct_->read(to, offset);
      to = to.subspan(done);
      offset += done;
    }
    repeat("read", ::pread, more == readahead::allowed ? descriptor_ : without_readahead(), to,
           offset);
  }

  void write(std::span<const std::byte> from, std::size_t offset) const override {
    if (read_only_)
      fail(errc::io_failure, "cannot write ", name_,
           ": it is open for reading; use create or update");
    repeat("write", ::pwrite, descriptor_, from, offset);
    if (writes_back_) {
      ::sync_file_range(descriptor_, static_cast<::off_t>(offset),
                        static_cast<::off_t>(from.size()), SYNC_FILE_RANGE_WRITE);
    }
  }

  void sync() const {
    if (::fsync(descriptor_) != 0) refuse("write");
    if (!entry_unsynced_) return;
    sync_folder();
    entry_unsynced_ = false;
  }

  /// A new file survives a crash only once its entry in its folder is on the disk too.
  void sync_folder() const {
    // The kernel knows the folder past symbolic links, renames and changes of working directory.
    std::error_code unknown;
    const std::filesystem::path folder =
        std::filesystem::read_symlink(path_of(descriptor_), unknown).parent_path();
    const int opened = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    // A folder that cannot be opened is synced with its whole file system.
    const int result = opened < 0 ? ::syncfs(descriptor_) : ::fsync(opened);
    const int cause = errno;
    if (opened >= 0) ::close(opened);
    // EINVAL says that this file system has no way to sync a folder.
    if (result != 0 && cause != EINVAL) refuse("write the folder of", cause);
  }

 private:
  /// A second descriptor, because `posix_fadvise` would affect every read through the first.
  [[nodiscard]] int without_readahead() const {
    std::call_once(exact_made_, [this] {
      if (id_) exact_ = ::open(path_of(descriptor_).c_str(), O_RDONLY | O_CLOEXEC);
      if (exact_ >= 0) ::posix_fadvise(exact_, 0, 0, POSIX_FADV_RANDOM);
    });
    return exact_ >= 0 ? exact_ : descriptor_;
  }

  template <class Call, class Byte>
  void repeat(const char* verb, Call* call, int descriptor, std::span<Byte> bytes,
              std::size_t offset) const {
    while (!bytes.empty()) {
      const ::ssize_t done =
          call(descriptor, bytes.data(), bytes.size(), static_cast<::off_t>(offset));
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
    refuse_file(verb, name_, cause);
  }

  std::string name_;
  int descriptor_;
  bool writes_back_;
  bool read_only_ = false;  ///< Set only for a regular file.
  bool one_writer_ = false;
  std::optional<storage_id> id_;
  mutable std::once_flag direct_made_;
  mutable std::optional<direct_reader> direct_;
  mutable std::once_flag exact_made_;
  mutable int exact_ = -1;
  mutable std::atomic<bool> entry_unsynced_{false};
};

inline std::shared_ptr<const open_file> open_shared(const std::string& name, int flags) {
  return std::make_shared<const open_file>(name, [&] { return open_descriptor(name, flags); });
}

}  // namespace ferry::detail
