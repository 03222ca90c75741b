#include "import/plain_rows.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "base/ids.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "spec/fault.hpp"

namespace decant {

namespace {

std::string id_in(const Value& value) {
  return value.is<int64_t>() ? to_json(value) : std::string(trim(value.text()));
}

class PlainRows {
 public:
  PlainRows(const Entity& entity, Staging& staging) : entity_(entity), staging_(staging) {}

  /// A row may refer to one that comes later in the file.
  void expect(const Record& values) { ids_in_file_.insert(id_in(values["id"])); }

  Result<> put(int row, Record values) {
    check_names(row, values);
    for (const Field& field : entity_.fields) {
      if (Value* given = values.find(field.name); given && !field.type.entity.empty()) {
        TRY(resolve(row, field, *given));
      }
    }
    std::string id = id_in(values["id"]);
    const std::optional<Record> there =
        id.empty() ? TRY(match_by_key(row, values)) : TRY(staging_.find_one(entity_, {{"id", id}}));
    // Other rows of the file may refer to this one, and must then find it.
    if (!there && !id.empty() && ids_in_file_.empty() &&
        TRY(staging_.stays_deleted(entity_, row, id))) {
      return {};
    }
    id = there ? (*there)["id"].text() : id.empty() ? random_id("") : id;
    return staging_.put(entity_, row, id, values, there ? &*there : nullptr);
  }

 private:
  void check_names(int row, const Record& values) {
    for (const auto& [name, value] : values) {
      const Field* field = named(entity_.fields, name);
      if (!field && name != "id" && !name.starts_with('_')) {
        staging_.fault(row, fmt::format("{} has no field \"{}\": {}", entity_.name, name,
                                        suggest_among(name, RowFile::headers_of(entity_))));
      } else if (field && !is_stored(*field) && !value.is_null()) {
        staging_.note(0, fmt::format("skipped the columns that are worked out from {0}: to change "
                                     "them, import into {0}",
                                     field->from.child));
      }
    }
  }

  Result<std::optional<Record>> match_by_key(int row, const Record& values) {
    bool keyed = false;
    for (const Strings& key : entity_.owned ? std::vector<Strings>() : entity_.unique) {
      Record where;
      for (const std::string& name : key) {
        const Result<Value> value =
            coerce(*named(entity_.fields, name), values[name], staging_.spec().business.locale);
        if (value && !value->is_null()) {
          where.set(name, *value);
        }
      }
      keyed = keyed || where.size() == key.size();
      if (where.size() == key.size()) {
        if (std::optional<Record> there = TRY(staging_.find_one(entity_, where))) {
          return there;
        }
      }
    }
    if (!keyed) {
      staging_.note(row, "has no id or unique field, so another import would add it again");
    }
    return std::nullopt;
  }

  Result<> resolve(int row, const Field& field, Value& given) {
    if (auto* items = given.get<Array>()) {
      for (Value& item : *items) {
        TRY(resolve(row, field, item));
      }
      return {};
    }
    const Entity& target = *staging_.spec().entity(field.type.entity);
    const std::string words = id_in(given.is<Record>() ? given["id"] : given);
    if (words.empty() || (&target == &entity_ && ids_in_file_.contains(words))) {
      return {};
    }
    const auto [known, is_new] = targets_.try_emplace(target.name + " " + words);
    if (is_new) {
      known->second = TRY(id_of_named(target, words));
    }
    if (known->second.empty()) {
      staging_.fault(row,
                     fmt::format("{}: \"{}\" is not the id or name of one {}; import that first",
                                 field.label, shorten(words, 60), target.name));
    } else {
      given = known->second;
    }
    return {};
  }

  Result<std::string> id_of_named(const Entity& target, const std::string& words) {
    Strings fields{"id"};
    for (const Strings& key : target.unique) {
      fields.push_back(key.size() == 1 ? key[0] : "");
    }
    fields.push_back(target.title);
    std::erase(fields, "");
    for (const std::string& field : fields) {
      if (const auto found = TRY(staging_.find_one(target, {{field, words}}))) {
        return (*found)["id"].text();
      }
    }
    return "";
  }

  const Entity& entity_;
  Staging& staging_;
  std::unordered_set<std::string> ids_in_file_;
  std::unordered_map<std::string, std::string> targets_;
};

}  // namespace

Result<> put_plain_rows(const RowFile& rows, const Entity& entity, Staging& staging) {
  PlainRows plain(entity, staging);
  const bool refers_to_itself = std::ranges::any_of(
      entity.fields, [&](const Field& field) { return field.type.entity == entity.name; });
  for (size_t row = 0; refers_to_itself && row < rows.size(); ++row) {
    if (const Result<Record> values = rows.values(row)) {
      plain.expect(*values);
    }
  }
  for (size_t row = 0; row < rows.size(); ++row) {
    if (Result<Record> values = rows.values(row)) {
      TRY(plain.put(rows.number(row), *std::move(values)));
    } else {
      staging.fault(rows.number(row), values.error().message);
    }
    staging.options().progress("reading rows", row + 1, rows.size());
  }
  return {};
}

}  // namespace decant
