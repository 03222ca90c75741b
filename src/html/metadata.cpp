#include "html/metadata.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "html/views.hpp"
#include "present/items.hpp"

namespace decant {

namespace {

constexpr size_t kLongestDescription = 160;

/// Fields that schema.org knows by the same name.
constexpr std::array<std::string_view, 6> kSchemaFields{"sku",   "gtin",  "mpn",
                                                        "brand", "color", "material"};

/// The body of the part that was asked for, if it is of this type.
template <class Body>
const Body* lead_body(const Reply& reply) {
  const auto& parts = reply.pour.parts;
  return parts.empty() || parts[0].id != reply.shape ? nullptr : std::get_if<Body>(&parts[0].body);
}

const Item* lead_item(const Reply& reply) {
  if (const auto* detail = lead_body<Detail>(reply)) {
    return &detail->item;
  }
  const auto* card = lead_body<Card>(reply);
  return card ? &card->item : nullptr;
}

std::string absolute(const Page& page, const std::string& url) {
  const std::string safe = safe_url(url);
  return safe.starts_with('/') ? page.origin + safe : safe;
}

std::string page_title(const Page& page) {
  const Business& business = page.spec.business;
  if (page.canonical == "/") {
    return business.tagline.empty() ? business.name : business.name + " · " + business.tagline;
  }
  const auto* list = lead_body<List>(page.reply);
  const std::string number = list && list->page > 1 ? fmt::format(", page {}", list->page) : "";
  return fmt::format("{}{} · {}", page.reply.pour.phrase, number, business.name);
}

std::string page_description(const Page& page) {
  const Business& business = page.spec.business;
  const Item* item = lead_item(page.reply);
  const auto* list = lead_body<List>(page.reply);
  const auto* note = lead_body<Note>(page.reply);
  const Shape* shape = page.spec.shape(page.reply.shape);
  std::string text = item ? item->text : list ? list->text : note ? note->text : "";
  if (shape && shape->page && !shape->page->description.empty()) {
    text = shape->page->description;
  }
  if (text.empty()) {
    text = shape && page.canonical != "/" ? shape->asks + " · " + business.name : business.tagline;
  }
  return shorten(printable(text.empty() ? business.name : text), kLongestDescription);
}

std::string page_picture(const Page& page) {
  const Item* item = lead_item(page.reply);
  if (const auto* list = lead_body<List>(page.reply); list && !list->items.empty()) {
    item = list->items.data();
  }
  return absolute(page, item && !item->image.empty() ? item->image : page.spec.business.logo);
}

/// The item's own value for a role of `Entity::show`.
const Value& in_role(const Spec& spec, const Item& item, std::string_view role) {
  const Entity* entity = spec.entity(item.entity);
  const bool mapped = entity && item.data[role].is_null() && entity->show[role].truthy();
  return item.data[mapped ? std::string_view(entity->show[role].text()) : role];
}

/// Null for an item whose amount is not money.
Value offer_of(const Page& page, const Item& item) {
  const Money* price = in_role(page.spec, item, "amount").get<Money>();
  if (!price) {
    return {};
  }
  Record offer{{"@type", "Offer"},
               {"name", item.title},
               {"price", price->decimal()},
               {"priceCurrency", page.spec.business.locale.currency()},
               {"url", absolute(page, page.canonical)}};
  if (item.data["sku"].truthy()) {
    offer.set("sku", item.data["sku"]);
  }
  if (const auto some = availability(item.data, page.spec.entity(item.entity))) {
    offer.set("availability",
              *some ? "https://schema.org/InStock" : "https://schema.org/OutOfStock");
  }
  return offer;
}

Record thing_of(const Page& page, const Item& item, const std::string& type) {
  Record thing{{"@type", type}, {"name", item.title}, {"url", absolute(page, page.canonical)}};
  const auto add = [&](std::string_view name, const Value& value) {
    if (value.truthy()) {
      thing.set(name, value);
    }
  };
  add("description", item.text);
  add("image", absolute(page, item.image));
  for (const std::string_view name : kSchemaFields) {
    add(name, item.data[name].text());
  }
  Array offers;
  if (const auto* detail = lead_body<Detail>(page.reply)) {
    offers = view_each(detail->items, [&](const Item& kind) { return offer_of(page, kind); });
  }
  std::erase(offers, Value());
  add("offers", offers.empty() ? offer_of(page, item) : Value(offers));
  return thing;
}

Record breadcrumbs(const Page& page) {
  Array crumbs;
  const auto add = [&](const std::string& name, const std::string& path) {
    crumbs.emplace_back(Record{{"@type", "ListItem"},
                               {"position", crumbs.size() + 1},
                               {"name", name},
                               {"item", page.origin + path}});
  };
  add(page.spec.business.name, "/");
  const Area* area = page.spec.area(page.reply.address.substr(1));
  if (area && page.reply.address != page.canonical) {
    add(area->label, page.reply.address);
  }
  add(page.reply.pour.phrase, page.canonical);
  return {{"@type", "BreadcrumbList"}, {"itemListElement", crumbs}};
}

/// With `<` escaped, no string can end the script element or open a comment in it.
std::string linked_data(const Record& thing) {
  Record whole{{"@context", "https://schema.org"}};
  whole.merge(thing);
  return join(split(to_json(whole), '<'), "\\u003c");
}

Strings linked_things(const Page& page) {
  if (page.canonical == "/") {
    return {linked_data(
        {{"@type", "WebSite"}, {"name", page.spec.business.name}, {"url", page.origin + "/"}})};
  }
  Strings things;
  const Item* item = lead_item(page.reply);
  if (const Entity* entity = item ? page.spec.entity(item->entity) : nullptr;
      entity && !entity->schema.empty()) {
    things.push_back(linked_data(thing_of(page, *item, entity->schema)));
  }
  things.push_back(linked_data(breadcrumbs(page)));
  return things;
}

}  // namespace

Record metadata_view(const Page& page) {
  Record view{{"title", page_title(page)}, {"noindex", page.canonical.empty()}};
  if (page.canonical.empty()) {
    return view;
  }
  view.set("description", page_description(page));
  view.set("canonical", page.origin + page.canonical);
  view.set("image", page_picture(page));
  view.set("linked", linked_things(page));
  if (const auto* list = lead_body<List>(page.reply)) {
    view.set("previous", list->previous ? absolute(page, list->previous->href) : "");
    view.set("next", list->next ? absolute(page, list->next->href) : "");
  }
  return view;
}

}  // namespace decant
