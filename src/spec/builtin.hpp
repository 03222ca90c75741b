// The calls that need no declaration.
#pragma once

#include <optional>
#include <string_view>

#include "spec/spec.hpp"

namespace decant {

/// `<entity>.<operation>`
struct EntityCall {
  enum class Operation {
    get,
    list,
    search,
    count,
    sum,
    answer,
    next,
    insert,
    upsert,
    update,
    remove
  };

  const Entity* entity = nullptr;
  Operation operation = Operation::get;

  bool writes() const { return operation >= Operation::insert; }
};

/// In the order of `EntityCall::Operation`.
inline const Strings kOperationNames{"get",  "list",   "search", "count",  "sum",   "answer",
                                     "next", "insert", "upsert", "update", "delete"};

/// The members of a reading call's `with` that are not filters. To filter by a field of one of
/// these names, put it under `where`.
inline const Strings kQueryOptions{"where", "order", "limit", "page", "text", "field"};

/// The calls that are on no entity: those that need no confirmation, and those that write.
inline const Strings kServiceReads{"identity.signIn", "identity.signOut",   "trail.questions",
                                   "trail.unmet",     "trail.conversation", "jobs.troubled",
                                   "mail.failed",     "trail.figures",      "trail.visitors",
                                   "trail.lessons",   "log.changes",        "site.pages",
                                   "site.look",       "site.texts",         "site.checkText"};
inline const Strings kServiceWrites{"trail.erase",  "trail.notify",    "mail.send",
                                    "mail.resend",  "identity.disown", "trail.teach",
                                    "trail.unteach"};

/// What every step can refer to, beside the arguments and the other steps.
inline const Strings kAmbientNames{"visitor", "now", "today", "settings", "business"};

std::optional<EntityCall> entity_call(const Spec& spec, std::string_view name);

/// The argument of a managed list that holds the lower, or the upper, bound on a field.
std::string bound_argument(const Field& field, bool upper);

/// The fields in which a managed list looks for the words of a search.
Strings searched_fields(const Entity& entity, const Shape& list);

/// Whether some shape signs a newcomer in.
bool can_sign_in(const Spec& spec);

/// "disownOrder": the shape that takes a row of the entity out of the account that claims it.
std::string disowning_name(std::string_view entity);

/// How far the steps that are given a named row declare that they reach, so that staff can name
/// any row that their plan may see.
Reach reach_of_references(const Spec& spec, const Shape& shape);

/// The furthest that any of its steps reaches.
Reach reach_of_steps(const Spec& spec, const Shape& shape);

/// A field of the entity, or of a child as "child.field". `id` is a field too.
const Field* field_at(const Spec& spec, const Entity& entity, std::string_view path);

}  // namespace decant
