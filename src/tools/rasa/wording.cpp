// A response's text as a spec's wording, in which only its {slot} placeholders are references.
#include <fmt/core.h>

#include <cctype>

#include "base/terminal_text.hpp"
#include "base/text.hpp"
#include "spec/expression.hpp"
#include "tools/rasa/bot.hpp"

namespace decant::rasa {

namespace {

/// Has no width. Wording has no escape, so this parts a `$` or `{` from the name after it.
constexpr std::string_view kWordJoiner = "\u2060";

struct Piece {
  std::string text;
  std::string slot;  ///< The placeholder after the text, if there is one.
};

/// As Python's `format` reads it: "{{" is one brace.
std::vector<Piece> pieces_of(const std::string& source) {
  const std::string whole = without_controls(trim(source));
  std::vector<Piece> pieces(1);
  for (std::string_view text = whole; !text.empty();) {
    const size_t end = text[0] == '{' ? text.find_first_of("{}\n\"? ", 1) : std::string_view::npos;
    if (end != std::string_view::npos && end > 1 && text[end] == '}') {
      pieces.back().slot = text.substr(1, end - 1);
      pieces.emplace_back();
      text.remove_prefix(end + 1);
    } else {
      pieces.back().text += text[0];
      text.remove_prefix(text.starts_with("{{") || text.starts_with("}}") ? 2 : 1);
    }
  }
  return pieces;
}

bool starts_reference(std::string_view text) {
  const std::string_view path = leading_path(text.substr(1));
  return !path.empty() &&
         (text[0] == '$' || (text[0] == '{' && text.substr(path.size() + 1).starts_with('?')));
}

/// Markdown has character references, though not in code.
std::string escaped(std::string_view text, bool follows_reference, bool& in_code) {
  std::string safe;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool extends_name = at == 0 && follows_reference &&
                              leading_path("x" + std::string(text.substr(0, 2))).size() > 1;
    in_code ^= text[at] == '`';
    if (!extends_name && !starts_reference(text.substr(at))) {
      safe += text[at];
    } else if (!in_code) {
      safe += fmt::format("&#{};", static_cast<int>(text[at]));
    } else {
      safe += extends_name ? fmt::format("{}{}", kWordJoiner, text[at])
                           : fmt::format("{}{}", text[at], kWordJoiner);
    }
  }
  return safe;
}

const Argument* argument_in(const Topic& topic, const std::string& slot) {
  const auto found = std::ranges::find_if(
      topic.arguments, [&](const Argument& argument) { return argument.slot.name == slot; });
  return found == topic.arguments.end() ? nullptr : &*found;
}

std::string initial_value(const Bot& bot, const std::string& name) {
  const Slot* slot = named(bot.project.slots, name);
  return slot ? printable(slot->initial) : "";
}

/// For a placeholder that no argument fills.
std::string stand_in(Bot& bot, const std::string& response, const std::string& slot) {
  const std::string initial = initial_value(bot, slot);
  const std::string shown = initial.empty() ? "…" : initial;
  bot.leave(
      bot.project.responses.at(response).file,
      fmt::format("`{}` shows the slot `{}`, which nothing fills there, as \"{}\". Reword it, "
                  "or work the value out in a plan",
                  response, slot, shown));
  return shown;
}

std::string as_link(const std::string& title, const std::string& url) {
  std::string address;
  for (const char letter : printable(trim(url))) {
    address += has(std::string_view("$<>(){} \\"), letter)
                   ? fmt::format("%{:02X}", static_cast<int>(letter))
                   : std::string(1, letter);
  }
  bool in_code = false;
  std::string words = escaped(printable(title), false, in_code);
  replace_each(words, "[", "\\[");
  replace_each(words, "]", "\\]");
  return fmt::format("[{}]({})", words, address);
}

}  // namespace

std::string as_label(std::string_view text) {
  std::string label;
  for (; !text.empty(); text.remove_prefix(1)) {
    label.append(1, text[0]).append(starts_reference(text) ? kWordJoiner : "");
  }
  return printable(trim(label));
}

const Variation* choose_variation(Bot& bot, const Topic& topic, const std::string& response) {
  const auto found = bot.project.responses.find(response);
  if (found == bot.project.responses.end()) {
    return nullptr;
  }
  const auto& [file, variations] = found->second;
  const auto flaws = [&](const Variation& variation) {
    const auto unfilled = std::ranges::count_if(pieces_of(variation.text), [&](const Piece& piece) {
      return !piece.slot.empty() && !argument_in(topic, piece.slot);
    });
    return std::tuple(variation.text.empty(), variation.is_conditional, unfilled);
  };
  const Variation& chosen = *std::ranges::min_element(variations, {}, flaws);
  bot.carried.insert(&found->second);
  if (std::ranges::any_of(variations, &Variation::is_conditional)) {
    bot.leave(file, fmt::format("`{}` varies by slot or channel, and now has one wording. Choose "
                                "among them in a Lua call",
                                response));
  } else if (variations.size() > 1) {
    bot.leave(file, fmt::format("`{}` has {} variations, of which one was kept", response,
                                variations.size()));
  }
  for (const std::string& key : chosen.other_keys) {
    bot.leave(file, fmt::format("the `{}` of `{}` was left out. Show it with `assemble` or a "
                                "template",
                                key, response));
  }
  return &chosen;
}

std::string as_say(Bot& bot, const Topic& topic, const std::string& response,
                   const Variation& variation) {
  std::string say;
  std::string pending;
  bool in_code = false;
  for (const Piece& piece : pieces_of(variation.text)) {
    pending += piece.text;
    if (const Argument* argument = piece.slot.empty() ? nullptr : argument_in(topic, piece.slot)) {
      say += escaped(std::exchange(pending, ""), !say.empty(), in_code);
      say += (argument->synonyms.empty() ? "$" : "$answer.") + argument->name;
    } else if (!piece.slot.empty()) {
      pending += stand_in(bot, response, piece.slot);
    }
  }
  say += escaped(pending, !say.empty(), in_code);
  say += variation.image.empty() ? "" : "\n\n!" + as_link("", variation.image);
  for (const Button& button : variation.buttons) {
    say += button.url.empty() ? "" : "\n\n" + as_link(button.title, button.url);
  }
  return std::string(trim(say));
}

std::string as_question(Bot& bot, const std::string& response, const Variation& variation) {
  std::string question;
  for (const Piece& piece : pieces_of(variation.text)) {
    question += piece.text + (piece.slot.empty() ? "" : stand_in(bot, response, piece.slot));
  }
  return printable(question);
}

}  // namespace decant::rasa
