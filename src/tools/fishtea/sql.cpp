// PostgreSQL over `business.snake_case`, as SQL over the spec's own names.
#include <fmt/core.h>

#include <cctype>

#include "base/text.hpp"
#include "tools/fishtea/flat.hpp"

namespace decant {

namespace {

bool is_sql_word(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c == '$';
}

struct SqlToken {
  std::string space;  ///< The white space and comments before it.
  std::string text;

  bool is(std::string_view word) const { return lower(text) == word; }
  std::string bare() const {
    return text.starts_with('"') ? text.substr(1, text.size() - 2) : text;
  }
};

/// Ends in enough empty tokens that a rule may look ahead.
std::vector<SqlToken> sql_tokens(std::string_view code) {
  constexpr size_t kLookAhead = 6;
  std::vector<SqlToken> tokens(1);
  while (!code.empty()) {
    const auto through = [&](std::string_view close) {
      const size_t end = code.find(close, 1);
      return end == std::string_view::npos ? code.size() : end + close.size();
    };
    const bool comment = code.starts_with("--") || code.starts_with("/*");
    const size_t word = std::ranges::find_if_not(code, is_sql_word) - code.begin();
    const size_t size = comment                             ? through(code[0] == '-' ? "\n" : "*/")
                        : code[0] == '\'' || code[0] == '"' ? through(code.substr(0, 1))
                        : code.starts_with("::")            ? 2
                                                            : std::max<size_t>(word, 1);
    if (comment || trim(code.substr(0, size)).empty()) {
      tokens.back().space += code.substr(0, size);
    } else {
      tokens.back().text = code.substr(0, size);
      tokens.emplace_back();
    }
    code.remove_prefix(size);
  }
  tokens.resize(tokens.size() + kLookAhead);
  return tokens;
}

std::string entity_of_table(const Flat& flat, const std::string& table) {
  for (const auto& [name, entity] : flat.old["entities"].record()) {
    if (lower(camel_case(name)) == lower(camel_case(table))) {
      return name;
    }
  }
  return {};
}

class SqlRewriter {
 public:
  SqlRewriter(const Flat& flat, std::string_view source, const Value& call)
      : flat_(flat), in_(sql_tokens(source)) {
    for (const auto& [name, type] : call["in"].record()) {
      parameters_.push_back(name);
    }
    for (const auto& [name, entity] : flat.old["entities"].record()) {
      names_.merge(entity["fields"].record());
    }
    names_.merge(members_of(flat, call["out"]));
    if (flat.old["entities"].record().contains(base_of(call["out"]))) {
      row_entity_ = base_of(call["out"]);
    }
  }

  CarriedSql run() {
    while (!in_[at_].text.empty()) {
      step();
    }
    for (const SqlToken& token : out_) {
      carried_.text += token.space + token.text;
    }
    carried_.text += "\n";
    return carried_;
  }

 private:
  const SqlToken& ahead(size_t places) const { return in_[at_ + places]; }

  void emit(std::string text, size_t used = 1) {
    out_.push_back({ahead(0).space, std::move(text)});
    at_ += used;
  }

  std::string parameter(const SqlToken& token) const {
    const auto number = token.text.starts_with('$') ? parse_integer(token.text.substr(1)) : 0;
    return number > 0 && number <= std::ssize(parameters_) ? parameters_[*number - 1] : "";
  }

  void step() {
    const SqlToken& token = ahead(0);
    depth_ += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    carried_.writes |= token.is("insert") || token.is("update") || token.is("delete");
    if (const size_t size = visitor_test(); size > 0) {
      // The store adds this test to every owned entity.
      carried_.keeps_to_visitor = true;
      emit("TRUE", size);
    } else if (lower(token.bare()) == "business" && ahead(1).is(".")) {
      const std::string entity = entity_of_table(flat_, ahead(2).bare());
      emit(fmt::format("\"{}\"", entity.empty() ? ahead(2).bare() : entity), 3);
    } else if (token.is("limit") && !parameter(ahead(1)).empty()) {
      emit(fmt::format("{} coalesce(:{}, -1)", token.text, parameter(ahead(1))),
           ahead(2).is("::") ? 4 : 2);
    } else if (!parameter(token).empty()) {
      emit(":" + parameter(token));
    } else if (token.is("::") && !out_.empty()) {
      cast();
    } else if (token.is("select") && depth_ == 0 && !row_entity_.empty()) {
      // So that the rows get their entity's title, roles and actions.
      const bool distinct = ahead(1).is("distinct");
      emit(fmt::format("SELECT {}'{}' AS _entity,", distinct ? "DISTINCT " : "", row_entity_),
           distinct ? 2 : 1);
    } else {
      emit(token.is("ilike") ? "LIKE" : ahead(1).is("(") ? token.text : column(token));
    }
  }

