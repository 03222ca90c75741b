#include "html/views.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/file_address.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

Array fact_views(const std::vector<Fact>& facts) {
  return view_each(facts, [](const Fact& fact) {
    return Record{{"label", fact.label}, {"text", fact.text}, {"link", safe_url(fact.href)}};
  });
}

Strings paragraphs_of(std::string_view text) {
  Strings paragraphs;
  while (!(text = trim(text)).empty()) {
    const size_t end = std::min(text.find("\n\n"), text.size());
    paragraphs.emplace_back(text.substr(0, end));
    text.remove_prefix(end);
  }
  return paragraphs;
}

/// The item's title is the link to its address, so an action that leads there too is left out.
Record item_view(const Item& item) {
  Array actions;
  for (const bool writes : {true, false}) {
    for (const Chip& chip : item.actions) {
      if (chip.writes == writes && (chip.href.empty() || chip.href != item.href)) {
        Record action = chip_view(chip);
        action.set("about", item.title);
        actions.emplace_back(std::move(action));
      }
    }
  }
  Record view{{"id", item.id},
              {"entity", item.entity},
              {"title", item.title},
              {"subtitle", item.subtitle},
              {"text", item.text},

              {"href", safe_url(item.href)},
              {"amount", item.amount},
              {"was", item.was},
              {"badge", item.badge}};
  view.merge(picture_view(item.image, kPictureWidths[2]));
  view.set("paragraphs", paragraphs_of(item.text));
  view.set("html", item.html);
  view.set("facts", fact_views(item.facts));
  view.set("actions", std::move(actions));
  view.set("data", item.data);
  return view;
}

bool mostly_pictured(const std::vector<Item>& items) {
  const auto pictured = [](const Item& item) { return !item.image.empty(); };
  return 2 * std::ranges::count_if(items, pictured) > std::ssize(items);
}

Record wording_view(const std::string& text, const std::vector<Fact>& facts) {
  return {{"text", text}, {"paragraphs", paragraphs_of(text)}, {"facts", fact_views(facts)}};
}

Record body_view(const List& list) {
  Record view = wording_view(list.text, list.facts);
  view.set("items", view_each(list.items, item_view));
  view.set("suggestions", view_each(list.suggestions, item_view));
  // A list with totals reads as an account, whatever pictures it has.
  view.set("tiles", list.facts.empty() &&
                        mostly_pictured(list.items.empty() ? list.suggestions : list.items));
  view.set("filters", view_each(list.filters, chip_view));
  view.set("paged", list.pages > 1);
  view.set("page", list.page);
  view.set("pages", list.pages);
  view.set("previous", list.previous ? Value(chip_view(*list.previous)) : Value());
  view.set("next", list.next ? Value(chip_view(*list.next)) : Value());
  return view;
}

Record body_view(const Card& card) {
  return {{"item", item_view(card.item)}};
}

Record body_view(const Detail& detail) {
  Item item = detail.item;
  std::erase_if(item.actions, [&](const Chip& chip) {
    return detail.choice && chip.shape == detail.choice->shape;
  });
  Array pictures;
  for (const std::string& address : detail.pictures) {
    Record picture = picture_view(address, kPictureWidths[2]);
    picture.merge({{"number", pictures.size() + 1},
                   {"later", !pictures.empty()},
                   {"thumbnail", picture_view(address, kPictureWidths[0])["image"]}});
    if (picture["image"].truthy()) {
      pictures.emplace_back(std::move(picture));
    }
  }
  return {{"item", item_view(item)},
          {"items", view_each(detail.items, item_view)},
          {"gallery", pictures.size() > 1 ? pictures : Array()}};
}

Record body_view(const Compare& compare) {
  const Array rows = view_each(compare.rows, [](const Compare::Row& row) {
    return Record{{"label", row.label}, {"cells", row.cells}};
  });
  return {{"items", view_each(compare.items, item_view)}, {"rows", rows}};
}

Record body_view(const Timeline& timeline) {
  const Array events = view_each(timeline.events, [](const Timeline::Event& event) {
    return Record{
        {"title", event.title}, {"when", event.when}, {"text", event.text}, {"done", event.done}};
  });
  return {{"item", item_view(timeline.item)}, {"events", events}};
}

Record body_view(const Note& note) {
  Record view = wording_view(note.text, note.facts);
  view.set("html", note.html);
  return view;
}

Record body_view(const Receipt& receipt) {
  Record view = wording_view(receipt.text, receipt.facts);
  view.set("data", receipt.data);
  view.set("html", receipt.html);
  return view;
}

Record body_view(const ConfirmWrite& confirm) {
  return {{"token", confirm.token},
          {"summary", confirm.summary},
          {"label", confirm.label},
          {"notice", confirm.notice},
          {"facts", fact_views(confirm.facts)}};
}

Record body_view(const Pending& /*pending*/) {
  return {};
}

