#include "present/presenter.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "language/messages.hpp"
#include "present/address_query.hpp"
#include "present/choices.hpp"
#include "present/disclosure.hpp"
#include "present/items.hpp"
#include "present/table.hpp"
#include "present/wording.hpp"
#include "rows/ownership.hpp"
#include "run/parts.hpp"
#include "spec/builtin.hpp"
#include "spec/expression.hpp"
#include "spec/translation/translated.hpp"

namespace decant {

namespace {

/// The declared vessel, or else the one that suits the answer, among those that the area allows.
Vessel vessel_for(const Shape& shape, const Value& answer) {
  if (shape.vessel) {
    return *shape.vessel;
  }
  Vessel suited = answer.is<Record>() ? Vessel::card : Vessel::note;
  if (answer["events"].is<Array>()) {
    suited = Vessel::timeline;
  } else if (answer["left"].truthy() && answer["right"].truthy()) {
    suited = Vessel::compare;
  } else if (answer.is<Array>() || answer["items"].is<Array>()) {
    suited = answer["id"].is_null() ? Vessel::list : Vessel::detail;
  }
  return has(shape.vessels, suited) || shape.vessels.empty() ? suited : shape.vessels[0];
}

/// A receipt is stored as it is sent, and the parts that follow it are made from that again.
Strings fields_for_parts(const Shape& shape) {
  Strings names;
  const WriteReference note = [&](std::string_view path, const Value& /*value*/) {
    if (const Strings steps = split(path, '.'); steps.size() > 1 && steps[0] == "answer") {
      names.push_back(steps[1]);
    }
    return std::string();
  };
  for (const PartPlan& part : shape.compose) {
    if (shape.effect == Effect::write) {
      substitute(as_plain_text(part.with), {}, note);
    }
  }
  return names;
}

}  // namespace

Verify verify_line(const Shape& shape, const Audit& audit, double ms) {
  return {shape.name,
          shape.is_area ? shape.name : shape.area,
          audit.calls,
          audit.read,
          audit.wrote,
          audit.rows,
          std::round(ms * 100) / 100};
}

Part failed_part(const Locale& locale, const Shape& shape, const Outcome& outcome, double ms) {
  const Error& error = outcome.answer.error();
  Part part{
      .id = shape.name, .heading = shape.label, .verify = verify_line(shape, outcome.audit, ms)};
  part.verify.reason = error.message;
  part.verify.wrote.clear();
  if (error.code == "refused") {
    part.body = Note{error.message};
  } else if (shape.effect == Effect::write) {
    part.body = Failed{message(locale, "confirm.failed")};
  } else {
    part.body = Failed{error.code == "late" ? message(locale, "part.late")
                                            : message(locale, "part.failed")};
  }
  return part;
}

Presenter::Presenter(const Spec& spec, const Identity& identity, const Shape& shape,
                     const Filling& filling)
    : spec_(spec),
      locale_(spec.business.locale),
      identity_(identity),
      shape_(shape),
      filling_(filling),
      chips_(spec, identity, shape, filling.args) {}

Part Presenter::part(const Outcome& outcome, double ms, const Form& controls) {
  if (!outcome.answer) {
    return failed_part(locale_, shape_, outcome, ms);
  }
  answer_ = *outcome.answer;
  facets_ = outcome.audit.facets;
  if (!identity_.staff) {
    withhold_private_fields(answer_, spec_, fields_for_parts(shape_));
  }
  return Part{.id = shape_.name,
              .heading = shape_.label,
              .body = body(answer_, controls),
              .actions = chips_.for_part(answer_),
              .verify = verify_line(shape_, outcome.audit, ms)};
}

Part::Body Presenter::body(const Value& answer, const Form& controls) const {
  if (shape_.effect == Effect::write) {
    return receipt(answer);
  }
  if (is_pending(answer)) {
    return Pending{};
  }
  if (shape_.is(Managed::Verb::show) && !answer.is_null()) {
    return Detail{item(answer)};
  }
  if (shape_.is(Managed::Verb::history) && !answer.truthy()) {
    return Note{spec_.message("manage.no_history")};
  }
  const Vessel vessel = vessel_for(shape_, answer);
  const bool of_one = vessel == Vessel::card || vessel == Vessel::detail;
  const Value& one = of_one && answer.is<Array>() ? answer.at("0") : answer;
  if (one.is_null() && vessel != Vessel::list) {
    return note(one);
  }
  switch (vessel) {
    case Vessel::list:
      return list(shape_.layout == Layout::chart ? with_every_month(spec_, shape_, answer) : answer,
                  controls);
    case Vessel::card:
      return Card{item(with_facts_shown(one, spec_))};
    case Vessel::detail: {
      Detail detail{item(with_facts_shown(one, spec_)), items(one["items"])};
      add_choices(spec_, one, filling_.args, detail);
      return detail;
    }
    case Vessel::compare:
      return compare(answer);
    case Vessel::timeline:
      return timeline(answer);
    case Vessel::receipt:
      return receipt(answer);
    case Vessel::note:
      break;
  }
  return note(answer);
}

Item Presenter::item(const Value& value) const {
  if (shape_.managed) {
    Item made = managed_item(value, spec_, *shape_.managed, shape_.is(Managed::Verb::show));
    made.actions = chips_.for_row(value.record(), answer_);
    return made;
  }
  const Value shown = with_show(value, shape_.show, filling_.args, spec_);
  Item made = item_of(shown, spec_);
  made.actions = chips_.for_row(value.record(), answer_);
  if (!is_available(shown, spec_)) {
    std::erase_if(made.actions, [&](const Chip& chip) {
      return chip.writes && !spec_.shape(chip.shape)->managed;
    });
  }
  if (made.href.empty()) {
    made.href = address_of(spec_, value.record());
  }
  if (value["_unverified"].truthy() && !made.entity.empty() && !identity_.visitor.email.empty()) {
    mark_unverified(value, made);
  }
  return made;
}

/// Says so on a row whose maker had not proved its email, and lets that email's holder disown it.
void Presenter::mark_unverified(const Value& row, Item& item) const {
  const Value& email = row[spec_.entity(item.entity)->claim];
  item.data.set("unverified", true);
  // A subtitle shows in every vessel and in the terminal, which facts do not.
  item.subtitle += item.subtitle.empty() ? "" : " · ";
  item.subtitle +=
      is_disowned(email.text()) ? spec_.message("part.disowned") : spec_.message("part.unverified");
  const Shape* disowning = spec_.shape(disowning_name(item.entity));
  if (disowning && !disowning->input.empty() && email == Value(identity_.visitor.email)) {
    item.actions.push_back(chip_for(spec_, *disowning, {{disowning->input[0].name, item.id}}));
  }
}

/// As one of several, a row shows either its picture or its facts.
Item Presenter::listed(const Value& value) const {
  const Entity* entity = spec_.entity(value["_entity"].text());
  const bool has_picture =
      value["image"].truthy() || (entity && value[entity->show["image"].text()].truthy());
  return item(has_picture ? value : with_facts_shown(value, spec_));
}

std::vector<Item> Presenter::items(const Value& values) const {
  std::vector<Item> made;
  for (const Value& value : values.array()) {
    if (!value.is_null()) {
      made.push_back(listed(value));
    }
  }
  return made;
}

List Presenter::list(const Value& answer, const Form& controls) const {
  const bool lone = answer.truthy() && !answer.is<Array>() && !answer.record().contains("items");
  List made{.items = lone ? std::vector{listed(answer)}
                          : items(answer.is<Array>() ? answer : answer["items"]),
            .text = lone ? "" : locale_.display(answer["text"]),
            .suggestions = items(answer["suggestions"]),
            .facts = facts_of(answer["facts"], locale_)};
  if (made.items.empty()) {
    made.text = shape_.empty.empty() ? message(locale_, "part.empty")
                                     : interpolate(shape_.empty, scope_with(answer), locale_);
  }
  made.filters = filters();
  if (shape_.layout != Layout::rows) {
    made.as = shape_.layout == Layout::chart ? "chart" : "table";
    made.table = tabulate(spec_, identity_, shape_, filling_, answer, controls);
  } else {
    made.controls = list_controls(locale_, shape_, controls, facets_);
  }
  if (made.controls && shape_.address) {
    const std::string& row = shape_.address->argument;
    made.address = address_with_query(spec_, shape_, {}, filling_.scope);
    std::erase_if(made.controls->fields, [&](const Form::Input& input) {
      return !made.address.empty() && input.name == row;
    });
  }
  const int64_t size = answer["size"].integer();
  if (size <= 0 || !named(shape_.input, "page")) {
    return made;
  }
  made.page = std::max<int64_t>(1, filling_.args["page"].integer());
  made.pages = std::max<int64_t>(1, (answer["total"].integer() + size - 1) / size);
  if (made.page > made.pages && answer["total"].truthy()) {
    made.text = message(locale_, "part.end");
  }
  const auto turn_to = [&](int64_t page, const std::string& label) {
    Record args = filling_.args;
    args.set("page", page);
    return Chip{label, shape_.name, args, address_with_query(spec_, shape_, args, filling_.scope)};
  };
  if (made.page > 1) {
    made.previous = turn_to(std::min(made.page - 1, made.pages), message(locale_, "part.previous"));
  }
  if (made.page < made.pages) {
    made.next = turn_to(made.page + 1, message(locale_, "part.next"));
  }
  return made;
}

/// Each argument that narrows a list, as the chip that asks again without it.
std::vector<Chip> Presenter::filters() const {
  std::vector<Chip> chips;
  const Record in_words = scope_in_language(filling_.scope, shape_, spec_);
  for (const Field& field : shape_.input) {
    const Value& value = filling_.scope[field.name];
    if (field.type.required() || field.type.fresh != Type::Fresh::none || field.hidden ||
        field.name == "page" || value.is_null() || value == field.type.fallback) {
      continue;
    }
    Record rest = filling_.args;
    rest.erase(field.name);
    rest.erase("page");
    const bool excludes = value.record().contains("not");
    const Value& synonym = field.synonyms[value.text()].at("0");
    const bool is_code =
        field.type.kind == Type::Kind::choice && field.name == "order" && synonym.truthy();
    const Value& said = in_words[field.name];
    const std::string shown = locale_.display(excludes                   ? said["not"]
                                              : is_code && !spec_.source ? synonym
                                              : is_code ? Value(field.label_of(value.text()))
                                                        : said);
    chips.push_back(
        {!field.searches.empty() ? "“" + shown + "”"
         : excludes ? message(locale_, "part.excluded", {{"field", field.label}, {"value", shown}})
                    : spec_.message("part.labelled", {{"field", field.label}, {"value", shown}}),
         shape_.name, std::move(rest)});
  }
  return chips;
}

Compare Presenter::compare(const Value& answer) const {
  const Value pair = Array{answer["left"], answer["right"]};
  const Value& rows = answer.is<Array>()         ? answer
                      : answer["items"].truthy() ? answer["items"]
                                                 : pair;
  Compare made;
  for (const Value& row : rows.array()) {
    if (!row.is_null()) {
      made.items.push_back(item(with_facts_shown(row, spec_)));
    }
  }
  for (size_t column = 0; column < made.items.size(); ++column) {
    for (const Fact& fact : made.items[column].facts) {
      auto row = std::ranges::find(made.rows, fact.label, &Compare::Row::label);
      if (row == made.rows.end()) {
        row = made.rows.insert(row, {fact.label, Strings(made.items.size())});
      }
      row->cells[column] = fact.text;
    }
  }
  return made;
}

Timeline Presenter::timeline(const Value& answer) const {
  Timeline made{answer.is<Array>() ? Item{.title = shape_.managed ? "" : shape_.label}
                                   : listed(answer)};
  for (const Value& event : (answer.is<Array>() ? answer : answer["events"]).array()) {
    made.events.push_back({locale_.display(event), locale_.display(event["when"]),
                           locale_.display(event["text"]), event["done"] != Value(false)});
  }
  return made;
}

Note Presenter::note(const Value& answer) const {
  if (shape_.page) {
    return {.text = shape_.page->text, .html = shape_.page->html};
  }
  if (answer.is_null() && !shape_.plan.empty()) {
    return {shape_.empty.empty() ? spec_.message("part.empty")
                                 : interpolate(shape_.empty, scope_with(answer), locale_)};
  }
  const bool declared = answer.record().contains("text") || answer.record().contains("facts");
  Note made = shape_.say.empty() ? Note{locale_.display(declared ? answer["text"] : answer)}
                                 : note_of(shape_.say, scope_with(answer), locale_);
  made.facts = facts_of(declared || !answer.is<Record>() || !shape_.say.empty()
                            ? answer["facts"]
                            : row_in_language(with_facts_shown(answer, spec_), spec_, locale_),
                        locale_);
  if (made.text.empty() && made.facts.empty()) {
    made.text = shape_.asks;
  }
  return made;
}

Receipt Presenter::receipt(const Value& answer) const {
  const bool explained = !shape_.say.empty() || !answer.is<Record>();
  const Note said = shape_.say.empty()
                        ? Note{spec_.message("confirm.done", {{"shape", shape_.label}})}
                        : note_of(shape_.say, scope_with(answer), locale_);
  if (shape_.managed) {
    return {said.text, {}, public_data(answer).record()};
  }
  return {said.text,
          explained ? facts_of(answer["facts"], locale_)
                    : item_of(with_facts_shown(answer, spec_), spec_).facts,
          public_data(answer).record(), said.html};
}

Record Presenter::scope_with(const Value& answer) const {
  Record scope = filling_.scope;
  scope.set("answer", answer);
  return scope_in_language(scope, shape_, spec_);
}

}  // namespace decant
