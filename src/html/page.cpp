#include "html/page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/file_address.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "html/metadata.hpp"
#include "html/views.hpp"
#include "present/chips.hpp"

namespace decant {

namespace {

constexpr size_t kWelcomePictures = 3;

/// Enough to tell two versions of one page apart, and many times quicker than a secure digest.
std::string fingerprint_of(std::string_view text) {
  return fmt::format("{:016x}", std::hash<std::string_view>()(text));
}

/// A heading that would only repeat the pour's, or the form's above it, is left out.
bool is_headed(const Reply& reply, const Part& part) {
  return part.heading != reply.pour.phrase && part.verify.shape != reply.shape;
}

std::string render_part(const Templates& templates, const Spec& spec, const Reply& reply,
                        const Part& part) {
  const std::string& area = part.verify.area;
  Record view = part_view(spec, reply, part);
  view.set("heading", part.heading);
  const Record frame{{"id", part.id},
                     {"type", type_of(part)},
                     {"heading", is_headed(reply, part) ? part.heading : ""},
                     {"body", templates.render(type_of(part), area, view)},
                     // A table has them above its rows.
                     {"actions", view["table"].truthy() ? Value() : view["actions"]},
                     {"after", view["after"]}};
  return templates.render("part", area, frame);
}

/// A few of the page's own pictures, from its end, so that they do not stand next to their twins.
Strings welcome_pictures(const Pour& pour) {
  Strings pictures;
  for (const Part& part : pour.parts) {
    if (const auto* list = std::get_if<List>(&part.body)) {
      for (const Item& item : list->items) {
        pictures.insert(pictures.begin(),
                        picture_view(item.image, kPictureWidths[2])["image"].text());
      }
    }
  }
  std::erase(pictures, "");
  pictures.resize(pictures.size() < kWelcomePictures ? 0 : kWelcomePictures);
  return pictures;
}

/// Puts each button where the eye looks for it: a detail's beside its item's, and a write that
/// follows from a list with totals under those totals.
Pour arranged(Pour pour) {
  for (Part& part : pour.parts) {
    if (auto* detail = std::get_if<Detail>(&part.body)) {
      std::ranges::move(std::exchange(part.actions, {}), back_inserter(detail->item.actions));
    }
  }
  const auto* list = pour.parts.empty() ? nullptr : std::get_if<List>(&pour.parts[0].body);
  if (list && !list->facts.empty()) {
    std::ranges::copy_if(pour.chips, back_inserter(pour.parts[0].actions), &Chip::writes);
    std::erase_if(pour.chips, [](const Chip& chip) { return chip.writes; });
  }
  return pour;
}

Record pour_view(const Templates& templates, const Spec& spec, const Reply& reply) {
  const Pour pour = arranged(reply.pour);
  const auto is_form = [](const Part& part) { return std::holds_alternative<Form>(part.body); };
  const auto* detail = pour.parts.empty() ? nullptr : std::get_if<Detail>(&pour.parts[0].body);
  Record view{{"kind", kind_name(reply.kind)},
              {"phrase", pour.phrase},
              {"said", pour.said},
              {"after", on_screen(reply)},
              {"done", pour.done},
              {"titled", detail && detail->item.title == pour.phrase},
              {"split", pour.parts.size() > 1 && std::ranges::any_of(pour.parts, is_form)},
              {"chips", view_each(pour.chips, [&](const Chip& chip) {
                 return leaving_chip_view(chip, pour);
               })}};
  view.set("parts", view_each(pour.parts, [&](const Part& part) {
             return render_part(templates, spec, reply, part);
           }));
  if (reply.shape == spec.home && reply.pour.said.empty() && reply.kind != Reply::Kind::gate &&
      (!spec.home.empty() || reply.pour.phrase == spec.business.name)) {
    const Business& business = spec.business;
    view.set("welcome",
             Record{{"title", business.tagline.empty() ? business.name : business.tagline},
                    {"hints", spec.hints},
                    {"pictures", welcome_pictures(pour)}});
  }
  return view;
}

/// The top-level areas, and lone shapes such as signing in, that make sense for this visitor.
Array navigation(const Page& page) {
  Array links;
  for (const std::string& name : page.spec.top) {
    const Shape& shape = *page.spec.shape(name);
    const bool in_account = std::ranges::any_of(
        shape.plan, [](const Step& step) { return step.call.starts_with("identity."); });
    if ((shape.is_area || in_account) && page.identity.may_use(shape) &&
        page.identity.satisfies(shape.suggest)) {
      Record link = chip_view(chip_for(page.spec, shape));
      link.set("count", page.identity.counts[name].truthy() ? page.identity.counts[name] : Value());
      link.set("current", page.reply.address == "/" + name);
      links.emplace_back(std::move(link));
    }
  }
  return links;
}

Array footer_links(const Page& page) {
  Array links;
  for (const std::vector<Shape>* shapes : {&page.spec.shapes, &page.spec.pages}) {
    for (const Shape& shape : *shapes) {
      if (shape.footer && page.identity.may_use(shape)) {
        links.emplace_back(chip_view(chip_for(page.spec, shape)));
      }
    }
  }
  return links;
}

/// Of several turns in a row that only edit one form, the rail shows the last.
Array rail(const Page& page) {
  Array stops;
  const Turn* previous = nullptr;
  for (const Turn& turn : page.trail) {
    const bool edits = previous && previous->shape == turn.shape && turn.said.empty() &&
                       previous->said.empty() && previous->kind != "answer" &&
                       previous->kind != "composite";
    if (edits) {
      stops.pop_back();
    }
    stops.emplace_back(Record{{"turn", turn.id},
                              {"said", turn.said},
                              {"phrase", turn.phrase},
                              {"current", turn.id == page.reply.turn}});
    previous = &turn;
  }
  return stops;
}

Record notification_view(const Reply& reply) {
  const auto& parts = reply.pour.parts;
  const auto* note = parts.empty() ? nullptr : std::get_if<Note>(&parts[0].body);
  return {{"turn", reply.turn}, {"text", note ? note->text : reply.pour.phrase}};
}

/// Each link leads to the same place in that language, and a turn's back to the conversation.
Array switcher(const Page& page) {
  const Spec& spec = page.spec;
  const std::string place =
      page.reply.turn.empty() && !page.reply.place.empty() ? page.reply.place : "/";
  Array links;
  for (const Language& language : spec.languages) {
    links.emplace_back(
        Record{{"code", language.code},
               {"name", language.locale.language_name()},
               {"href", fmt::format("/-/language/{}?to={}", language.code, percent_encode(place))},
               {"current", language.code == spec.language}});
  }
  return links.size() > 1 ? links : Array();
}

/// `/` resumes a conversation, so once there is one the logo leads to the home's own address.
std::string home_link(const Page& page) {
  const Shape* home = page.spec.shape(page.spec.home);
  const std::string address = home && !page.trail.empty() ? address_of(page.spec, *home, {}) : "";
  return address.empty() ? "/" : address;
}

}  // namespace

std::string render_pour(const Templates& templates, const Spec& spec, const Reply& reply) {
  return templates.render("pour", reply.area, pour_view(templates, spec, reply));
}

PageContent render_content(const Templates& templates, const Page& page) {
  const Reply& reply = page.reply;
  PageContent content{render_pour(templates, page.spec, reply),
                      templates.render("verify", reply.area, verify_view(reply.pour)),
                      metadata_view(page)};
  content.fingerprint =
      fingerprint_of(templates.digest() + content.pour + to_json(content.metadata));
  return content;
}

Html render_page(const Templates& templates, const Page& page) {
  return render_page(templates, page, render_content(templates, page));
}

Html render_page(const Templates& templates, const Page& page, const PageContent& content) {
  const Business& business = page.spec.business;
  const Reply& reply = page.reply;
  Record view{{"language", business.locale.tag()},
              {"business", Record{{"name", business.name},
                                  {"tagline", business.tagline},
                                  {"logo", safe_url(business.logo)}}},
              {"home", home_link(page)},
              {"styles", templates.style_sheets()},
              {"script", templates.script()},
              {"navigation", navigation(page)},
              {"footer", footer_links(page)},
              {"rail", rail(page)},
              {"notifications", view_each(page.notifications, notification_view)},
              {"email", page.identity.visitor.email},
              {"area", reply.area},
              {"form", open_form(reply.pour)},
              {"after", on_screen(reply)},
              {"address", reply.place.empty() ? reply.address : reply.place}};
  view.set("languages", switcher(page));
  view.set("spoken", page.spec.languages.size() > 1 ? business.locale.language_name() : "");
  view.set("awaiting", std::ranges::any_of(reply.pour.parts, [](const Part& part) {
             return std::holds_alternative<Pending>(part.body);
           }));
  std::string fingerprint = fingerprint_of(content.fingerprint + to_json(view));
  view.set("meta", content.metadata);
  view.set("pour", content.pour);
  view.set("verify", content.verify);
  return {templates.render("page", reply.area, view), std::move(fingerprint)};
}

}  // namespace decant
