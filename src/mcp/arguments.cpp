#include "mcp/arguments.hpp"

#include "base/text.hpp"
#include "plan/sentence.hpp"
#include "resolve/tool_calls.hpp"
#include "run/run.hpp"

namespace decant {

namespace {

Result<> name_values(Pass& pass, const Edition& edition, const Shape& shape, Record& arguments) {
  const Situation situation = situation_of(pass.dialogue);
  const Chooser chooser{*edition.interpreter, situation, *edition.catalogue, pass.connection};
  const Shape& written = *edition.spec->as_written().shape(shape.name);
  const Record refused = TRY(pass.filler(shape).fill({}, arguments)).draft.errors;
  for (const Field& field : written.input) {
    const std::string words = arguments[field.name].text();
    if (!words.empty() &&
        (field.type.entity.empty() ? !field.facet.empty() : refused.contains(field.name))) {
      const Value known = TRY(value_named(chooser, written, field, words));
      arguments.set(field.name, known.is_null() ? Value(words) : known);
    }
  }
  return {};
}

}  // namespace

Task<Result<Record>> with_known_values(Engine& engine, Edition edition, std::string cookie,
                                       const Shape& shape, Record arguments) {
  const std::function<Result<>(Pass&)> work = [&](Pass& pass) {
    return pass.dialogue.may_use(shape) ? name_values(pass, edition, shape, arguments) : Result<>();
  };
  const Result<> read = co_await engine.read_as(edition, cookie, work);
  co_return read ? Result<Record>(arguments) : read.error();
}

}  // namespace decant
