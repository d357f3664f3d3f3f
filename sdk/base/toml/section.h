// Typed reading of one TOML table, with errors that give the line.
#pragma once

#include <toml++/toml.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace botarena {

// An error gives the line and column.
absl::StatusOr<toml::table> ParseToml(const std::string& text);

// Keys may be in any letter case. A getter returns nothing if its key is absent
// or wrong; the first error is kept for Finish.
class Section {
 public:
  explicit Section(const toml::table& table) : table_(table) {}

  std::optional<std::string> Text(const char* key);
  std::optional<std::vector<std::string>> Texts(const char* key);
  // The index of the value among `choices`.
  std::optional<int> Choice(const char* key,
                            const std::vector<std::string>& choices);
  std::optional<std::vector<int>> Choices(
      const char* key, const std::vector<std::string>& choices);
  std::optional<int64_t> Number(const char* key, int64_t min, int64_t max);
  std::optional<bool> Bool(const char* key);
  // In milliseconds since 1970.
  std::optional<int64_t> Date(const char* key);
  // A whole number, or one with a fraction.
  std::optional<double> Real(const char* key, double min, double max);
  // Text, a number, true or false, as text.
  std::optional<std::string> Scalar(const char* key);
  // A table of those.
  std::map<std::string, std::string> Values(const char* key);
  std::optional<Section> Table(const char* key);
  std::vector<Section> Tables(const char* key);

  // For a table whose keys are the writer's own. In the order of the file.
  std::vector<std::string> Keys() const;
  // For a key that may have several types. Null if it is absent.
  const toml::node* Any(const char* key);

  // The first error so far.
  const absl::Status& error() const { return error_; }
  // The first error, or else one for a key that was never asked for.
  absl::Status Finish() const;
  // Puts the line of `key`, or else of the table, before an error.
  absl::Status At(const char* key, const absl::Status& status) const;

 private:
  const toml::node* Find(const char* key) const;
  // Null, with an error kept, unless the value is of `type`.
  const toml::node* Take(const char* key, toml::node_type type,
                         const char* expected);
  std::optional<int> IndexOf(const char* key, const std::string& value,
                             const std::vector<std::string>& choices);
  void Fail(const char* key, const absl::Status& status);

  const toml::table& table_;
  std::vector<std::string> known_;
  absl::Status error_;
};

}  // namespace botarena
