// What a row's fields held when it was last imported and exported: the base of a three-way merge.
#pragma once

#include "db/store.hpp"

namespace decant {

/// It holds short digests, not values, so that nothing which is erased from a row stays here.
class Baseline {
 public:
  /// Why a file's value differs from the stored one.
  enum class Cause {
    file_changed,   ///< And nothing else did.
    row_edited,     ///< The file has what it had before.
    both_changed,   ///< Each in its own way.
    file_reverted,  ///< An earlier export's value, where the last import's stands.
    unknown         ///< No import or export of the field is on record.
  };

  static Result<Baseline> read(Connection& connection, const Entity& entity, const std::string& id);

  bool empty() const { return seen_.empty(); }
  /// Whether the row was imported, and yet no file has had this field.
  bool never_given(const std::string& field) const;
  Cause cause(const std::string& source, const Field& field, const Value& given,
              const Value& stored) const;

  /// Each says whether anything is new.
  bool add_import(const std::string& source, const Record& values);
  bool add_export(const Record& values);

  /// The cells of its row in the table `baselines`.
  Array cells() const;

 private:
  Baseline(const Entity& entity, std::string id) : entity_(&entity), id_(std::move(id)) {}

  Value digest(const Field& field, const Value& value) const;
  bool replace(std::string_view source, Record digests);

  const Entity* entity_;
  std::string id_;
  Record seen_;  ///< By source and field. Exports have an array for each field, the latest last.
};

/// `rows` is a query, or VALUES, that gives the cells of baselines.
Result<> save_baselines(Transaction& transaction, std::string_view rows, const Array& parameters);

}  // namespace decant
