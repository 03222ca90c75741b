#include "language/word_list.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/embedded.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

constexpr std::string_view kLanguageFolder = "en/";

WordLists load_word_lists() {
  constexpr std::string_view kExtension = ".txt";
  WordLists lists;
  for (const EmbeddedFile& file : language_files()) {
    if (file.path.starts_with(kLanguageFolder) && file.path.ends_with(kExtension)) {
      std::string_view name = file.path.substr(kLanguageFolder.size());
      name.remove_suffix(kExtension.size());
      lists.merge(parse_word_lists(file.bytes, std::string(name) + "."));
    }
  }
  return lists;
}

}  // namespace

void WordList::add(std::string_view entry, std::string_view value) {
  if (!entry.empty() && values_.emplace(entry, value).second) {
    entries_.emplace_back(entry);
    longest_ = std::max(longest_, static_cast<size_t>(std::ranges::count(entry, ' ')) + 1);
  }
}

const std::string& WordList::value(std::string_view entry) const {
  static const std::string none;
  const auto found = values_.find(entry);
  return found == values_.end() ? none : found->second;
}

std::vector<ListLine> list_lines(std::string_view text) {
  constexpr std::string_view kEquals = " = ";
  std::vector<ListLine> lines;
  std::optional<std::string> list;
  int number = 0;
  for (const std::string& untrimmed : split(text, '\n')) {
    const std::string_view line = trim(untrimmed);
    ++number;
    if (line.starts_with('[') && line.ends_with(']')) {
      list = line.substr(1, line.size() - 2);
      lines.push_back({.list = *list, .number = number});
    } else if (list && !line.empty() && !line.starts_with('#')) {
      const size_t equals = line.find(kEquals);
      ListLine& read = lines.emplace_back(ListLine{.list = *list, .number = number});
      if (equals != std::string_view::npos) {
        read.value = trim(line.substr(equals + kEquals.size()));
      }
      for (const std::string& entry : split(line.substr(0, equals), '|')) {
        read.entries.emplace_back(trim(entry));
      }
    }
  }
  return lines;
}

WordLists parse_word_lists(std::string_view text, std::string_view prefix) {
  WordLists lists;
  for (const ListLine& line : list_lines(text)) {
    WordList& list = lists[std::string(prefix).append(line.list)];
    for (const std::string& entry : line.entries) {
      list.add(entry, line.value.value_or(""));
    }
  }
  return lists;
}

const WordList& word_list(std::string_view name) {
  static const WordLists lists = load_word_lists();
  const auto found = lists.find(name);
  if (found == lists.end()) {
    throw std::logic_error("the language has no list " + std::string(name));
  }
  return found->second;
}

std::string_view language_file(std::string_view path) {
  for (const EmbeddedFile& file : language_files()) {
    if (file.path.starts_with(kLanguageFolder) &&
        file.path.substr(kLanguageFolder.size()) == path) {
      return file.bytes;
    }
  }
  throw std::logic_error("the language has no file " + std::string(path));
}

}  // namespace decant
