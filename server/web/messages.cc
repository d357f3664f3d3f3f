#include "server/web/messages.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "sdk/base/proto_json.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/web/fields.h"

namespace botarena::server {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// Beyond this a double skips whole numbers.
constexpr double kLargestExactNumber = (int64_t{1} << 53) - 1;

absl::Status Parse(absl::string_view text, Message& message) {
  const absl::Status status =
      ParseJsonObject(text, UnknownFields::kRefuse, message);
  if (status.ok()) return absl::OkStatus();
  // Further lines quote the input.
  const std::string cause(status.message());
  return Invalid(Printable(cause.substr(0, cause.find('\n'))));
}

absl::Status SetEnum(const FieldDescriptor& field, const std::string& text,
                     Message& message) {
  const auto& type = *field.enum_type();
  const std::string prefix = absl::StrCat(type.name(), "_");
  std::vector<std::string> names;
  for (int i = 1; i < type.value_count(); ++i) {
    const std::string name = absl::AsciiStrToLower(type.value(i)->name());
    names.push_back(absl::StartsWithIgnoreCase(name, prefix)
                        ? name.substr(prefix.size())
                        : name);
    if (absl::EqualsIgnoreCase(text, name) ||
        absl::EqualsIgnoreCase(text, names.back())) {
      message.GetReflection()->SetEnum(&message, &field, type.value(i));
      return absl::OkStatus();
    }
  }
  return UnknownName(field.name(), text, names);
}

absl::Status SetField(const FieldDescriptor& field, const std::string& text,
                      Message& message) {
  const auto& reflection = *message.GetReflection();
  int32_t number = 0;
  bool flag = false;
  switch (field.type()) {
    case FieldDescriptor::TYPE_STRING:
      reflection.SetString(&message, &field, text);
      return absl::OkStatus();
    case FieldDescriptor::TYPE_INT32:
      if (!absl::SimpleAtoi(text, &number)) {
        return Invalid(field.name(), " is a whole number, not ", Quoted(text));
      }
      reflection.SetInt32(&message, &field, number);
      return absl::OkStatus();
    case FieldDescriptor::TYPE_BOOL:
      if (!absl::SimpleAtob(text, &flag)) {
        return Invalid(field.name(), " is true or false, not ", Quoted(text));
      }
      reflection.SetBool(&message, &field, flag);
      return absl::OkStatus();
    case FieldDescriptor::TYPE_ENUM:
      return SetEnum(field, text, message);
    default:
      return Invalid(field.name(), " cannot be given in the address");
  }
}

}  // namespace

absl::StatusOr<google::protobuf::Struct> ReadJsonObject(
    absl::string_view text) {
  google::protobuf::Struct object;
  ARENA_RETURN_IF_ERROR(
      WithContext("the body cannot be read as JSON", Parse(text, object)));
  return object;
}

absl::Status ReadJsonValue(const google::protobuf::Value& value,
                           Message& message) {
  if (!value.has_struct_value()) return Invalid("it must be an object");
  return Parse(ToJsonText(value), message);
}

absl::StatusOr<Fields> FlatFields(const google::protobuf::Struct& object) {
  Fields fields;
  for (const auto& [name, value] : object.fields()) {
    if (value.has_null_value()) continue;
    std::string text = value.string_value();
    const double number = value.number_value();
    if (value.has_number_value() && number == std::trunc(number) &&
        std::abs(number) <= kLargestExactNumber) {
      text = absl::StrCat(static_cast<int64_t>(number));
    } else if (!value.has_string_value() || absl::StrContains(text, '\0')) {
      return Invalid(Quoted(name), " must be text or a small whole number");
    }
    ARENA_RETURN_IF_ERROR(AddField(name, text, fields));
  }
  return fields;
}

absl::Status SetFields(const Fields& fields, Message& message) {
  const auto& type = *message.GetDescriptor();
  for (const auto& [name, text] : fields) {
    const FieldDescriptor* field = type.FindFieldByName(name);
    if (field == nullptr || field->is_repeated()) {
      std::vector<std::string> names;
      for (int i = 0; i < type.field_count(); ++i) {
        names.emplace_back(type.field(i)->name());
      }
      return names.empty() ? Invalid("this address takes no parameters")
                           : UnknownName("parameter", name, names);
    }
    if (!text.empty()) ARENA_RETURN_IF_ERROR(SetField(*field, text, message));
  }
  return absl::OkStatus();
}

}  // namespace botarena::server