Record body_view(const Failed& failed) {
  return {{"text", failed.text}};
}

/// The id of the form element that is open for this shape, if one is.
std::string form_for(const Pour& pour, const std::string& shape) {
  const bool open = std::ranges::any_of(pour.parts, [&](const Part& part) {
    const auto* form = std::get_if<Form>(&part.body);
    return form && form->shape == shape;
  });
  return open ? "form-" + shape : "";
}

std::string milliseconds(double ms) {
  return fmt::format("{:.1f} ms", ms);
}

}  // namespace

std::string on_screen(const Reply& reply) {
  if (!reply.turn.empty()) {
    return reply.turn;
  }
  return reply.place.empty() ? "/" : reply.place;
}

Record picture_view(const std::string& address, int width) {
  const std::string url = safe_url(address);
  if (upload_id(url).empty()) {
    return {{"image", url}, {"srcset", ""}};
  }
  if (!names_picture(url)) {
    return {{"image", ""}, {"srcset", ""}};
  }
  Strings copies;
  for (const int each : kPictureWidths) {
    copies.push_back(fmt::format("{0}?w={1} {1}w", url, each));
  }
  return {{"image", fmt::format("{}?w={}", url, width)}, {"srcset", join(copies, ", ")}};
}

Record chip_view(const Chip& chip) {
  return {{"label", chip.label},
          {"shape", chip.shape},
          {"args", chip.args.empty() ? "" : to_json(chip.args)},
          {"href", safe_url(chip.href)},
          {"writes", chip.writes},
          {"narrowed", has(chip.href, '&') ||
                           (has(chip.href, '?') && chip.href.find("?page=") == chip.href.npos)},
          {"about", ""},
          {"form", ""}};
}

std::string open_form(const Pour& pour) {
  for (const Part& part : pour.parts) {
    if (const auto* form = std::get_if<Form>(&part.body)) {
      return "form-" + form->shape;
    }
  }
  return {};
}

Record leaving_chip_view(const Chip& chip, const Pour& pour) {
  Record view = chip_view(chip);
  if (const std::string form = open_form(pour); !form.empty()) {
    view.set("leaves", form);
    view.set("pick", to_json(Record{{"shape", chip.shape}, {"args", chip.args}}));
  }
  return view;
}

Record part_view(const Spec& spec, const Reply& reply, const Part& part) {
  const bool confirming = reply.kind == Reply::Kind::confirm_write;
  Record view = std::visit(
      [&]<class Body>(const Body& body) {
        if constexpr (std::same_as<Body, Form>) {
          return form_view(spec, body, !reply.turn.empty() && !confirming);
        } else {
          return body_view(body);
        }
      },
      part.body);
  if (const auto* list = std::get_if<List>(&part.body); list && list->table) {
    view.set("table",
             table_view(spec, *list, view["items"].array(), part.id == reply.pour.parts[0].id));
  }
  if (const auto* list = std::get_if<List>(&part.body);
      list && list->controls && part.id == reply.pour.parts[0].id) {
    view.set("narrowing", controls_view(spec, *list, !reply.pour.said.empty()));
  }
  if (const auto* detail = std::get_if<Detail>(&part.body);
      detail && detail->choice && open_form(reply.pour).empty()) {
    view.set("picker", choice_view(spec, *detail->choice));
  }
  const Shape* shape = spec.shape(part.verify.shape);
  view.set("managed", shape && shape->managed);
  // These buttons take the open form along, so that without a script nothing typed is lost.
  view.set("actions", view_each(part.actions, [&](const Chip& chip) {
             Record action = chip_view(chip);
             action.set("form", form_for(reply.pour, chip.shape));
             return action;
           }));
  view.set("form", form_for(reply.pour, reply.shape));
  view.set("confirming", confirming);
  view.set("repeats", view["item"]["title"] == Value(reply.pour.phrase));
  view.set("after", on_screen(reply));
  return view;
}

Record verify_view(const Pour& pour) {
  Record view{{"lines", view_each(pour.parts, [](const Part& part) {
                 const Verify& line = part.verify;
                 return Record{{"part", part.id},
                               {"shape", line.shape},
                               {"area", line.area},
                               {"calls", join(line.calls, ", ")},
                               {"read", join(line.read, ", ")},
                               {"wrote", join(line.wrote, ", ")},
                               {"rows", line.rows},
                               {"time", milliseconds(line.ms)},
                               {"reason", line.reason}};
               })}};
  if (const auto& heard = pour.understood) {
    view.set("understood", Record{{"shape", heard->shape},
                                  {"args", heard->args.empty() ? "" : to_json(heard->args)},
                                  {"confidence", fmt::format("{:.0f}%", 100 * heard->confidence)},
                                  {"time", milliseconds(heard->ms)}});
  }
  return view;
}

}  // namespace decant
