#include "tools/rasa/yaml.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <bit>
#include <map>
#include <sstream>

#include "base/json.hpp"
#include "base/text.hpp"
#include "tools/conversion.hpp"

namespace decant::rasa {

namespace {

constexpr size_t kMostMegabytes = 20;
constexpr size_t kMostKeys = 10'000;
constexpr size_t kDeepestYaml = 40;
/// About the bytes that a document takes in memory once its aliases are expanded.
constexpr size_t kHeaviestYaml = 100'000'000;
constexpr size_t kWeightOfNode = 100;

/// yaml-cpp writes the escapes `\_` and `\N` as one Latin-1 byte each.
std::string with_whole_characters(const std::string& scalar) {
  std::string text;
  int owed = 0;
  for (const char byte : scalar) {
    const int ones = std::countl_one(static_cast<unsigned char>(byte));
    text += ones == 1 && owed == 0 ? "\xC2" : "";
    text += byte;
    owed = ones > 1 ? ones - 1 : std::max(owed - 1, 0);
  }
  return text;
}

/// Rasa reads an emoji that is escaped as in JSON, "\uD83D\uDE00", and yaml-cpp refuses one.
std::string with_surrogates_joined(std::string_view source) {
  constexpr size_t kLength = 12;
  std::string text;
  for (size_t at = 0; (at = source.find("\\u")) != std::string_view::npos;) {
    const auto pair = parse_json(fmt::format("\"{}\"", source.substr(at, kLength)));
    const bool joins = pair && pair->text().size() == 4 && count_characters(pair->text()) == 1;
    text.append(source.substr(0, at)).append(joins ? pair->text() : "\\u");
    source.remove_prefix(at + (joins ? kLength : 2));
  }
  return text.append(source);
}

/// The line at fault, and what cannot be seen in it or just above.
std::string hint_for(const std::string& text, size_t line) {
  const Strings lines = split(text, '\n');
  if (line >= lines.size()) {
    return "\nA quote or a bracket is never closed.";
  }
  const std::string near = lines[line - std::min<size_t>(line, 2)] +
                           lines[line - std::min<size_t>(line, 1)] + lines[line];
  const char* unseen = has(near, '\t') ? "\nIndent with spaces, and not with tabs."
                       : near.find("\u00A0") != std::string::npos
                           ? "\nThere is a no-break space here or just above: type a plain one."
                           : "";
  return fmt::format("\n  {}{}", printable(shorten(lines[line], 80)), unseen);
}

/// Builds from events, where the cost of an alias is known before it is paid.
class ValueBuilder : public YAML::EventHandler {
 public:
  Value document;

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (++documents_ > 2) {
      throw YAML::ParserException(mark, kSeveral);
    }
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({.mark = mark, .anchor = anchor, .weight = spend(mark, kWeightOfNode)});
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    add({with_whole_characters(text), mark, anchor, spend(mark, kWeightOfNode + text.size())});
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end()) {
      throw YAML::ParserException(mark, "this alias refers to what holds it");
    }
    const Built& named = found->second;
    spend(mark, named.weight, named.height);
    add({named.value, mark, YAML::NullAnchor, named.weight, named.height});
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({Array(), mark, anchor, spend(mark, kWeightOfNode)});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({Record(), mark, anchor, spend(mark, kWeightOfNode)});
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  static constexpr const char* kSeveral = "a file may hold only one YAML document";

  struct Built {
    Value value;
    YAML::Mark mark;
    YAML::anchor_t anchor = YAML::NullAnchor;
    size_t weight = 0;
    size_t height = 1;
    std::optional<std::string> key;  ///< Of an open mapping: the one whose value comes next.
    Array merged;                    ///< Of an open mapping: the values of its `<<`.
  };

  size_t spend(const YAML::Mark& mark, size_t weight, size_t height = 1) {
    spent_ += weight;
    if (spent_ > kHeaviestYaml) {
      throw YAML::ParserException(mark, "the file is too large once its aliases are expanded");
    }
    if (open_.size() + height > kDeepestYaml) {
      throw YAML::ParserException(mark, fmt::format("it nests more than {} deep", kDeepestYaml));
    }
    return weight;
  }

  void close() {
    Built built = std::move(open_.back());
    open_.pop_back();
    for (const Value& merged : built.merged) {
      for (const auto& [key, value] : merged.record()) {
        if (!built.value.record().contains(key)) {
          set_member(built, key, value);
        }
      }
    }
    add(std::move(built));
  }

  static void set_member(Built& mapping, const std::string& key, Value value) {
    if (mapping.value.record().size() == kMostKeys) {
      throw YAML::ParserException(mapping.mark, fmt::format("this has over {} keys", kMostKeys));
    }
    mapping.value.get<Record>()->set(key, std::move(value));
  }

  void add(Built built) {
    if (built.anchor != YAML::NullAnchor) {
      spend(built.mark, built.weight, 0);
      anchored_[built.anchor] = built;
    }
    if (open_.empty()) {
      if (!document.is_null() && !built.value.is_null()) {
        throw YAML::ParserException(built.mark, kSeveral);
      }
      document = document.is_null() ? built.value : document;
      return;
    }
    Built& parent = open_.back();
    parent.weight += built.weight;
    parent.height = std::max(parent.height, built.height + 1);
    if (Array* items = parent.value.get<Array>()) {
      items->push_back(std::move(built.value));
    } else if (!parent.key) {
      parent.key = built.value.text();
      if (parent.value.record().contains(*parent.key)) {
        throw YAML::ParserException(built.mark, fmt::format("\"{}\" is here twice", *parent.key));
      }
    } else if (const std::string key = *std::exchange(parent.key, std::nullopt); key == "<<") {
      parent.merged = items_of(built.value);
    } else {
      set_member(parent, key, std::move(built.value));
    }
  }

  std::vector<Built> open_;
  std::map<YAML::anchor_t, Built> anchored_;
  size_t spent_ = 0;
  int documents_ = 0;
};

}  // namespace

Error bad_project(std::string message) {
  return {"bad_usage", std::move(message)};
}

Result<Value> read_yaml(const Path& file) {
  std::error_code unknown;
  if (const auto size = file_size(file, unknown); !unknown && size > kMostMegabytes << 20) {
    return bad_project(
        fmt::format("{} is over {} MB: split it into several", file.string(), kMostMegabytes));
  }
  std::string text = TRY(read_text(file));
  replace_each(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  if (has(text, '\0')) {
    return bad_project(fmt::format("{} is not text: save it as UTF-8", file.string()));
  }
  try {
    // yaml-cpp notices a quote that is never closed only if the last line has no end.
    std::istringstream stream(with_surrogates_joined(text) + "\n#");
    YAML::Parser parser(stream);
    ValueBuilder builder;
    while (parser.HandleNextDocument(builder)) {
    }
    return std::move(builder.document);
  } catch (const YAML::Exception& error) {
    const size_t line = std::max(error.mark.line, 0);
    return bad_project(fmt::format("{}:{}: this YAML cannot be read: {}{}", file.string(), line + 1,
                                   printable(error.msg), hint_for(text, line)));
  }
}

}  // namespace decant::rasa
