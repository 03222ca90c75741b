#include "plan/context.hpp"

#include <algorithm>
#include <utility>

#include "trail/tokens.hpp"

namespace decant {

namespace {

Record encode_request(const ShapeRequest& request) {
  const Arguments& arguments = request.arguments;
  Array unclear;
  for (const Unclear& one : arguments.unclear) {
    unclear.emplace_back(
        Record{{"argument", one.argument}, {"words", one.words}, {"candidates", one.candidates}});
  }
  return {{"shape", request.shape},
          {"said", arguments.said},
          {"unclear", unclear},
          {"unexplained", arguments.unexplained}};
}

ShapeRequest decode_request(const Value& encoded, const std::string& usual_shape) {
  Arguments arguments{encoded["said"].record()};
  arguments.unexplained = encoded["unexplained"].strings();
  for (const Value& one : encoded["unclear"].array()) {
    arguments.unclear.push_back(
        {one["argument"].text(), one["words"].text(), one["candidates"].strings()});
  }
  return {encoded["shape"].truthy() ? encoded["shape"].text() : usual_shape, std::move(arguments)};
}

Value encode_draft(const std::optional<Draft>& draft) {
  if (!draft) {
    return {};
  }
  Array more;
  for (const ShapeRequest& request : draft->agenda) {
    more.emplace_back(encode_request(request));
  }
  return Record{{"shape", draft->shape},
                {"args", draft->args},
                {"rejected", draft->rejected},
                {"errors", draft->errors},
                {"awaited", draft->awaited},
                {"token", draft->token},
                {"choices", draft->choices},
                {"more", more},
                {"id", draft->id},
                {"seen", draft->seen}};
}

std::optional<Draft> decode_draft(const Value& encoded, const Spec& spec) {
  if (!spec.shape(encoded["shape"].text())) {
    return std::nullopt;
  }
  Draft draft{encoded["shape"].text(),    encoded["args"].record(),  encoded["rejected"].record(),
              encoded["errors"].record(), encoded["awaited"].text(), encoded["token"].text(),
              encoded["choices"].record()};
  for (const Value& one : encoded["more"].array()) {
    if (ShapeRequest request = decode_request(one, draft.shape); spec.shape(request.shape)) {
      draft.agenda.push_back(std::move(request));
    }
  }
  draft.id = encoded["id"].truthy() ? encoded["id"].text() : draft_of_token(draft.token);
  draft.seen = encoded["seen"].record();
  return draft;
}

}  // namespace

const Draft* Context::form_at_hand() const {
  return open ? &*open : offered && !paused.empty() ? &paused.back() : nullptr;
}

const Draft* Context::draft_of(std::string_view name) const {
  if (open && open->shape == name) {
    return &*open;
  }
  const auto found = std::ranges::find(paused, name, &Draft::shape);
  return found == paused.end() ? nullptr : &*found;
}

Draft* Context::draft_of(std::string_view name) {
  return const_cast<Draft*>(std::as_const(*this).draft_of(name));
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
  Array actions;
  for (const RowAction& action : context.actions) {
    actions.emplace_back(
        Record{{"label", action.label}, {"shape", action.shape}, {"args", action.args}});
  }
  return Record{{"area", context.area},
                {"shape", context.shape},
                {"args", context.args},
                {"screen", screen},
                {"paused", paused},
                {"open", encode_draft(context.open)},
                {"offered", context.offered},
                {"gated", encode_draft(context.gated)},
                {"actions", actions},
                {"focus", context.focus},
                {"wishes", context.wishes},
                {"written", context.written},
                {"misses", context.misses},
                {"language", context.language},
                {"undo", context.undo ? Value(encode_request(*context.undo)) : Value()}};
}

Value encode(const Context& context, const Spec& spec) {
  Record encoded = encode(context).record();
  if (context.open && spec.languages.size() > 1) {
    encoded.set("shownIn", spec.language);
  }
  return encoded;
}

bool is_in_other_language(const Value& encoded, const Spec& spec) {
  return encoded["shownIn"].truthy() && encoded["shownIn"].text() != spec.language;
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
  for (const Value& action : encoded["actions"].array()) {
    if (spec.shape(action["shape"].text())) {
      context.actions.push_back(
          {action["label"].text(), action["shape"].text(), action["args"].record()});
    }
  }
  context.focus = encoded["focus"].record();
  context.wishes = encoded["wishes"].record();
  context.written = encoded["written"].text();
  context.misses = encoded["misses"].integer();
  context.language = encoded["language"].text();
  if (spec.shape(encoded["undo"]["shape"].text())) {
    context.undo = decode_request(encoded["undo"], "");
  }
  context.open = decode_draft(encoded["open"], spec);
  context.gated = decode_draft(encoded["gated"], spec);
  context.offered = encoded["offered"].truthy() && !context.paused.empty();
  return context;
}

}  // namespace decant
