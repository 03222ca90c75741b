#include "language/phrasebook/phrasebook.hpp"

#include "base/text.hpp"
#include "language/words.hpp"

namespace decant {
namespace {

/// Code matches these, so no file need have them.
constexpr std::string_view kBuiltInLists = "noun digits words name start end";

void check_headings(const Phrasebook::File& file, std::vector<Phrasebook::Flaw>& flaws) {
  bool has_heading = false;
  int number = 0;
  for (const std::string& untrimmed : split(file.text, '\n')) {
    const std::string_view line = trim(untrimmed);
    ++number;
    if (line.starts_with('[') && !has(line, ']')) {
      flaws.push_back({file.path, number, "a [ has no ]"});
    } else if (!has_heading && !line.empty() && line[0] != '#' && line[0] != '[') {
      flaws.push_back({file.path, number, "this line is under no [heading]"});
    }
    has_heading = has_heading || (!line.empty() && line[0] != '#');
  }
}

}  // namespace

Phrasebook::Phrasebook(std::string language, std::span<const File> files, std::vector<Flaw>& flaws)
    : language_(std::move(language)) {
  std::vector<std::pair<const File*, ListLine>> lines;
  for (const File& file : files) {
    check_headings(file, flaws);
    if (file.path.ends_with("/language.txt")) {
      read_habits(file.text);
      continue;
    }
    for (ListLine& line : list_lines(file.text)) {
      root_of(line.list);
      lines.emplace_back(&file, std::move(line));
    }
  }
  const std::vector<ListLine> spelled =
      language_ == "en" ? std::vector<ListLine>() : spelled_lines(language_);
  for (const char* list : {"noun", "number", "ordinal", "month", "weekday"}) {
    root_of(list);
  }
  for (const auto& [file, line] : lines) {
    has_phrases_ = has_phrases_ || !line.entries.empty();
    if (const Result<> added = add_line(line, file->path.ends_with("/things.txt")); !added) {
      flaws.push_back({file->path, line.number, added.error().message});
    }
  }
  for (const ListLine& line : spelled) {
    std::ignore = add_line(line, false);
  }
}

std::string Phrasebook::stem(std::string_view word) const {
  return fold(stem_in(language_, word));
}

void Phrasebook::read_habits(std::string_view text) {
  for (const ListLine& line : list_lines(text)) {
    if (line.list == "compounds" && links_.empty()) {
      links_.emplace_back();
    }
    for (const std::string& entry : line.entries) {
      if (line.list == "plurals") {
        plurals_.push_back(fold(entry));
      } else if (line.list == "compounds") {
        links_.push_back(fold(entry));
      } else if (line.list == "spellings" && line.value) {
        spellings_.emplace_back(entry, *line.value);
      }
      capitalises_nouns_ = capitalises_nouns_ || line.list == "capitals";
    }
  }
}

size_t Phrasebook::root_of(const std::string& list) {
  const auto [root, is_new] = rules_.roots.try_emplace(list, rules_.nodes.size());
  if (is_new) {
    rules_.nodes.emplace_back();
  }
  return root->second;
}

Result<> Phrasebook::add_line(const ListLine& line, bool is_thing) {
  for (const std::string& text : line.entries) {
    if (!line.value && !has(text, '<') && !text.starts_with('[') &&
        (has(text, '=') || !line.list.starts_with('_'))) {
      return Error{"bad_phrase", R"(write " = ", with its spaces, before the English)"};
    }
    const Pattern pattern = TRY(parse_pattern(text));
    PhraseRules::Entry entry{TRY(parse_gloss(line.value.value_or("_"), pattern.slots)),
                             rules_.entries.size(), is_thing, is_thing && line.list == "noun"};
    for (size_t slot = 1; !line.value && slot <= pattern.slots; ++slot) {
      entry.gloss.push_back({.slot = slot});
    }
    for (const GlossStep& step : entry.gloss) {
      english_.insert(lower(step.text));
    }
    const PhraseRules::Entry& kept = rules_.entries.emplace_back(std::move(entry));
    for (const std::vector<PatternStep>& way : pattern.ways) {
      size_t node = root_of(line.list);
      for (const PatternStep& step : way) {
        if (step.kind != PatternStep::Kind::word && !among(step.text, kBuiltInLists) &&
            !rules_.roots.contains(step.text)) {
          return Error{"bad_phrase", "there is no list [" + step.text + "]"};
        }
        node = add_step(node, step, kept, line.list);
      }
      if (way.size() == 1 && way[0].kind == PatternStep::Kind::word) {
        words_.at(fold(way[0].text)).stands_alone = true;
      }
      const PhraseRules::Entry*& ending = rules_.nodes[node].entry;
      ending = ending ? ending : &kept;
    }
  }
  return {};
}

size_t Phrasebook::add_step(size_t node, const PatternStep& step, const PhraseRules::Entry& entry,
                            const std::string& list) {
  PhraseRules::Node& from = rules_.nodes[node];
  const size_t fresh = rules_.nodes.size();
  if (step.kind != PatternStep::Kind::word) {
    const auto edge = std::ranges::find(from.lists, step, &PhraseRules::Node::ListEdge::step);
    if (edge != from.lists.end()) {
      return edge->next;
    }
    from.lists.push_back({step, fresh});
    rules_.nodes.emplace_back();
    return fresh;
  }
  const std::string folded = fold(step.text);
  for (auto [edge, end] = from.words.equal_range(folded); edge != end; ++edge) {
    if (edge->second.lower == step.text) {
      return edge->second.next;
    }
  }
  if (folded != step.text) {
    accented_.insert(step.text);
  }
  std::string respelt = step.text;
  for (const auto& [letter, other] : spellings_) {
    replace_each(respelt, letter, other);
  }
  Strings keys{folded};
  keys.insert(keys.end(), respelt == step.text || fold(respelt) == folded ? 0 : 1, fold(respelt));
  for (const std::string& key : keys) {
    from.words.emplace(key, PhraseRules::Node::WordEdge{step.text, fresh});
    const auto [listed, is_new] = words_.try_emplace(key, Listed{step.text});
    listed->second.is_thing |= entry.is_thing || list == "number";
    listed->second.is_grammar |= !entry.is_thing && node == root_of(list);
    if (is_new) {
      by_stem_[stem(key == folded ? step.text : key)].push_back(key);
    }
  }
  rules_.nodes.emplace_back();
  return fresh;
}

}  // namespace decant
