// Renders replies that a test builds, with the templates of a small application.
#pragma once

#include <gmock/gmock.h>

#include "html/page.hpp"
#include "tests/support/apps.hpp"

namespace decant {

using testing::HasSubstr;
using testing::Not;

class Pages : public testing::Test {
 protected:
  Pages() {
    write_spec(folder, R"(
      "personas": {"member": {"when": "identity.email != null"}, "stranger": {"when": "true"}},
      "shapes": {
        "outer": {"asks": "Outer", "shapes": {
          "terms": {"asks": "Terms", "say": "Be kind.", "address": "terms", "footer": true},
          "inner": {"asks": "Inner", "shapes": {"deep": {"asks": "Deep", "say": "Deep."}}}}},
        "club": {"asks": "Club", "allow": ["member"], "shapes": {
          "news": {"asks": "News", "say": "None."}}}})");
  }

  static Reply reply_of(Part::Body body, const std::string& area = "outer") {
    Reply reply{.turn = "t_1", .area = area, .shape = "terms", .pour = {.phrase = "Phrase"}};
    reply.pour.parts.push_back({"terms", "Terms", std::move(body), {}, {"terms", area}});
    return reply;
  }

  Html page(const Reply& reply, const std::string& canonical = "") const {
    const auto spec = must_load(folder.path());
    const auto templates = Templates::load(*spec);
    if (!templates) {
      throw std::runtime_error(describe(templates.error(), folder.path()));
    }
    return render_page(*templates, {*spec, reply, identity, {}, "https://a.example", canonical});
  }

  std::string html(Part::Body body, const std::string& area = "outer") const {
    return page(reply_of(std::move(body), area)).text;
  }

  Scratch folder;
  Identity identity{.persona = "stranger"};
};

}  // namespace decant
