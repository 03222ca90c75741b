// `"handover"`, which adds the entities and shapes of builtin/handover.json, and the shape that
// reaches a person in an application that has its own.
#include <algorithm>

#include "base/text.hpp"
#include "language/sentence.hpp"
#include "language/words_literal.hpp"
#include "spec/builtin.hpp"
#include "spec/reading/reading.hpp"

namespace decant {

namespace {

constexpr std::string_view kAskPerson = "askPerson";

/// The persona of someone who is signed in and has done nothing.
const std::string& persona_signed_in(const Spec& spec, bool staff) {
  const VisitorFacts facts{
      .identity = {{"email", "someone@example.com"},
                   {"staff", staff},
                   {"role", staff ? Value(kOwnerRole) : Value()},
                   {"cookie", true}},
      .trail_has = [](std::string_view, std::optional<Millis>) { return false; },
      .owns = [](std::string_view) { return false; }};
  const auto holds = [&](const Persona& persona) { return persona.when.holds(facts); };
  return std::ranges::find_if(spec.personas, holds)->name;
}

/// The persona that only staff have, or else one that is named so. Empty if there is neither.
std::string staff_persona(const Spec& spec) {
  const std::string& theirs = persona_signed_in(spec, true);
  if (theirs != persona_signed_in(spec, false)) {
    return theirs;
  }
  return named(spec.personas, "staff") && theirs != "staff" && spec.newcomer() != "staff" ? "staff"
                                                                                          : "";
}

bool reaches_person(const Shape& shape) {
  const Sentence wording(name_as_words(shape.name) + ", " + shape.asks);
  for (size_t at = 0; at < wording.size(); ++at) {
    if (wording.phrase_at(at, "questions.person"_words) > 0) {
      return shape.effect == Effect::write || shape.plan.empty();
    }
  }
  return false;
}

}  // namespace

void open_handover(const Node& key, Loading& loading) {
  if (!key.is_text() && !key.flag()) {
    return;
  }
  loading.hands_over = true;
  loading.builtins.push_back(read_builtin("handover.json", {}, loading));
  add_builtin_mail("handover_asked", loading.spec);
  add_builtin_mail("handover_replied", loading.spec);
}

void add_staff_persona(Loading& loading) {
  std::vector<Persona>& personas = loading.spec.personas;
  if (loading.hands_over && staff_persona(loading.spec).empty()) {
    personas.insert(personas.begin(), {named(personas, "staff") ? "inbox-staff" : "staff",
                                       *Predicate::parse("identity.staff")});
  }
}

void read_handover_shapes(Loading& loading) {
  if (!loading.hands_over) {
    return;
  }
  read_shapes(read_builtin("handover.json", {{"staff", Strings{staff_persona(loading.spec)}}},
                           loading)["shapes"],
              loading);
  if (Entity* pages = named(loading.spec.entities, "handoverPage")) {
    pages->holds_pages = true;
  }
}

void choose_person(const Node& key, Loading& loading) {
  Spec& spec = loading.spec;
  if (!loading.hands_over) {
    for (const Shape& shape : spec.shapes) {
      const auto is_row = [](const Field& field) {
        return field.type.required() && !field.type.entity.empty();
      };
      if (!shape.managed && !shape.for_owner && shape.allows(spec.newcomer()) &&
          reaches_person(shape) && std::ranges::none_of(shape.input, is_row) &&
          (spec.person.empty() || shape.effect > spec.shape(spec.person)->effect)) {
        spec.person = shape.name;
      }
    }
    return;
  }
  spec.person = kAskPerson;
  Shape* asking = named(spec.shapes, kAskPerson);
  if (asking && key.is_text() && key.names_one_of(names_of(spec.shapes), "shape")) {
    asking->classify = key.text() == kAskPerson;
    named(spec.shapes, key.text())->next.push_back({.shape = spec.person, .args = Record()});
  }
}

}  // namespace decant
