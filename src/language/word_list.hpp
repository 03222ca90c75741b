// The language's data: named lists of words, phrases and messages, from languages/en/*.txt.
//
//     # A comment.
//     [yes]                      the list "assent.yes", if this is assent.txt
//     yes | yep | go ahead       entries, separated by bars or line breaks
//     twenty = 20                an entry with a value, which is the rest of the line
//     one | a single = 1         several entries with the same value
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/embedded.hpp"
#include "base/value.hpp"

namespace decant {

/// Entries that are matched against a `Sentence` are written as its words are: in lower case,
/// without apostrophes, and with a space on either side of a mark.
class WordList {
 public:
  void add(std::string_view entry, std::string_view value = {});

  bool has(std::string_view entry) const { return values_.contains(entry); }
  /// Empty if there is no such entry, or it has no value.
  const std::string& value(std::string_view entry) const;
  /// In the file's order.
  const Strings& entries() const { return entries_; }
  /// The number of space-separated words in the longest entry.
  size_t longest() const { return longest_; }

 private:
  Strings entries_;
  std::map<std::string, std::string, std::less<>> values_;
  size_t longest_ = 0;
};

using WordLists = std::map<std::string, WordList, std::less<>>;

struct ListLine {
  std::string list;
  Strings entries;
  std::optional<std::string> value;
  int number = 0;
};

/// In order. A heading is a line with no entries.
std::vector<ListLine> list_lines(std::string_view text);

/// The lists of one file, each named by `prefix` and its heading.
WordLists parse_word_lists(std::string_view text, std::string_view prefix);

/// The list "file.heading", which lasts as long as the program. The files are parsed on first use.
/// A name that no file has is a fault of the program, and throws `std::logic_error`.
const WordList& word_list(std::string_view name);

/// The bytes of languages/en/`path`, for data in another format. It throws likewise.
std::string_view language_file(std::string_view path);

/// Everything under languages/.
std::span<const EmbeddedFile> language_files();

}  // namespace decant
