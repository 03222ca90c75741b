#include "engine/context.hpp"

#include <algorithm>

namespace decant {

namespace {

Record encode_arguments(const Arguments& arguments) {
  Array unclear;
  for (const Unclear& one : arguments.unclear) {
    unclear.emplace_back(
        Record{{"argument", one.argument}, {"words", one.words}, {"candidates", one.candidates}});
  }
  return {{"said", arguments.said}, {"unclear", unclear}};
}

Arguments decode_arguments(const Value& encoded) {
  Arguments arguments{encoded["said"].record()};
  for (const Value& one : encoded["unclear"].array()) {
    arguments.unclear.push_back(
        {one["argument"].text(), one["words"].text(), one["candidates"].strings()});
  }
  return arguments;
}

Value encode_draft(const std::optional<Draft>& draft) {
  if (!draft) {
    return {};
  }
  Array more;
  for (const Arguments& arguments : draft->more) {
    more.emplace_back(encode_arguments(arguments));
  }
  return Record{{"shape", draft->shape},       {"args", draft->args},
                {"rejected", draft->rejected}, {"errors", draft->errors},
                {"awaited", draft->awaited},   {"token", draft->token},
                {"choices", draft->choices},   {"more", more}};
}

std::optional<Draft> decode_draft(const Value& encoded, const Spec& spec) {
  if (!spec.shape(encoded["shape"].text())) {
    return std::nullopt;
  }
  Draft draft{encoded["shape"].text(),    encoded["args"].record(),  encoded["rejected"].record(),
              encoded["errors"].record(), encoded["awaited"].text(), encoded["token"].text(),
              encoded["choices"].record()};
  for (const Value& arguments : encoded["more"].array()) {
    draft.more.push_back(decode_arguments(arguments));
  }
  return draft;
}

}  // namespace

const Draft* Context::draft_of(std::string_view name) const {
  if (open && open->shape == name) {
    return &*open;
  }
  const auto found = std::ranges::find(paused, name, &Draft::shape);
  return found == paused.end() ? nullptr : &*found;
}

Value encode(const Context& context) {
  Array screen;
  for (const Listed& listed : context.screen) {
    screen.emplace_back(
        Record{{"part", listed.part}, {"entity", listed.entity}, {"ids", listed.ids}});
  }
  Array paused;
  for (const Draft& draft : context.paused) {
    paused.push_back(encode_draft(draft));
  }
  return Record{{"area", context.area},       {"shape", context.shape},
                {"args", context.args},       {"screen", screen},
                {"paused", paused},           {"open", encode_draft(context.open)},
                {"offered", context.offered}, {"gated", encode_draft(context.gated)}};
}

Context decode_context(const Value& encoded, const Spec& spec) {
  Context context;
  if (spec.area(encoded["area"].text())) {
    context.area = encoded["area"].text();
  }
  if (spec.shape(encoded["shape"].text())) {
    context.shape = encoded["shape"].text();
  }
  context.args = encoded["args"].record();
  for (const Value& listed : encoded["screen"].array()) {
    if (spec.entity(listed["entity"].text())) {
      context.screen.push_back(
          {listed["part"].text(), listed["entity"].text(), listed["ids"].strings()});
    }
  }
  for (const Value& draft : encoded["paused"].array()) {
    if (auto decoded = decode_draft(draft, spec)) {
      context.paused.push_back(*std::move(decoded));
    }
  }
  context.open = decode_draft(encoded["open"], spec);
  context.gated = decode_draft(encoded["gated"], spec);
  context.offered = encoded["offered"].truthy() && !context.paused.empty();
  return context;
}

}  // namespace decant
