#include "client/admin/sources.h"

#include <sys/stat.h>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "client/admin/sheet.h"
#include "sdk/base/digest.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/base/unicode/labels.h"

namespace botarena::client {
namespace {

constexpr size_t kLongestFolderName = 40;
constexpr size_t kSourceHashDigits = 16;

// A name that needs no quotes in a shell, and that no other in `taken` has.
std::string FolderNameFor(const std::string& label,
                          std::set<std::string>& taken) {
  std::string name;
  for (const char32_t letter :
       DecodeUtf8(label).substr(0, kLongestFolderName)) {
    const bool is_plain =
        letter >= 0xC0 ||
        (letter < 0x80 && absl::ascii_isalnum(static_cast<char>(letter))) ||
        (!name.empty() && (letter == '-' || letter == '@'));
    if (is_plain) {
      name += EncodeUtf8(letter);
    } else if (!name.ends_with('_')) {
      name += '_';
    }
  }
  std::string free = name;
  for (int copy = 2; !taken.insert(FoldLabel(free)).second; ++copy)
    free = absl::StrCat(name, "-", copy);
  return free;
}

// It ignores the files' names and line endings.
std::string HashOfSource(const Files& files) {
  std::multiset<std::string> hashes;
  for (auto [path, file] : files) {
    std::erase(file.content, '\r');
    hashes.insert(Sha256(file.content));
  }
  return Sha256(absl::StrJoin(hashes, "")).substr(0, kSourceHashDigits);
}

struct WrittenSource {
  std::string folder;
  std::string hash;
};

}  // namespace

absl::Status WriteSources(const AdminClient& client, const std::string& ladder,
                          const std::filesystem::path& folder,
                          const std::string& table) {
  ARENA_ASSIGN_OR_RETURN(auto entries, client.ListEntries(ladder));
  std::erase_if(entries, [](const v1::EntryList::Item& it) {
    return !it.has_submission();
  });
  std::error_code error;
  if (exists(folder, error) && !is_empty(folder, error))
    return Invalid(Printable(folder.native()),
                   " is not empty; name a new folder");
  umask(S_IRWXG | S_IRWXO);
  create_directories(folder, error);
  if (error) return Invalid(Printable(folder.native()), ": ", error.message());
  ARENA_ASSIGN_OR_RETURN(
      const auto sheet,
      Sheet::Open(table, {"label", "folder", "bot", "version", "language",
                          "uploaded", "state", "hash", "identical to"}));

  std::set<std::string> taken;
  std::map<std::string, WrittenSource> written;
  std::map<std::string, std::vector<std::string>> labels_by_hash;
  std::vector<std::string> left_out;
  for (const v1::EntryList::Item& entry : entries) {
    if (!entry.counts()) {
      left_out.push_back(
          absl::StrCat(entry.label(), " (", StateOfEntry(entry), ")"));
      continue;
    }
    ShowProgress(ProgressBar(std::ssize(written), std::ssize(entries)));
    ARENA_ASSIGN_OR_RETURN(Files files,
                           client.GetSource(entry.submission().id()));
    for (auto& [path, file] : files) file.executable = false;
    const WrittenSource& source = written[entry.label()] = {
        FolderNameFor(entry.label(), taken), HashOfSource(files)};
    labels_by_hash[source.hash].push_back(entry.label());
    ARENA_RETURN_IF_ERROR(WriteFolder(files, folder / source.folder));
  }
  Print("Wrote the sources of ", Counted(std::ssize(written), "account"),
        " to ", Printable(folder.native()), ", and the table ",
        Printable(table), ".");
  if (!left_out.empty())
    Print("Left out, since no upload counts: ",
          Printable(absl::StrJoin(left_out, "; "), 1000));
  for (const auto& [hash, labels] : labels_by_hash) {
    if (labels.size() > 1)
      Print("Identical: ", Printable(absl::StrJoin(labels, "; "), 1000));
  }
  for (const v1::EntryList::Item& entry : entries) {
    const v1::Submission& upload = entry.submission();
    const WrittenSource& source = written[entry.label()];
    std::vector<std::string> twins = labels_by_hash[source.hash];
    std::erase(twins, entry.label());
    sheet->AddRow({Cell::Text(entry.label()), Cell::Text(source.folder),
                   Cell::Text(upload.bot()), Cell::Text(upload.id()),
                   Cell::Text(upload.language()),
                   Cell::Plain(FormatUtc(upload.created())),
                   Cell::Plain(StateOfEntry(entry)), Cell::Text(source.hash),
                   Cell::Text(absl::StrJoin(twins, " / "))});
  }
  return sheet->Finish();
}

}  // namespace botarena::client
