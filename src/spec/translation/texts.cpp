#include "spec/translation/texts.hpp"

#include <set>
#include <span>

#include "base/text.hpp"
#include "language/messages.hpp"
#include "language/words.hpp"
#include "spec/builtin.hpp"
#include "spec/expression.hpp"

namespace decant {

namespace {

using VisitWording = std::function<void(std::string&)>;

/// The members of an answer or of a call's arguments that a person reads.
const Strings kWordedMembers{"title", "subtitle", "text", "label", "badge", "subject"};

bool has_own_words(std::string_view wording) {
  Record all;
  for (const std::string& name : names_used(wording)) {
    all.set(name, true);
  }
  const Strings words =
      words_of(substitute(wording, all, [](auto, const Value&) { return std::string(); }));
  return std::ranges::any_of(words, [](const std::string& word) { return !parse_integer(word); });
}

void visit_members(Value& value, bool is_worded, const VisitWording& visit) {
  if (auto* text = value.get<std::string>(); text && is_worded) {
    visit(*text);
  } else if (auto* items = value.get<Array>()) {
    for (Value& item : *items) {
      visit_members(item, false, visit);
    }
  } else if (value.is<Record>()) {
    Record members;
    for (auto [name, member] : value.record()) {
      visit_members(member, has(kWordedMembers, name), visit);
      members.set(name, std::move(member));
    }
    value = std::move(members);
  }
}

void visit_values(Record& record, const VisitWording& visit) {
  for (auto [name, value] : Record(record)) {
    visit_members(value, true, visit);
    record.set(name, std::move(value));
  }
}

void visit_fields(std::span<Field> fields, const VisitWording& visit) {
  for (Field& field : fields) {
    // A sign-in code is hidden only until it has been sent.
    if (field.hidden && field.facet.empty() && field.autocomplete != "one-time-code") {
      continue;
    }
    visit(field.label);
    visit(field.asks);
    for (const std::string& value : field.type.values) {
      // "-price" is a code, and its first synonym is what it means.
      const Value meaning = field.name == "order" ? field.synonyms[value].at("0") : Value();
      std::string words = meaning.truthy() ? capitalise(meaning.text()) : field.label_of(value);
      visit(words);
      field.value_words.set(value, words);
    }
    visit_fields(field.type.fields, visit);
  }
}

void visit_shape(Shape& shape, const VisitWording& visit) {
  for (std::string* text : {&shape.asks, &shape.label, &shape.phrase, &shape.say, &shape.empty,
                            &shape.confirm.summary, &shape.confirm.label}) {
    visit(*text);
  }
  // The choices on the owner's page that have labels are shapes and languages.
  for (Field& field : shape.input) {
    if (shape.for_owner && !field.value_labels.empty()) {
      visit(field.label);
    } else {
      visit_fields({&field, 1}, visit);
    }
  }
  visit_members(shape.confirm.figures, false, visit);
  visit_members(shape.assemble, false, visit);
  for (Step& step : shape.plan) {
    if (step.call == "mail.send" || step.call == "trail.notify") {
      visit_members(step.with, false, visit);
    }
  }
  for (auto [role, wording] : Record(shape.show)) {
    visit_members(wording, !names_used(wording).empty(), visit);
    shape.show.set(role, std::move(wording));
  }
}

/// The first arguments of `t("…")`.
void add_rule_texts(std::string_view lua, const std::function<void(std::string)>& add) {
  for (size_t at = lua.find("t("); at != std::string_view::npos; at = lua.find("t(", at + 1)) {
    const bool is_call = at == 0 || (std::isalnum(static_cast<unsigned char>(lua[at - 1])) == 0 &&
                                     lua[at - 1] != '_');
    const std::string_view rest = trim(lua.substr(at + 2));
    if (!is_call || (!rest.starts_with('"') && !rest.starts_with('\''))) {
      continue;
    }
    std::string text;
    for (size_t i = 1; i + 1 < rest.size() && rest[i] != rest[0]; ++i) {
      const bool is_escape = rest[i] == '\\';
      i += is_escape ? 1 : 0;
      text += is_escape && rest[i] == 'n' ? '\n' : rest[i];
    }
    add(text);
  }
}

}  // namespace

void for_each_wording(Spec& spec, const VisitWording& visit) {
  const VisitWording worded = [&](std::string& text) {
    if (has_own_words(text)) {
      visit(text);
    }
  };
  worded(spec.business.tagline);
  std::ranges::for_each(spec.hints, worded);
  for (Entity& entity : spec.entities) {
    if (entity.is_managed || !entity.claim.empty()) {
      worded(entity.noun);
      worded(entity.nouns);
    }
    visit_fields(entity.fields, worded);
  }
  const auto visit_any = [&](Shape& shape) {
    const auto is_its_own = [&](const Entity& entity) {
      return shape.name == disowning_name(entity.name);
    };
    if (!shape.managed && std::ranges::none_of(spec.entities, is_its_own)) {
      visit_shape(shape, worded);
    }
    visit_values(shape.columns, worded);
    std::ranges::for_each(shape.next, worded, &Hop::label);
  };
  std::ranges::for_each(spec.areas, visit_any);
  std::ranges::for_each(spec.shapes, visit_any);
  std::ranges::for_each(spec.pages, visit_any);
}

Strings texts_of(const Spec& spec) {
  Strings texts;
  std::set<std::string, std::less<>> seen;
  const auto add = [&](std::string_view text) {
    if (!trim(text).empty() && seen.emplace(trim(text)).second) {
      texts.emplace_back(trim(text));
    }
  };
  Spec visited = spec;
  for_each_wording(visited, add);
  std::set<const void*> read;
  for (const Call& call : spec.calls) {
    if (call.kind == Call::Kind::lua) {
      add_rule_texts(call.source, add);
    }
    if (call.modules && read.insert(call.modules.get()).second) {
      for (const auto& [file, source] : *call.modules) {
        add_rule_texts(source, add);
      }
    }
  }
  for (const auto& [name, text] : spec.mails) {
    add(text);
  }
  for (const std::vector<Shape>* shapes : {&spec.shapes, &spec.pages}) {
    for (const Shape& shape : *shapes) {
      add(shape.page ? shape.page->source : "");
    }
  }
  return texts;
}

bool is_english_already(const Spec& spec, const Language& language, const std::string& text) {
  return (language.code == "en" || language.code.starts_with("en-")) &&
         spec.languages[0].locale.translations().texts.contains(text);
}

Strings placeholders_in(std::string_view text) {
  std::set<std::string> found;
  for (size_t at = text.find_first_of("${"); at != std::string_view::npos;
       at = text.find_first_of("${", at + 1)) {
    const std::string_view path = leading_path(text.substr(at + 1));
    if (text.substr(at).starts_with("{{")) {
      const size_t end = std::min(text.find("}}", at), text.size());
      found.emplace(text.substr(at, end + 2 - at));
      at = end;
    } else if (!path.empty() &&
               (text[at] == '$' || text.substr(at + 1 + path.size()).starts_with('?'))) {
      found.insert(text[at] + std::string(path));
    }
  }
  const Result<Strings> names =
      found.empty() && has(text, '{') ? names_in_message(text) : Strings();
  for (const std::string& name : names ? *names : Strings{""}) {
    found.insert("{" + name + "}");
  }
  return {found.begin(), found.end()};
}

bool keeps_names(std::string_view source, std::string_view translation) {
  return placeholders_in(source) == placeholders_in(translation);
}

void fall_back_on_first(std::vector<Language>& languages) {
  if (languages.empty() || languages[0].locale.translations().empty()) {
    return;
  }
  const auto first = std::make_shared<const Translations>(languages[0].locale.translations());
  for (Language& language : std::span(languages).subspan(1)) {
    Translations own = language.locale.translations();
    own.fallback = language.code == "en" || language.code.starts_with("en-") ? nullptr : first;
    language.locale = language.locale.with_translations(std::move(own));
  }
}

}  // namespace decant
