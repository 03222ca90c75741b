#include "turn/file_access.hpp"

#include "base/file_address.hpp"
#include "base/text.hpp"
#include "present/disclosure.hpp"
#include "spec/builtin.hpp"

namespace decant {
namespace {

/// Whether a read could put that field of a row, which is not the visitor's own, before them.
bool can_show(const Spec& spec, const Shape& shape, const Entity& entity, const Field& field) {
  if (shape.managed) {
    return shape.managed->entity == entity.name && has(shape.managed->shown, field.name);
  }
  const bool is_named = is_declared_public(entity, field.name) ||
                        shape.columns.contains(field.name) ||
                        std::ranges::any_of(shape.show, [&](const Record::Entry& role) {
                          return has(role.second.texts(), field.name);
                        });
  return has(shape.reads, entity.name) && std::ranges::any_of(shape.plan, [&](const Step& step) {
           const auto call = entity_call(spec, step.call);
           const bool gives_rows =
               call && call->entity == &entity && call->operation <= EntityCall::Operation::search;
           return gives_rows ? shape.for_staff || is_named || !entity.show.contains("facts")
                             : spec.call(step.call) && (shape.for_staff || is_named);
         });
}

/// The visitor as the furthest-reaching such read sees rows. Nothing if they can have no row.
std::optional<Viewer> reader_of(const Spec& spec, const Identity& identity, const Entity& entity,
                                const Field& field) {
  Viewer viewer = identity.viewer();
  bool reads = entity.owned;
  for (const Shape& shape : spec.shapes) {
    if (shape.effect == Effect::read && identity.may_use(shape) &&
        can_show(spec, shape, entity, field)) {
      // An open shape reaches across to count or to compare, unless it lists those very rows.
      const auto lists_all = [&](const Step& step) {
        return step.reach.across && step.id == shape.last_step &&
               step.call.starts_with(entity.name + ".");
      };
      const Reach reach = shape.for_staff ? reach_of_steps(spec, shape)
                                          : Reach{std::ranges::any_of(shape.plan, lists_all)};
      viewer.reach = {viewer.reach.across || reach.across, viewer.reach.hidden || reach.hidden};
      reads = true;
    }
  }
  return reads ? std::optional(viewer) : std::nullopt;
}

/// With `anywhere`, in any row, which costs a scan. Otherwise in the one that was last given it.
Result<bool> can_read_holder(Connection& connection, const Spec& spec, const Identity& identity,
                             const StoredFile& file, bool anywhere) {
  for (const Entity& entity : spec.entities) {
    for (const Field& field : entity.fields) {
      const bool may_hold =
          field.type.kind == Type::Kind::file && (anywhere || entity.name == file.entity);
      const auto viewer = may_hold ? reader_of(spec, identity, entity, field) : std::nullopt;
      Record where{{field.name, file_address(file.id, file.name)}};
      where.merge(anywhere ? Record() : Record{{"id", file.row}});
      if (viewer && TRY(Rows(connection, spec, entity, *viewer).count(where)) > 0) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

Result<FileAccess> access_to(Connection& connection, const Spec& spec, const Identity& identity,
                             const StoredFile& file) {
  if (file.entity.empty()) {
    return file.visitor == identity.visitor.id ? FileAccess::visitor : FileAccess::none;
  }
  if (file.entity == kSiteLook) {
    return FileAccess::everyone;
  }
  const Identity stranger{.persona = spec.newcomer()};
  for (const bool anywhere : {false, true}) {
    if (TRY(can_read_holder(connection, spec, stranger, file, anywhere))) {
      return FileAccess::everyone;
    }
    if (TRY(can_read_holder(connection, spec, identity, file, anywhere))) {
      return FileAccess::visitor;
    }
  }
  return FileAccess::none;
}

}  // namespace decant
