// A flat application on its way to the nested format, and the steps that take it there.
#pragma once

#include <map>
#include <set>

#include "spec/spec.hpp"
#include "tools/fishtea/migrate.hpp"

namespace decant {

struct Touched {
  std::set<std::string> read;
  std::set<std::string> written;
};

struct Flat {
  Path folder;
  Value old;  ///< The flat spec, without the notes in its sections.
  /// The new spec so far. Until the last step, every shape stands at its top.
  Record spec;
  std::map<std::string, std::string> call_names;  ///< Each old call's new name.
  std::map<std::string, Touched> touched;         ///< By the call's new name.
  std::set<std::string> rules_used;
  Migration migration;

  void leave(std::string where, std::string what);
  /// Adds a file to the edits, and keeps a copy of the one that it replaces.
  Result<> put(const std::string& path, std::string text);
  /// A section of the new spec, created if need be.
  Record& section(std::string_view name);
};

/// types.cpp. In a flat type an entity's name stands for its whole row.
bool is_list_type(const Value& type);
/// "product" for "product[]?". Empty for a record.
std::string base_of(const Value& type);
/// The members of a record or an entity, or of a list of them.
Record members_of(const Flat& flat, const Value& type);
Value type_at(const Flat& flat, const Value& type, const Strings& path);
/// The entity that a name such as `productId` points to, if one.
std::string entity_named_by(const Flat& flat, std::string_view name);
/// The type in Decant's terms, where `id` becomes `entity` unless that is empty.
Value carry_type(const Flat& flat, const Value& type, const std::string& entity = {});
/// The same type, made optional where the language allows.
Value optional_type(const Value& type);

/// entities.cpp
void carry_entities(Flat& flat);
/// Loosens the fields that the seeds do not fit, and takes out of the seeds what no field holds.
Result<> carry_seeds(Flat& flat, const Spec& spec);

/// calls.cpp
Result<> carry_calls(Flat& flat);
/// Declares a call that is still to be written, in place of any of that name.
void leave_todo(Flat& flat, const std::string& name, const std::string& why);

/// sql.cpp
struct CarriedSql {
  std::string text;
  bool writes = false;
  bool keeps_to_visitor = false;
};
Touched tables_in(const Flat& flat, std::string_view code);
CarriedSql carry_sql(const Flat& flat, std::string_view source, const Value& call);

/// personas.cpp
void carry_personas(Flat& flat);

/// shapes.cpp
void carry_shapes(Flat& flat);
std::string shape_name_for(const Flat& flat, const std::string& old_name);
/// Replaces the plan with one call that is still to be written.
void plan_as_todo(Flat& flat, const std::string& name, Record& shape, const std::string& why);

/// wording.cpp
struct FlatMeaning {
  std::string path;  ///< In the new spec. Empty when `literal` takes its place.
  Value literal;
  Value type;
};
using FindMeaning = std::function<FlatMeaning(const Strings& path)>;
/// The expression with each `$path` as `find` has it.
Value reword(const Value& expression, const FindMeaning& find);
/// "{item.name}" becomes "$item.name".
std::string slots_as_references(std::string_view label);

/// sections.cpp
void carry_business(Flat& flat);
/// The envelope, and a leftover for each thing in the sections that Decant lacks.
void carry_the_rest(Flat& flat, const Spec& spec);
Result<> carry_cases(Flat& flat, const Spec& spec);

/// settle.cpp. Loads the spec so far, and gives up whatever the loader refuses as a leftover.
Result<std::shared_ptr<const Spec>> settle(Flat& flat);

/// areas.cpp
Result<Record> propose_areas(const Spec& spec, const EmbedTexts& embed);

/// nesting.cpp. `spec` is the loaded form of the spec so far.
Result<> check_areas(const Value& areas, const Spec& spec);
void nest(Flat& flat, const Spec& spec);

}  // namespace decant
