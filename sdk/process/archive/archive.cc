#include "sdk/process/archive/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <memory>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

using Archive = std::unique_ptr<archive, decltype(&archive_free)>;

// 2000-01-01, since zip has no date before 1980.
constexpr time_t kFileTime = 946'728'000;
// Room for the headers and padding of one entry of a tar archive.
constexpr size_t kEntryOverhead = 16 << 10;

// libarchive converts names to and from the thread's locale, and loses those
// that it cannot.
auto UseUtf8() {
  static const locale_t kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return absl::Cleanup([before = uselocale(kUtf8)] { uselocale(before); });
}

std::string ErrorText(archive* handle) {
  const char* text = archive_error_string(handle);
  return Printable(text != nullptr ? text : "no reason is given");
}

absl::Status Damaged(archive* reader) {
  return Invalid("this is no zip or tar archive, or a damaged one (",
                 ErrorText(reader), ")");
}

la_ssize_t Append(archive*, void* bytes, const void* piece, size_t size) {
  static_cast<std::string*>(bytes)->append(static_cast<const char*>(piece),
                                           size);
  return static_cast<la_ssize_t>(size);
}

absl::StatusOr<std::string> Write(const Files& files, int format, int filter,
                                  const char* options) {
  const auto locale = UseUtf8();
  std::string bytes;
  const Archive owner(archive_write_new(), archive_free);
  archive* writer = owner.get();
  bool good = archive_write_set_format(writer, format) == ARCHIVE_OK &&
              archive_write_add_filter(writer, filter) == ARCHIVE_OK &&
              archive_write_set_options(writer, options) == ARCHIVE_OK &&
              archive_write_set_bytes_in_last_block(writer, 1) == ARCHIVE_OK &&
              archive_write_open(writer, &bytes, nullptr, Append, nullptr) ==
                  ARCHIVE_OK;
  for (const auto& [path, file] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, path.c_str());
    archive_entry_set_mode(entry, AE_IFREG | (file.executable ? 0755 : 0644));
    archive_entry_set_size(entry, std::ssize(file.content));
    archive_entry_set_mtime(entry, kFileTime, 0);
    good = good && archive_write_header(writer, entry) >= ARCHIVE_WARN &&
           archive_write_data(writer, file.content.data(),
                              file.content.size()) == std::ssize(file.content);
    archive_entry_free(entry);
  }
  if (good && archive_write_close(writer) == ARCHIVE_OK) return bytes;
  return absl::InternalError("cannot pack the files: " + ErrorText(writer));
}

// Left to itself libarchive unwraps layer upon layer, which can take for ever.
int FindCompression(absl::string_view bytes) {
  constexpr std::pair<absl::string_view, int> kMagic[] = {
      {"\x1f\x8b", ARCHIVE_FILTER_GZIP},
      {"BZh", ARCHIVE_FILTER_BZIP2},
      {"\3757zXZ", ARCHIVE_FILTER_XZ},
      {"\x28\xb5\x2f\xfd", ARCHIVE_FILTER_ZSTD}};
  for (const auto& [magic, filter] : kMagic) {
    if (absl::StartsWith(bytes, magic)) return filter;
  }
  return ARCHIVE_FILTER_NONE;
}

// The path of an entry that is a plain file or a folder.
absl::StatusOr<std::string> CheckEntry(archive* reader, archive_entry* entry) {
  const char* written = archive_entry_pathname(entry);
  if (written == nullptr) return Invalid("a file's name is not UTF-8");
  std::string name = written;
  if (archive_format(reader) == ARCHIVE_FORMAT_ZIP) {
    // As some Windows programs write it.
    std::ranges::replace(name, '\\', '/');
    if (name.find(":/") == 1) {
      return Invalid("the path ", Quoted(name), " is absolute");
    }
  }
  ARENA_ASSIGN_OR_RETURN(std::string path, CleanPath(name));
  const auto type = archive_entry_filetype(entry);
  const bool link =
      type == AE_IFLNK || archive_entry_hardlink(entry) != nullptr;
  if (link || (type != AE_IFREG && type != AE_IFDIR)) {
    return Invalid(Printable(path), " is ",
                   link ? "a link" : "a device or pipe",
                   "; only plain files are taken");
  }
  if (archive_entry_is_encrypted(entry) != 0) {
    return Invalid("the archive has a password; pack it without one");
  }
  if (path.empty() && type == AE_IFREG) return Invalid("a file has no name");
  return path;
}

// `total` counts the bytes as they come, since a header may lie.
absl::StatusOr<std::string> ReadContent(archive* reader,
                                        const FileLimits& limits,
                                        size_t& total) {
  std::string content;
  std::array<char, 1 << 16> chunk;
  while (const la_ssize_t count =
             archive_read_data(reader, chunk.data(), chunk.size())) {
    if (count < 0) return Damaged(reader);
    total += count;
    ARENA_RETURN_IF_ERROR(limits.Check(total, 0));
    content.append(chunk.data(), count);
  }
  return content;
}

absl::Status CheckNoFileIsAFolder(const Files& files) {
  for (const auto& [path, file] : files) {
    const auto next = files.lower_bound(path + "/");
    if (next != files.end() && next->first.starts_with(path + "/")) {
      return Invalid(Printable(path), " is both a file and a folder");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> PackFiles(const Files& files) {
  return Write(files, ARCHIVE_FORMAT_TAR_GNUTAR, ARCHIVE_FILTER_GZIP,
               "gzip:!timestamp,gzip:compression-level=1");
}

absl::StatusOr<std::string> ZipFiles(const Files& files) {
  return Write(files, ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE,
               "zip:compression=deflate");
}

absl::StatusOr<Files> UnpackFiles(absl::string_view bytes,
                                  const FileLimits& limits) {
  const auto locale = UseUtf8();
  const Archive owner(archive_read_new(), archive_free);
  archive* reader = owner.get();
  archive_read_support_format_tar(reader);
  archive_read_support_format_zip_seekable(reader);
  if (archive_read_append_filter(reader, FindCompression(bytes)) !=
          ARCHIVE_OK ||
      archive_read_open_memory(reader, bytes.data(), bytes.size()) !=
          ARCHIVE_OK) {
    return Damaged(reader);
  }
  Files files;
  size_t total = 0;
  for (size_t count = 1;; ++count) {
    archive_entry* entry = nullptr;
    const int result = archive_read_next_header(reader, &entry);
    if (result == ARCHIVE_EOF) break;
    if (result != ARCHIVE_OK && result != ARCHIVE_WARN) return Damaged(reader);
    ARENA_RETURN_IF_ERROR(limits.Check(archive_entry_size(entry), count));
    // Headers unpack too, and each may be a megabyte long.
    if (std::cmp_greater(archive_filter_bytes(reader, 0),
                         bytes.size() + total + count * kEntryOverhead)) {
      return Invalid("the archive's headers are too large");
    }
    ARENA_ASSIGN_OR_RETURN(const std::string path, CheckEntry(reader, entry));
    if (archive_entry_filetype(entry) == AE_IFDIR) continue;
    File file = {.executable = (archive_entry_perm(entry) & 0100) != 0};
    ARENA_ASSIGN_OR_RETURN(file.content, ReadContent(reader, limits, total));
    if (!files.try_emplace(path, std::move(file)).second) {
      return Invalid(Printable(path), " is in the archive twice");
    }
  }
  ARENA_RETURN_IF_ERROR(CheckNoFileIsAFolder(files));
  return files;
}

}  // namespace botarena
