// Changing an entity's rows, as far as one viewer can see them.
#pragma once

#include "rows/change_record.hpp"
#include "rows/edit.hpp"
#include "rows/rows.hpp"

namespace decant {

/// Every value is made to fit its field, and each change is announced. A value that does not fit
/// is the error `invalid` or `missing`, and one that must be unique and is not, `conflict`.
class RowWriter {
 public:
  /// Each change is added to `edits`, if that is given.
  RowWriter(Transaction& transaction, const Spec& spec, const Entity& entity, Viewer viewer,
            std::vector<Edit>* edits = nullptr, Signature signature = {});

  /// Gives the id, which is made up unless `values` has one. An owned row is the viewer's.
  Result<std::string> insert(const Record& values);
  /// Updates the row that has this `id`, or these values of a `unique` key, and adds to its `merge`
  /// fields. If there is none, inserts one.
  Result<std::string> upsert(const Record& values);
  /// Each gives the ids of the rows that it changed. Null clears a field. Removing follows each
  /// reference's `onDelete`: see deletion.hpp.
  Result<Strings> update(const Record& where, const Record& values);
  Result<Strings> remove(const Record& where);

  /// Faults a reference among the values to a row that is not there, or is another visitor's.
  Result<> check_references(const Record& values);

 private:
  Result<Record> as_columns(const Record& values, bool whole) const;
  Result<Record> with_defaults(Record values);
  Result<> check_states(const std::string& id, const Record& values);
  Result<std::optional<Record>> whole_row(const std::string& id);
  Result<Strings> ids_where(const Record& where);
  Result<> note_edit(Edit::Kind kind, const std::string& id, const Record& values);
  Result<> change(const std::string& sql, const Array& parameters, const std::string& id);

  Transaction& transaction_;
  const Spec& spec_;
  const Entity& entity_;
  Viewer viewer_;
  std::vector<Edit>* edits_;
  Signature signature_;
};

/// The error `refused`, in words for a visitor, unless the row's state may become that.
Result<> check_state_change(const Locale& locale, const Field& field, const Record& row,
                            const Value& to);

}  // namespace decant
