// Reads sentences against an application, and compares what was read with JSON.
#pragma once

#include <algorithm>

#include "base/calendar.hpp"
#include "base/json.hpp"
#include "resolve/reading.hpp"
#include "tests/support/stocked.hpp"

namespace decant {

/// What was said, with `?argument` for the candidates of an unclear one ("off screen" if it points
/// past the screen), `!` for what was left unexplained, and `+` for further items.
inline Record as_record(const Arguments& arguments) {
  Record record = arguments.said;
  for (const Unclear& unclear : arguments.unclear) {
    Strings ids = unclear.candidates;
    std::ranges::sort(ids);
    record.set("?" + unclear.argument, unclear.off_screen ? Value("off screen") : Value(ids));
  }
  if (!arguments.unexplained.empty()) {
    record.set("!", arguments.unexplained);
  }
  Array more;
  for (const Arguments& item : arguments.more) {
    more.emplace_back(as_record(item));
  }
  if (!more.empty()) {
    record.set("+", more);
  }
  return record;
}

/// Each sentence, and the members of what it should give, in JSON with single quotes.
using Readings = std::vector<std::pair<std::string, std::string>>;

class Reader {
 public:
  explicit Reader(Stocked& stocked) : stocked_(stocked) {
    situation.viewer.visitor = "ann";
    situation.now = *parse_timestamp("2027-02-10T20:00:00Z");  // A Wednesday.
  }

  Situation situation;

  template <class Use>
  void read(const std::string& text, Use use) {
    must(stocked_.store->read([&](Connection& connection) -> Result<> {
      use(TRY(Reading::of(text, *stocked_.spec, *stocked_.catalogue, test_encoder(), situation,
                          connection)));
      return {};
    }));
  }

  void expect_arguments(const std::string& shape, const Readings& cases) {
    expect(cases, [&](const Reading& reading) {
      return as_record(must(reading.arguments_for(*stocked_.spec->shape(shape))));
    });
  }

  /// No members stand for no refinement.
  void expect_refinements(const Readings& cases) {
    expect(cases, [&](const Reading& reading) {
      return as_record(must(reading.refinement()).value_or(Arguments()));
    });
  }

  /// `maybe` marks an answer that is only possible, and no members stand for no answer.
  void expect_answers(const std::string& shape, const Record& args, const std::string& awaited,
                      const Readings& cases) {
    expect(cases, [&](const Reading& reading) {
      const FormAnswer answer = must(reading.answer({*stocked_.spec->shape(shape), args, awaited}));
      Record record = as_record(answer.arguments);
      if (answer.how == FormAnswer::How::possible) {
        record.set("maybe", true);
      }
      return record;
    });
  }

 private:
  template <class Make>
  void expect(const Readings& cases, Make make) {
    for (const auto& each : cases) {
      std::string json = "{" + each.second + "}";
      std::ranges::replace(json, '\'', '"');
      const Record wanted = must(parse_json(json)).record();
      read(each.first, [&](const Reading& reading) {
        const Record got = make(reading);
        EXPECT_TRUE(got == wanted) << each.first << " gave " << got << ", not " << wanted;
      });
    }
  }

  Stocked& stocked_;
};

/// For the tests that change nothing.
inline Stocked& unchanged_shop() {
  static Stocked shop;
  return shop;
}

}  // namespace decant
