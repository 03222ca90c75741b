#include "language/word_list.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/embedded.hpp"
#include "base/text.hpp"

namespace decant {

std::span<const EmbeddedFile> language_files();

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

WordLists parse_word_lists(std::string_view text, std::string_view prefix) {
  constexpr std::string_view kEquals = " = ";
  WordLists lists;
  WordList* list = nullptr;
  for (const std::string& untrimmed : split(text, '\n')) {
    const std::string_view line = trim(untrimmed);
    if (line.starts_with('[') && line.ends_with(']')) {
      list = &lists[std::string(prefix).append(line.substr(1, line.size() - 2))];
    } else if (list && !line.starts_with('#')) {
      const size_t equals = line.find(kEquals);
      const std::string_view value =
          equals == std::string_view::npos ? "" : trim(line.substr(equals + kEquals.size()));
      for (const std::string& entry : split(line.substr(0, equals), '|')) {
        list->add(trim(entry), value);
      }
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