  /// The number of tokens in a `t.visitor_id = $1` that starts here.
  size_t visitor_test() const {
    const size_t start = ahead(1).is(".") ? 2 : 0;
    const bool tests = lower(camel_case(ahead(start).text)) == "visitorid" &&
                       ahead(start + 1).is("=") &&
                       parameter(ahead(start + 2)).starts_with("visitor");
    const bool narrows = !out_.empty() && !ahead(start + 3).is("or") &&
                         (out_.back().is("where") || out_.back().is("and"));
    return tests && narrows ? start + (ahead(start + 3).is("::") ? 5 : 3) : 0;
  }

  std::string column(const SqlToken& token) const {
    const std::string name = camel_case(token.bare());
    const bool renamed = token.text[0] != '\'' && has(token.text, '_') && names_.contains(name) &&
                         !names_.contains(token.bare());
    return renamed ? name : token.text;
  }

  /// Where the operand that ends `out_` starts: a name, a call or brackets.
  size_t operand_start() const {
    size_t start = out_.size() - 1;
    for (int open = out_[start].is(")") ? 1 : 0; open > 0 && start > 0;) {
      --start;
      open += out_[start].is(")") ? 1 : out_[start].is("(") ? -1 : 0;
    }
    const bool called = start > 0 && out_[start].is("(") && out_[start].space.empty() &&
                        is_sql_word(out_[start - 1].text[0]);
    start -= called ? 1 : 0;
    return start > 1 && out_[start - 1].is(".") ? start - 2 : start;
  }

  /// Any cast that is not known here stays, for the loader to refuse.
  void cast() {
    static const std::map<std::string, std::pair<const char*, const char*>> casts{
        {"int", {"CAST(round(", ") AS INTEGER)"}},
        {"integer", {"CAST(round(", ") AS INTEGER)"}},
        {"bigint", {"CAST(round(", ") AS INTEGER)"}},
        {"numeric", {"CAST(", " AS REAL)"}},
        {"float", {"CAST(", " AS REAL)"}},
        {"float8", {"CAST(", " AS REAL)"}},
        {"text", {"CAST(", " AS TEXT)"}},
        {"date", {"date(", ")"}},
        {"boolean", {"", ""}},
        {"uuid", {"", ""}}};
    const auto known = casts.find(lower(ahead(1).text));
    if (known == casts.end() || ahead(2).is("[") || ahead(2).is("(")) {
      return emit("::");
    }
    out_[operand_start()].text.insert(0, known->second.first);
    out_.back().text += known->second.second;
    at_ += 2;
  }

  const Flat& flat_;
  std::vector<SqlToken> in_;
  std::vector<SqlToken> out_;
  size_t at_ = 0;
  int depth_ = 0;
  Strings parameters_;
  Record names_;
  std::string row_entity_;
  CarriedSql carried_;
};

}  // namespace

Touched tables_in(const Flat& flat, std::string_view code) {
  // In a module the SQL stands inside quotes, so only words count.
  std::string plain = lower(code);
  std::ranges::replace_if(plain, [](char c) { return !is_sql_word(c); }, ' ');
  Strings words = split("- - " + plain, ' ');
  std::erase(words, "");
  Touched touched;
  for (size_t i = 2; i + 1 < words.size(); ++i) {
    if (const std::string entity =
            words[i] == "business" ? entity_of_table(flat, words[i + 1]) : "";
        !entity.empty()) {
      const bool writes =
          words[i - 1] == "into" || words[i - 1] == "update" || words[i - 2] == "delete";
      (writes ? touched.written : touched.read).insert(entity);
    }
  }
  return touched;
}

CarriedSql carry_sql(const Flat& flat, std::string_view source, const Value& call) {
  return SqlRewriter(flat, source, call).run();
}

}  // namespace decant
