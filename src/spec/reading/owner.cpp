// Roles, and the owner's page of builtin/owner.json, which `roles` or any `manage` brings.
#include <fmt/core.h>

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "language/messages.hpp"
#include "spec/reading/reading.hpp"

namespace decant {
namespace {

/// Takes out all that names what only an application with languages has.
void leave_out_translating(JsonText& tree) {
  std::erase_if(tree.children, [](const JsonText& child) {
    const std::string name = child.is_text() ? child.value().text() : child.name;
    return name == kSiteTranslation || name == "siteTranslations" || name == "translateText";
  });
  std::ranges::for_each(tree.children, leave_out_translating);
}

/// With no `values`, its entities can be read but not its shapes.
Node read_owner_file(const Record& values, Loading& loading) {
  const std::vector<Language>& languages = loading.spec.languages;
  Strings codes;
  std::ranges::transform(languages, std::back_inserter(codes), &Language::code);
  Record all{{"roles", loading.spec.roles}, {"languages", codes}};
  all.merge(values);
  const Node root = read_builtin("owner.json", all, loading);
  return languages.empty() ? root.rewritten(leave_out_translating) : root;
}

}  // namespace

void read_roles(const Node& key, Loading& loading) {
  if (!key && !loading.manages) {
    return;
  }
  Strings& roles = loading.spec.roles = {std::string(kOwnerRole)};
  for (const Node& role : key.items()) {
    if (const Result<bool> plain = matches_pattern(role.text(), "[A-Za-z][A-Za-z0-9_ -]{0,47}");
        !plain || !*plain) {
      role.fault("bad_name", fmt::format("\"{}\" cannot name a role", role.text()),
                 "use up to 48 letters, digits, spaces, _ and -");
    } else if (!has(roles, role.text())) {
      roles.push_back(role.text());
    }
  }
  if (!key) {
    roles.emplace_back("staff");
  }
  loading.builtins.push_back(read_owner_file({}, loading));
  add_builtin_mail("colleague_invited", loading.spec);
}

void read_owner_shapes(Loading& loading) {
  const Spec& spec = loading.spec;
  if (spec.roles.empty()) {
    return;
  }
  Strings owners = personas_of_role(spec, kOwnerRole);
  for (const Persona& persona : spec.personas) {
    // One that goes by an email may be the owner's too.
    if (!persona.when.asks_about_role() && !has(loading.open_personas, persona.name) &&
        !has(owners, persona.name)) {
      owners.push_back(persona.name);
    }
  }
  const Node root = read_owner_file({{"owners", owners}}, loading);
  const bool is_taken = spec.shape("owner") != nullptr;
  read_shapes(root["shapes"].rewritten([&](JsonText& shapes) {
    shapes.children[0].name = is_taken ? "owner-page" : "owner";
  }),
              loading);
}

void finish_owner_shapes(Spec& spec) {
  for (const char* name : {"siteTranslations", "translateText"}) {
    Shape* shape = named(spec.shapes, name);
    for (const Language& language :
         shape && shape->for_owner ? spec.languages : std::vector<Language>()) {
      named(shape->input, "language")
          ->value_labels.set(language.code, language.locale.language_name());
    }
  }
  Shape* teaching = named(spec.shapes, "teachSentence");
  if (!teaching || !teaching->for_owner) {
    return;
  }
  Field& meaning = *named(teaching->input, "meaning");
  meaning.value_labels.set("unsupported", message(Locale(), "owner.unsupported"));
  for (const Shape& shape : spec.shapes) {
    const bool is_sayable =
        shape.managed ? shape.managed->verb <= Managed::Verb::remove && shape.suggest.always()
                      : shape.classify;
    if (is_sayable) {
      meaning.type.values.push_back(shape.name);
      meaning.value_labels.set(shape.name, shape.asks);
    }
  }
  if (Shape* unmet = named(spec.shapes, "unmetDemand");
      unmet->for_owner && spec.shape("publishAnswer")) {
    unmet->next.push_back({"publishAnswer",
                           message(Locale(), "owner.write_answer"),
                           Record{{"question", "$item.title"}},
                           {},
                           true});
  }
}

}  // namespace decant
