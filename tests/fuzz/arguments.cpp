// Arguments from a sentence: amounts, dates, names, addresses, facets and rows.
#include "base/calendar.hpp"
#include "base/text.hpp"
#include "resolve/reading.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/stocked.hpp"

namespace decant::fuzz {

namespace {

/// An archetype with something on screen, and those of its shapes whose inputs differ most.
struct Scene {
  Stocked stocked;
  Situation situation;
  Strings shapes;
};

void check_arguments(const Shape& shape, const Arguments& arguments) {
  for (const auto& [name, value] : arguments.said) {
    require(named(shape.input, name) != nullptr, "only the shape's own arguments are read");
  }
  for (const Arguments& item : arguments.more) {
    check_arguments(shape, item);
  }
}

void check_reading(const Reading& reading, std::string_view text, const Scene& scene) {
  size_t end = 0;
  for (const Mention& mention : reading.mentions()) {
    require(end <= mention.begin && mention.begin < mention.end && mention.end <= text.size(),
            "mentions are in order, apart, and within the text");
    end = mention.end;
  }
  must(reading.refinement());
  for (const std::string& name : scene.shapes) {
    const Shape& shape = *scene.stocked.spec->shape(name);
    check_arguments(shape, must(reading.arguments_for(shape)));
    const std::string& awaited = shape.input[text.size() % shape.input.size()].name;
    check_arguments(shape, must(reading.answer({shape, {}, awaited})).arguments);
  }
}

}  // namespace

void arguments(std::string_view input) {
  static const Instant now = *parse_timestamp("2027-02-10T20:00:00Z");
  static const Scene shop{Stocked(),
                          {.screen = {{"findProducts", "product", {"camp-mug", "cedar-candle"}}},
                           .last_shape = "findProducts",
                           .last_args = {{"text", "mugs"}, {"maxPrice", 30}},
                           .now = now},
                          {"findProducts", "addToCart", "compareProducts", "checkout", "spend"}};
  static const Scene inn{Stocked(shop_folder().parent_path() / "booking"),
                         {.screen = {{"findRooms", "room", {"lighthouse", "garden"}}}, .now = now},
                         {"findRooms", "bookRoom", "extendStay", "remindMe"}};
  for (const Scene* scene : {&shop, &inn}) {
    const Stocked& stocked = scene->stocked;
    must(stocked.store->read([&](Connection& connection) -> Result<> {
      check_reading(TRY(Reading::of(input, *stocked.spec, *stocked.catalogue, test_encoder(),
                                    scene->situation, connection)),
                    input, *scene);
      return {};
    }));
  }
}

}  // namespace decant::fuzz
