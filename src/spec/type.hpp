// The types of fields and arguments, and making values fit them.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/locale.hpp"
#include "base/result.hpp"
#include "base/value.hpp"

namespace decant {

struct Field;

struct Type {
  enum class Kind {
    id,
    string,
    text,
    integer,
    number,
    money,
    boolean,
    email,
    url,
    date,
    daterange,
    time,
    timestamp,
    json,
    file,
    choice,
    reference,
    record
  };
  /// A default that is worked out each time: `=today`, `=now`, `=me`, `=next`, or a `template`.
  enum class Fresh { none, today, now, visitor, next, worded };

  Kind kind = Kind::string;
  bool list = false;
  bool optional = false;
  Value fallback;  ///< The `=default`, already of this type. Null when there is none.
  Value min;       ///< Bounds a number, or the length of a string.
  Value max;
  std::string pattern;        ///< A regular expression that a whole string must match.
  Strings values;             ///< Of a choice.
  std::string entity;         ///< Of a reference.
  std::vector<Field> fields;  ///< Of a record.
  Fresh fresh = Fresh::none;
  std::string wording;     ///< The `template`, over the row's other fields.
  Strings accept;          ///< Of a file: "image", or endings such as ".pdf". Empty: any.
  int64_t most_bytes = 0;  ///< Of a file.

  bool required() const { return !optional && fallback.is_null() && fresh == Fresh::none; }
  bool is_numeric() const {
    return !list && (kind == Kind::integer || kind == Kind::number || kind == Kind::money);
  }
  /// The store gives it, and no form asks.
  bool is_generated() const { return fresh >= Fresh::next; }
};

/// In the order of `Type::Kind`.
inline constexpr std::array<std::string_view, 18> kTypeNames{
    "id",   "string",    "text", "int",       "number", "money", "boolean", "email",     "url",
    "date", "daterange", "time", "timestamp", "json",   "file",  "enum",    "reference", "record"};

/// A value that the store works out from a row's children: `"from": "min(variant.price)"`.
struct Derivation {
  enum class Kind { none, min, max, sum, count, list };

  Kind kind = Kind::none;
  std::string child;  ///< An entity with one reference to this one.
  std::string field;
  /// With min or max: the child's field that is compared, if it is not `field` itself.
  std::string by;
};

/// What deleting a row does to a row that refers to it.
enum class OnDelete { refuse, cascade, clear };

struct Field {
  std::string name;
  Type type;
  std::string label;         ///< Its name as words, unless declared.
  std::string asks;          ///< A form's question for it. If empty, the label is asked.
  std::string doc;           ///< Told to a model that calls its shape as a tool.
  std::string example;       ///< Shown in a form and in errors. One that suits the type by default.
  std::string autocomplete;  ///< HTML's token, such as "postal-code".
  Record synonyms;           ///< For a choice or a facet: each value's other words, as an array.
  Strings aliases;           ///< Other words for the field itself: "zip" for postcode.
  /// For an argument: the facet that it filters by, as "product.material" or "variant.color".
  /// Such an argument is a value, an array of values, or `{"not": either}`.
  std::string facet;
  /// For an argument: the entity whose `search` gets this text.
  std::string searches;
  bool hidden = false;    ///< An argument that a form carries but does not ask for.
  bool remember = false;  ///< Prefilled with what the visitor last confirmed under this name.
  bool markdown = false;  ///< Its text is shown, and quoted, as Markdown.
  Derivation from;
  std::string
      unless;       ///< A path among the other arguments. While it holds, this one is not needed.
  std::string was;  ///< The name under which an older spec stored it.
  OnDelete on_delete = OnDelete::refuse;
  Record changes;       ///< Of a state: for each value, those that it may become. Empty: any.
  Record value_labels;  ///< Of a choice: the values that do not read well as words.

  Record value_words;  ///< Of a choice, in a translated spec: each value in that language.

  bool may_change(const Value& was, const Value& to) const;
  /// One of a choice's values, as a form or a table shows it.
  std::string label_of(const std::string& value) const;
};

inline constexpr int64_t kMegabyte = 1 << 20;
/// A file argument that holds this member is an upload that was turned down, for that reason.
inline constexpr std::string_view kRefusedUpload = "refused";

/// As a spec spells the kind: "int", "enum", or the entity's name for a reference.
std::string type_name(const Type& type);

/// With a space for each line break, of any script. Only the type `text` keeps its breaks.
std::string one_line(std::string text);

/// Makes JSON, or the string from a form, a value of the field's type, within its bounds. Null and
/// a blank string become the default, or null if the field is optional. Otherwise the error,
/// `missing` or `invalid`, names the field and shows an example, in words fit for a visitor.
/// A reference is only checked to be an id: whether the row exists is for the store to say.
Result<Value> coerce(const Field& field, const Value& given, const Locale& locale);

/// Each field's value, leaving out nulls and whatever no field names.
Result<Record> coerce_all(const std::vector<Field>& fields, const Record& given,
                          const Locale& locale);

}  // namespace decant
