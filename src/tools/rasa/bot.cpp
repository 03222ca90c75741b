#include "tools/rasa/bot.hpp"

#include <cctype>

#include "base/text.hpp"
#include "language/move.hpp"

namespace decant::rasa {

void Names::reserve(std::string_view name) {
  taken_.insert(lower(name));
}

std::string Names::claim(std::string_view wanted, const std::string& fallback) {
  std::string stem = camel_case(fold(name_as_words(wanted))).substr(0, longest_);
  if (stem.empty() || std::isalpha(static_cast<unsigned char>(stem[0])) == 0) {
    stem = fallback + stem;
  } else if (taken_.contains(lower(stem))) {
    stem += capitalise(fallback);
  }
  std::string name = stem;
  for (int number = 2; !taken_.insert(lower(name)).second; ++number) {
    name = stem + std::to_string(number);
  }
  return name;
}

void Bot::leave(const std::string& file, const std::string& what) {
  if (left_.insert(file + what).second) {
    project.leftovers.push_back({file, what});
  }
}

const Topic* Bot::topic_of(const std::string& intent) const {
  const auto found = std::ranges::find_if(topics, [&](const Topic& topic) {
    return std::ranges::count(topic.intents, intent, &Intent::name) > 0;
  });
  return found == topics.end() ? nullptr : &*found;
}

const Topic* Bot::topic_of_form(const std::string& form) const {
  const auto found = std::ranges::find_if(
      topics, [&](const Topic& topic) { return topic.form && topic.form->name == form; });
  return found == topics.end() ? nullptr : &*found;
}

std::string title_of(std::string_view name) {
  std::string words = printable(name);
  std::ranges::replace_if(words, [](char c) { return c == '/' || c == '.' || c == '+'; }, '_');
  words = name_as_words(words);
  return words.empty() ? "Untitled" : as_label(capitalise(shorten(words, 80)));
}

bool is_courtesy(const Intent& intent) {
  const auto count = std::ranges::count_if(intent.examples, [](const Annotated& example) {
    return has(std::array{Move::greeting, Move::thanks, Move::farewell}, read_move(example.text));
  });
  return count * 2 > std::ssize(intent.examples);
}

}  // namespace decant::rasa
