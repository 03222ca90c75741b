#include "mcp/results.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "plan/drafts.hpp"
#include "pour/encoding.hpp"
#include "pour/plain.hpp"
#include "pour/read_only.hpp"

namespace decant {

namespace {

/// Without the members that are blank, which a model would pay to read.
Value lean(const Value& value) {
  if (value.is<Array>()) {
    Array items;
    std::ranges::transform(value.array(), std::back_inserter(items), lean);
    return items;
  }
  Record members;
  for (const auto& [name, member] : value.record()) {
    if (member.truthy() || member.is_number() || member.is<bool>()) {
      members.set(name, lean(member));
    }
  }
  return value.is<Record>() ? members : value;
}

/// What can be done next, as the calls that would do it.
Array as_calls(const Offering& offering, const Array& chips) {
  Array calls;
  for (const Value& chip : chips) {
    if (offering.tool(chip["shape"].text())) {
      calls.emplace_back(
          Record{{"label", chip["label"]}, {"tool", chip["shape"]}, {"arguments", chip["args"]}});
    } else if (chip["href"].text().starts_with("http")) {
      calls.emplace_back(Record{{"label", chip["label"]}, {"url", chip["href"]}});
    }
  }
  return calls;
}

Value item_for_model(const Offering& offering, const Value& encoded) {
  Record item = encoded.record();
  Record view;
  for (const char* name :
       {"subtitle", "text", "amount", "was", "badge", "facts", "href", "image"}) {
    view.set(name, encoded["view"][name]);
  }
  item.set("view", view);
  item.set("actions", as_calls(offering, encoded["actions"].array()));
  return item;
}

Record part_for_model(const Offering& offering, const Value& element) {
  Record part{{"type", element["type"]}};
  for (const auto& [name, member] : element["props"].record()) {
    if (name == "item") {
      part.set(name, item_for_model(offering, member));
    } else if (name == "items" || name == "suggestions") {
      Array items;
      for (const Value& item : member.array()) {
        items.push_back(item_for_model(offering, item));
      }
      part.set(name, items);
    } else if (name == "table") {
      part.set(name, member.is_null() ? member : Record{{"total", member["total"]}});
    } else if (name == "actions" || name == "next") {
      part.set(name, as_calls(offering, member.is<Array>() ? member.array() : Array(1, member)));
    } else if (!has(Strings{"token", "html", "controls", "choice", "filters", "previous", "address",
                            "pictures"},
                    name)) {
      part.set(name, member);
    }
  }
  return part;
}

/// What is to be confirmed comes first, since a client may show little.
std::string text_of(Pour pour) {
  std::ranges::stable_partition(
      pour.parts, [](const Part& part) { return std::holds_alternative<ConfirmWrite>(part.body); });

  Strings lines = plain_lines(read_only(pour));
  std::erase(lines, "");
  return join(lines, "\n");
}

/// What is wrong or missing, by the arguments' own names.
std::string text_of(const Form& form) {
  Strings lines;
  Strings missing;
  for (const Form::Input& field : form.fields) {
    Strings options;
    for (const Form::Option& option : field.options) {
      options.push_back(fmt::format("{} ({})", to_json(option.value), option.label));
    }
    if (field.error) {
      lines.push_back(*field.error);
    } else if (field.name == form.awaited || (field.required && field.value.is_null())) {
      missing.push_back(field.name);
    }
    if (field.name == form.awaited && !options.empty()) {
      lines.push_back(fmt::format("{} is one of: {}", field.name, join(options, ", ")));
    }
  }
  if (std::ranges::none_of(form.fields,
                           [](const Form::Input& one) { return one.error.has_value(); })) {
    lines.insert(lines.begin(), form.prompt);
  }
  lines.push_back(fmt::format("Nothing was done. Call {} again with all its arguments{}.",
                              form.shape,
                              missing.empty() ? "" : ", adding " + join(missing, ", ")));
  return join(lines, "\n");
}

std::string text_of(const Reply& reply) {
  for (const Part& part : reply.pour.parts) {
    if (const auto* form = std::get_if<Form>(&part.body); form && reply.kind == Reply::Kind::form) {
      return text_of(*form);
    }
  }
  return text_of(reply.pour);
}

/// What a model needs that a person who saw the page would not.
Strings hints_for(const Offering& offering, const Reply& reply, const std::string& link) {
  Strings hints;
  for (const Chip& chip : chips_in(read_only(reply.pour))) {
    if (chip.href.starts_with("http")) {
      hints.push_back(chip.label + ": " + chip.href);
    }
  }
  if (reply.kind == Reply::Kind::gate && offering.identity.visitor.email.empty() &&
      sign_in_shape(offering.spec)) {
    hints.push_back(
        fmt::format("The person can sign in at {0}, and make this client a token at {0}/-/clients.",
                    offering.origin));
  }
  if (reply.kind == Reply::Kind::gate && offering.names_conversation) {
    hints.push_back(
        fmt::format("Or, if an earlier result gave a {}, pass that.", kConversationArgument));
  }
  if (!link.empty()) {
    hints.push_back(
        "Nothing has changed yet. Give the person this link, to confirm it themselves: " + link);
  }
  return hints;
}

Record text_content(const std::string& text) {
  return {{"type", "text"}, {"text", text}};
}

}  // namespace

Record tool_result(const Offering& offering, const Reply& reply, const std::string& conversation,
                   const std::string& link) {
  const Value elements = encode(reply.pour)["elements"];
  Array parts;
  for (const Part& part : reply.pour.parts) {
    parts.emplace_back(part_for_model(offering, elements[part.id]));
  }
  const Record structured{{"kind", kind_name(reply.kind)},
                          {"heading", reply.pour.phrase},
                          {"parts", parts},
                          {"next", as_calls(offering, elements["chips"]["props"]["chips"].array())},
                          {"confirmAt", link},
                          {std::string(kConversationArgument), conversation}};
  Strings text = hints_for(offering, reply, link);
  text.insert(text.begin(), text_of(reply));
  if (!conversation.empty()) {
    text.push_back(fmt::format("{}: {}", kConversationArgument, conversation));
  }
  const bool failed =
      reply.kind == Reply::Kind::form || reply.kind == Reply::Kind::gate ||
      reply.kind == Reply::Kind::ask ||
      (!reply.pour.parts.empty() && std::holds_alternative<Failed>(reply.pour.parts[0].body));
  return {{"content", Array{text_content(join(text, "\n"))}},
          {"structuredContent", lean(structured)},
          {"isError", failed}};
}

Record tool_mistake(const std::string& text) {
  return {{"content", Array{text_content(text)}}, {"isError", true}};
}

Record elicitation_for(const Reply& reply) {
  const Record box{{"type", "boolean"}, {"title", confirmation_in(reply.pour)->label}};
  return {{"mode", "form"},
          {"message", text_of(reply.pour)},
          {"requestedSchema", Record{{"type", "object"},
                                     {"properties", Record{{"confirm", box}}},
                                     {"required", Strings{"confirm"}}}}};
}

bool is_approval(const Value& elicited) {
  return elicited["action"].text() == "accept" && elicited["content"]["confirm"] == Value(true);
}

}  // namespace decant
