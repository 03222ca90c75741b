#include "import/baseline.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "import/declaration.hpp"

namespace decant {

namespace {

constexpr std::string_view kExports = "export";
constexpr size_t kMostExportedValues = 8;

}  // namespace

Result<Baseline> Baseline::read(Connection& connection, const Entity& entity,
                                const std::string& id) {
  Baseline baseline(entity, id);
  for (const Array& row : TRY(connection.query(
           "SELECT seen FROM baselines WHERE entity = $1 AND id = $2", {entity.name, id}))) {
    baseline.seen_ = TRY(parse_json(row[0].text())).record();
  }
  return baseline;
}

// FNV-1a, which is the same on every machine.
Value Baseline::digest(const Field& field, const Value& value) const {
  const Value cell = to_column(field.type, value);
  uint32_t hash = 2166136261U;
  for (const char byte : id_ + (cell.is<std::string>() ? "\"" + cell.text() : to_json(cell))) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619U;
  }
  return hash;
}

bool Baseline::never_given(const std::string& field) const {
  bool imported = false;
  for (const auto& [source, digests] : seen_) {
    if (source != kExports && digests.record().contains(field)) {
      return false;
    }
    imported = imported || source != kExports;
  }
  return imported;
}

Baseline::Cause Baseline::cause(const std::string& source, const Field& field, const Value& given,
                                const Value& stored) const {
  const Value file = digest(field, given);
  const Value live = digest(field, stored);
  const Value& last = seen_[source][field.name];
  // Only a file of the entity's own fields can be an export, and it may be any of them.
  const Array exported = source == kOwnRows ? seen_[kExports][field.name].array() : Array();
  if (last == live) {
    return has(exported, file) ? Cause::file_reverted : Cause::file_changed;
  }
  if (last == file || has(exported, file)) {
    return Cause::row_edited;
  }
  if (!exported.empty()) {
    return exported.back() == live ? Cause::file_changed : Cause::both_changed;
  }
  // The first file of its source may replace what another import wrote.
  Cause cause = Cause::unknown;
  for (const auto& [other, digests] : seen_) {
    if (other != kExports && !digests[field.name].is_null()) {
      if (last.is_null() && digests[field.name] == live) {
        return Cause::file_changed;
      }
      cause = Cause::both_changed;
    }
  }
  return cause;
}

bool Baseline::replace(std::string_view source, Record digests) {
  const bool is_new = digests != seen_[source].record();
  seen_.set(source, std::move(digests));
  return is_new;
}

bool Baseline::add_import(const std::string& source, const Record& values) {
  Record digests = seen_[source].record();
  for (const Field& field : entity_->fields) {
    if (const Value* value = values.find(field.name)) {
      digests.set(field.name, digest(field, *value));
    }
  }
  return replace(source, std::move(digests));
}

bool Baseline::add_export(const Record& values) {
  Record digests = seen_[kExports].record();
  for (const Field& field : entity_->fields) {
    if (const Value* value = values.find(field.name)) {
      const Value latest = digest(field, *value);
      Array all = digests[field.name].array();
      std::erase(all, latest);
      all.push_back(latest);
      if (all.size() > kMostExportedValues) {
        all.erase(all.begin());
      }
      digests.set(field.name, std::move(all));
    }
  }
  return replace(kExports, std::move(digests));
}

Array Baseline::cells() const {
  return {entity_->name, id_, to_json(seen_)};
}

Result<> save_baselines(Transaction& transaction, std::string_view rows, const Array& parameters) {
  TRY(transaction.execute(fmt::format("INSERT INTO baselines (entity, id, seen) {} ON CONFLICT "
                                      "(entity, id) DO UPDATE SET seen = excluded.seen",
                                      rows),
                          parameters));
  return {};
}

}  // namespace decant
