#include "html/metadata.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "html/views.hpp"
#include "language/messages.hpp"
#include "present/items.hpp"

namespace decant {

namespace {

constexpr size_t kLongestDescription = 160;

/// Fields that schema.org knows by the same name.
constexpr std::array<std::string_view, 6> kSchemaFields{"sku",  "gtin",  "mpn",
                                                        "size", "color", "material"};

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

/// Of one of the site's places, in the page's language.
std::string url_of(const Page& page, const std::string& path) {
  return path.starts_with('/') ? page.origin + page.spec.root_of(page.spec.language) + path : "";
}

Array alternates(const Page& page) {
  Array links;
  for (const Language& language : page.spec.languages) {
    links.emplace_back(
        Record{{"code", language.code},
               {"href", page.origin + page.spec.root_of(language.code) + page.canonical}});
  }
  links.emplace_back(Record{{"code", "x-default"}, {"href", page.origin + page.canonical}});
  return page.spec.languages.size() > 1 ? links : Array();
}

std::string page_title(const Page& page) {
  const Business& business = page.spec.business;
  if (page.canonical == "/") {
    return business.tagline.empty() ? business.name : business.name + " · " + business.tagline;
  }
  const auto* list = lead_body<List>(page.reply);
  const std::string& phrase = page.reply.pour.phrase;
  const std::string title =
      list && list->page > 1
          ? message(business.locale, "page.numbered", {{"title", phrase}, {"number", list->page}})
          : phrase;
  return title + " · " + business.name;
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
Value offer_of(const Page& page, const Item& item, const std::string& url) {
  const Money* price = in_role(page.spec, item, "amount").get<Money>();
  if (!price) {
    return {};
  }
  Record offer{{"@type", "Offer"},
               {"name", item.title},
               {"price", price->decimal()},
               {"priceCurrency", page.spec.business.locale.currency()},
               {"url", url}};
  if (const auto some = availability(item.data, page.spec.entity(item.entity))) {
    const char* standing = !*some                              ? "OutOfStock"
                           : item.data["onBackOrder"].truthy() ? "BackOrder"
                                                               : "InStock";
    offer.set("availability", fmt::format("https://schema.org/{}", standing));
  }
  return offer;
}

Record thing_of(const Page& page, const Item& item, const std::string& type,
                const std::string& url) {
  Record thing{{"@type", type}, {"name", item.title}, {"url", url}};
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
  const std::string& barcode = item.data["barcode"].text();
  const Result<bool> is_gtin = matches_pattern(barcode, "[0-9]{8}|[0-9]{12,14}");
  add("gtin", is_gtin && *is_gtin ? barcode : "");
  add("brand", item.data["brand"].truthy()
                   ? Value(Record{{"@type", "Brand"}, {"name", item.data["brand"]}})
                   : Value());
  add("offers", offer_of(page, item, url));
  return thing;
}

/// A product with variants is a group of products, each with an address that chooses it.
Record with_variants(const Page& page, const Detail& detail, Record thing) {
  const std::string url = thing["url"].text();
  const auto& input = page.spec.shape(page.reply.shape)->input;
  Array variants;
  Array offers;
  for (const Item& kind : detail.items) {
    const auto chooser =
        std::ranges::find(input, kind.entity, [](const Field& field) { return field.type.entity; });
    const bool is_variant = thing["@type"] == Value("Product") && chooser != input.end() &&
                            kind.entity != detail.item.entity && !kind.entity.empty();
    if (is_variant) {
      Record variant =
          thing_of(page, kind, "Product",
                   fmt::format("{}?{}={}", url, chooser->name, percent_encode(kind.id)));
      variant.set("name", detail.item.title + ", " + kind.title);
      variant.merge(variant.contains("image") || !thing.contains("image")
                        ? Record()
                        : Record{{"image", thing["image"]}});
      variants.emplace_back(std::move(variant));
    } else if (Value offer = offer_of(page, kind, url); !offer.is_null()) {
      offers.push_back(std::move(offer));
    }
  }
  thing.merge(offers.empty() ? Record() : Record{{"offers", offers}});
  if (variants.empty()) {
    return thing;
  }
  Strings varies;
  for (const char* name : {"color", "size", "material"}) {
    if (std::ranges::any_of(variants,
                            [&](const Value& one) { return one[name] != variants[0][name]; })) {
      varies.push_back(fmt::format("https://schema.org/{}", name));
    }
  }
  thing.erase("offers");
  thing.merge({{"@type", "ProductGroup"},
               {"productGroupID", detail.item.id},
               {"variesBy", varies},
               {"hasVariant", variants}});
  return thing;
}

Record breadcrumbs(const Page& page) {
  Array crumbs;
  const auto add = [&](const std::string& name, const std::string& path) {
    crumbs.emplace_back(Record{{"@type", "ListItem"},
                               {"position", crumbs.size() + 1},
                               {"name", name},
                               {"item", url_of(page, path)}});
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
        {{"@type", "WebSite"}, {"name", page.spec.business.name}, {"url", url_of(page, "/")}})};
  }
  Strings things;
  const Item* item = lead_item(page.reply);
  if (const Entity* entity = item ? page.spec.entity(item->entity) : nullptr;
      entity && !entity->schema.empty()) {
    const Record thing = thing_of(page, *item, entity->schema, url_of(page, page.canonical));
    const auto* detail = lead_body<Detail>(page.reply);
    things.push_back(linked_data(detail ? with_variants(page, *detail, thing) : thing));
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
  view.set("canonical", url_of(page, page.canonical));
  view.set("alternates", alternates(page));
  view.set("image", page_picture(page));
  view.set("linked", linked_things(page));
  if (const auto* list = lead_body<List>(page.reply)) {
    view.set("previous", list->previous ? url_of(page, list->previous->href) : "");
    view.set("next", list->next ? url_of(page, list->next->href) : "");
  }
  return view;
}

}  // namespace decant
