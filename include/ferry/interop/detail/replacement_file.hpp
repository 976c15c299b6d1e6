#pragma once

#include <ferry/core/error.hpp>
#include <ferry/interop/file.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <random>
#include <string>
#include <utility>

namespace ferry::detail {

/// A new file that takes the place of a path only once it is whole and on the disk. Until then it
/// has no name, so that even a killed process leaves nothing behind. On a file system that cannot
/// do that, such as NFS, it has a hidden one.
class replacement_file {
 public:
  /// It gets the folder and the permissions of `path`, which is absolute. `bytes` is the size that
  /// it will have.
  replacement_file(std::filesystem::path path, std::size_t bytes)
      : path_{std::move(path)},
        folder_{path_.parent_path()},
        contents_{trusted_t{}, std::make_shared<const open_file>(
                                   path_.string(), [this] { return create(); }, true)} {
    const int descriptor = opened(contents_).descriptor();
    if (struct stat old{}; ::stat(path_.c_str(), &old) == 0 && S_ISREG(old.st_mode))
      ::fchmod(descriptor, old.st_mode & 0777);
    // This makes the writes faster. If it fails for lack of room, so will they.
    ::fallocate(descriptor, 0, 0, static_cast<::off_t>(bytes));
  }

  replacement_file(const replacement_file&) = delete;
  replacement_file& operator=(const replacement_file&) = delete;

  ~replacement_file() {
    if (!hidden_.empty()) ::unlink(hidden_.c_str());
  }

  [[nodiscard]] const file& contents() const noexcept { return contents_; }

  void sync() const {
    if (::fsync(opened(contents_).descriptor()) != 0) refuse_file("write", path_);
  }

  /// `target` is in the same folder. Call `sync` before it, and `sync_folder` after it.
  void take_place(const std::filesystem::path& target) {
    if (hidden_.empty()) {
      // A link cannot replace a file, and a rename needs a name.
      const std::filesystem::path name = hidden_name();
      if (::linkat(AT_FDCWD, path_of(opened(contents_).descriptor()).c_str(), AT_FDCWD,
                   name.c_str(), AT_SYMLINK_FOLLOW) != 0)
        refuse_file("name", target);
      hidden_ = name;
    }
    if (::rename(hidden_.c_str(), target.c_str()) != 0) refuse_file("replace", target);
    hidden_.clear();
  }

  void sync_folder() const { opened(contents_).sync_folder(); }

 private:
  [[nodiscard]] std::filesystem::path hidden_name() const {
    std::random_device random;
    return folder_ / join(".ferry-", random(), "-", random());
  }

  int create() {
    // Renaming over a device such as /dev/null would destroy it.
    if (struct stat old{};
        ::lstat(path_.c_str(), &old) == 0 && !S_ISREG(old.st_mode) && !S_ISLNK(old.st_mode))
      fail(errc::io_failure, "cannot replace ", path_.string(), ": it is not a regular file",
           S_ISDIR(old.st_mode) ? "; name a file in that folder" : "");
    int descriptor = ::open(folder_.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor < 0 && errno == EOPNOTSUPP) {
      std::filesystem::path name = hidden_name();
      descriptor = ::open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
      if (descriptor >= 0) hidden_ = std::move(name);
    }
    if (descriptor < 0) refuse_file("create", path_);
    return descriptor;
  }

  std::filesystem::path path_;
  std::filesystem::path folder_;
  std::filesystem::path hidden_;
  file contents_;
};

/// Makes threads and processes take turns in a folder, as far as its file system has locks.
class folder_lock {
 public:
  explicit folder_lock(const std::filesystem::path& folder) noexcept
      : descriptor_{::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)} {
    while (::flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
  }

  folder_lock(const folder_lock&) = delete;
  folder_lock& operator=(const folder_lock&) = delete;

  ~folder_lock() {
    if (descriptor_ < 0) return;
    // A child that was forked meanwhile shares the lock, so closing alone would not end it.
    ::flock(descriptor_, LOCK_UN);
    ::close(descriptor_);
  }

 private:
  int descriptor_;
};

}  // namespace ferry::detail
