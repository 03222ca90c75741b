#include "present/choices.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "language/messages.hpp"
#include "present/items.hpp"
#include "spec/translation/translated.hpp"

namespace decant {

namespace {

bool is_on_offer(const Spec& spec, const Item& item) {
  return availability(item.data, spec.entity(item.entity)).value_or(true);
}

std::string option_label(const Spec& spec, const std::string& value, bool is_there) {
  return is_there ? value : spec.message("part.option_unavailable", {{"value", value}});
}

/// The one amount of the items that have this value. Empty if theirs differ.
std::string amount_of_those(const std::vector<Item>& items, const std::string& field,
                            const Value& value) {
  std::set<std::string> amounts;
  for (const Item& item : items) {
    if (field.empty() || item.data[field] == value) {
      amounts.insert(item.amount);
    }
  }
  return amounts.size() == 1 ? *amounts.begin() : "";
}

bool amounts_differ(const std::vector<Item>& items) {
  return !items[0].amount.empty() && amount_of_those(items, "", {}).empty();
}

bool sets_amount(const std::vector<Item>& items, const std::string& field) {
  return amounts_differ(items) && std::ranges::none_of(items, [&](const Item& item) {
           return amount_of_those(items, field, item.data[field]).empty();
         });
}

Form::Input facet_choice(const Spec& spec, const Field& argument, const std::vector<Item>& items,
                         const Value& chosen) {
  const std::string field = argument.facet.substr(argument.facet.find('.') + 1);
  Form::Input input{
      .name = argument.name, .label = argument.label, .type = "enum", .required = true};
  const bool is_priced = sets_amount(items, field);
  for (const Item& item : items) {
    const Value& value = item.data[field];
    const auto offers_it = [&](const Item& other) {
      return other.data[field] == value && is_on_offer(spec, other);
    };
    if (value.truthy() && std::ranges::count(input.options, value, &Form::Option::value) == 0) {
      const std::string shown = facet_in_language(argument, value.text(), spec);
      input.options.push_back(
          {value, option_label(spec, is_priced ? shown + " – " + item.amount : shown,
                               std::ranges::any_of(items, offers_it))});
      input.value = fold(chosen.text()) == fold(value.text()) ? value : input.value;
    }
  }
  return input;
}

/// One choice for each facet, if they tell the items apart and show what each costs. Otherwise one
/// among the items.
std::vector<Form::Input> item_choices(const Spec& spec, const Shape& write,
                                      const std::vector<Item>& items, const Record& args) {
  const std::string& entity = items[0].entity;
  const auto taker =
      std::ranges::find(write.input, entity, [](const Field& field) { return field.type.entity; });
  if (taker == write.input.end() || taker == write.input.begin()) {
    return {};
  }
  const auto asked = std::ranges::find(items, args[taker->name].text(), &Item::id);
  std::vector<Form::Input> inputs;
  Strings keys(items.size());
  bool shows_amounts = !amounts_differ(items);
  for (const Field& argument : write.input) {
    if (!argument.facet.starts_with(entity + ".")) {
      continue;
    }
    const std::string field = argument.facet.substr(entity.size() + 1);
    Form::Input input = facet_choice(
        spec, argument, items, asked == items.end() ? args[argument.name] : asked->data[field]);
    if (input.options.size() > 1 &&
        std::ranges::all_of(items, [&](const Item& item) { return item.data[field].truthy(); })) {
      inputs.push_back(std::move(input));
      shows_amounts = shows_amounts || sets_amount(items, field);
      for (size_t at = 0; at < items.size(); ++at) {
        keys[at] += items[at].data[field].text() + "\n";
      }
    }
  }
  if (shows_amounts && std::set(keys.begin(), keys.end()).size() == items.size()) {
    return inputs;
  }
  Form::Input whole{.name = taker->name,
                    .label = taker->label,
                    .type = entity,
                    .required = true,
                    .value = args[taker->name]};
  for (const Item& item : items) {
    whole.options.push_back(
        {item.id,
         option_label(spec, item.amount.empty() ? item.title : item.title + " – " + item.amount,
                      is_on_offer(spec, item))});
  }
  return {whole};
}

}  // namespace

std::optional<Form> list_controls(const Locale& locale, const Shape& shape, Form form,
                                  const Record& facets) {
  for (Form::Input& input : form.fields) {
    const Field& field = *named(shape.input, input.name);
    for (const Value& option : facets[input.name].array()) {
      input.options.push_back({option["value"], option["label"].text()});
      input.value =
          fold(input.value.text()) == fold(option["value"].text()) ? option["value"] : input.value;
    }
    if (facets.contains(input.name) && input.value.is<std::string>() &&
        std::ranges::count(input.options, input.value, &Form::Option::value) == 0) {
      input.options.push_back({input.value, input.value.text()});
    }
    // "Anything but red" has no control. It is carried along, and its chip takes it away.
    const bool is_compound = field.type.kind != Type::Kind::daterange && !field.type.list &&
                             (input.value.is<Record>() || input.value.is<Array>());
    const bool has_nothing =
        input.options.empty() && (facets.contains(input.name) || !field.type.entity.empty());
    input.hidden =
        input.hidden || field.type.required() || is_compound || has_nothing || field.name == "page";
    input.label = !field.searches.empty() ? message(locale, "manage.search")
                  : field.name == "order" && field.type.entity.empty()
                      ? message(locale, "manage.sort")
                      : input.label;
  }
  std::erase_if(form.fields, [&](const Form::Input& input) {
    return input.name == "page" || (input.hidden && input.value.is_null());
  });
  return std::ranges::all_of(form.fields, &Form::Input::hidden) ? std::nullopt
                                                                : std::optional(std::move(form));
}

void add_choices(const Spec& spec, const Value& row, const Record& args, Detail& detail) {
  Strings pictures = row["images"].strings();
  pictures.insert(pictures.begin(), detail.item.image);
  for (const Item& item : detail.items) {
    pictures.push_back(item.entity == detail.item.entity ? "" : item.image);
  }
  for (const std::string& picture : pictures) {
    if (!picture.empty() && !has(detail.pictures, picture)) {
      detail.pictures.push_back(picture);
    }
  }

  const auto action = std::ranges::find_if(detail.item.actions, &Chip::writes);
  if (action == detail.item.actions.end() || detail.items.size() < 2 ||
      detail.items[0].entity.empty()) {
    return;
  }
  Form form{action->shape, action->label, "",
            item_choices(spec, *spec.shape(action->shape), detail.items, args)};
  if (form.fields.empty()) {
    return;
  }
  for (const auto& [name, value] : action->args) {
    const Field* field = named(spec.shape(action->shape)->input, name);
    if (!named(form.fields, name) && field && field->type.entity != detail.items[0].entity) {
      form.fields.push_back({.name = name, .hidden = true, .value = value});
    }
  }
  detail.choice = std::move(form);
  const auto is_chosen = [&](const Record::Entry& arg) {
    return std::ranges::count(detail.items, arg.second.text(), &Item::id) > 0;
  };
  if (amounts_differ(detail.items) && std::ranges::none_of(args, is_chosen)) {
    detail.item.amount = spec.message("part.amount_from", {{"amount", detail.item.amount}});
  }
}

}  // namespace decant
