#include "spec/predicate.hpp"

#include <fmt/core.h>

#include <cctype>
#include <vector>

#include "base/calendar.hpp"
#include "base/text.hpp"
#include "spec/fault.hpp"

namespace decant {

struct Predicate::Term {
  /// An operator, the name of a fact or function, or empty for a literal.
  std::string what;
  Value literal;  ///< Also a function's first argument.
  std::optional<Millis> within;
  std::vector<Term> operands;
};

namespace {

using Term = Predicate::Term;

const Strings kFactNames{"identity.email", "identity.staff", "identity.role", "identity.cookie",
                         "trail.length",   "trail.has",      "owns"};

/// Recursive descent, from the loosest operator to the tightest.
class PredicateParser {
 public:
  explicit PredicateParser(std::string_view source) : rest_(source) {}

  Result<Term> whole() {
    Term term = TRY(either(0));
    return trim(rest_).empty() ? Result<Term>(std::move(term)) : expected("an operator");
  }

 private:
  static constexpr int kMostNesting = 32;

  bool take(std::string_view token) {
    rest_ = trim(rest_);
    const bool found = rest_.starts_with(token);
    rest_.remove_prefix(found ? token.size() : 0);
    return found;
  }

  Error expected(std::string_view what) const {
    return {"bad_predicate",
            fmt::format("expected {} at {}", what,
                        rest_.empty() ? "the end" : "“" + shorten(rest_, 20) + "”")};
  }

  template <class Operand>
  Result<Term> chain(const char* sign, const Operand& operand) {
    Term term{sign};
    do {
      term.operands.push_back(TRY(operand()));
    } while (take(sign));
    return term.operands.size() == 1 ? std::move(term.operands[0]) : std::move(term);
  }

  Result<Term> either(int depth) {
    return chain("||", [&] { return chain("&&", [&] { return comparison(depth); }); });
  }

  Result<Term> comparison(int depth) {
    Term left = TRY(operand(depth));
    for (const char* sign : {"==", "!=", "<=", ">=", "<", ">"}) {
      if (take(sign)) {
        Term right = TRY(operand(depth));
        return Term{.what = sign, .operands = {std::move(left), std::move(right)}};
      }
    }
    return left;
  }

  Result<Term> operand(int depth) {
    if (depth > kMostNesting) {
      return expected("less nesting");
    }
    if (take("!")) {
      Term negated = TRY(operand(depth + 1));
      return Term{.what = "!", .operands = {std::move(negated)}};
    }
    if (take("(")) {
      Term inner = TRY(either(depth + 1));
      return take(")") ? Result<Term>(std::move(inner)) : expected(")");
    }
    if (rest_.starts_with('\'') || rest_.starts_with('"')) {
      return Term{.literal = TRY(quoted())};
    }
    return word();
  }

  Result<std::string> quoted() {
    const char quote = take("'") ? '\'' : take("\"") ? '"' : '\0';
    const size_t end = quote == '\0' ? std::string_view::npos : rest_.find(quote);
    if (end == std::string_view::npos) {
      return expected("a text in quotes");
    }
    std::string text(rest_.substr(0, end));
    rest_.remove_prefix(end + 1);
    return text;
  }

  Result<Term> word() {
    const auto end = std::ranges::find_if(
        rest_, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.'; });
    const std::string name(rest_.begin(), end);
    if (name.empty()) {
      return expected("a value");
    }
    rest_.remove_prefix(name.size());
    if (const auto number = parse_integer(name)) {
      return Term{.literal = *number};
    }
    if (name == "true" || name == "false" || name == "null") {
      return Term{.literal = name == "null" ? Value() : Value(name == "true")};
    }
    if (!has(kFactNames, name)) {
      return Error{"bad_predicate",
                   fmt::format("\"{}\" is not known: {}", name, suggest_among(name, kFactNames))};
    }
    return name == "trail.has" || name == "owns" ? function(name) : Term{name};
  }

  Result<Term> function(const std::string& name) {
    if (!take("(")) {
      return expected("(");
    }
    Term term{name, TRY(quoted())};
    if (name == "trail.has" && take(",")) {
      const std::string span = TRY(quoted());
      term.within = parse_duration(span.starts_with("last ") ? span.substr(5) : span);
      if (!term.within) {
        return Error{"bad_predicate", fmt::format("'{}' is not a span such as 'last 1d'", span)};
      }
    }
    return take(")") ? Result<Term>(std::move(term)) : expected(")");
  }

  std::string_view rest_;
};

bool compare_terms(const std::string& sign, const Value& a, const Value& b) {
  if (sign == "==" || sign == "!=") {
    return (a == b) == (sign == "==");
  }
  return a.is_number() && b.is_number() &&
         ((sign.ends_with('=') && a == b) ||
          (sign[0] == '<' ? a.number() < b.number() : a.number() > b.number()));
}

Value term_value(const Term& term, const VisitorFacts& facts) {
  const std::string& what = term.what;
  const auto holds = [&](const Term& operand) { return term_value(operand, facts).truthy(); };
  if (what.empty()) {
    return term.literal;
  }
  if (what == "&&") {
    return std::ranges::all_of(term.operands, holds);
  }
  if (what == "||" || what == "!") {
    return std::ranges::any_of(term.operands, holds) == (what == "||");
  }
  if (what == "trail.has") {
    return facts.trail_has(term.literal.text(), term.within);
  }
  if (what == "owns") {
    return facts.owns(term.literal.text());
  }
  if (what == "trail.length") {
    return facts.trail_length;
  }
  if (what.starts_with("identity.")) {
    return facts.identity[what.substr(what.find('.') + 1)];
  }
  return compare_terms(what, term_value(term.operands[0], facts),
                       term_value(term.operands[1], facts));
}

void gather_roles(const Term& term, Strings& roles) {
  const bool compares = std::ranges::count(term.operands, "identity.role", &Term::what) > 0;
  for (const Term& operand : term.operands) {
    if (compares && operand.what.empty() && operand.literal.is<std::string>()) {
      roles.push_back(operand.literal.text());
    }
    gather_roles(operand, roles);
  }
}

Strings passed_to(std::string_view function, const Term* term) {
  Strings names;
  if (term && term->what == function) {
    names.push_back(term->literal.text());
  }
  for (size_t i = 0; term && i < term->operands.size(); ++i) {
    std::ranges::copy(passed_to(function, &term->operands[i]), std::back_inserter(names));
  }
  return names;
}

}  // namespace

Result<Predicate> Predicate::parse(std::string_view source) {
  Predicate predicate;
  predicate.root_ = std::make_shared<const Term>(TRY(PredicateParser(source).whole()));
  return predicate;
}

bool Predicate::holds(const VisitorFacts& facts) const {
  return !root_ || term_value(*root_, facts).truthy();
}

bool Predicate::always() const {
  return !root_ || (root_->what.empty() && root_->literal.truthy());
}

Strings Predicate::owned_entities() const {
  return passed_to("owns", root_.get());
}

Strings Predicate::trail_names() const {
  return passed_to("trail.has", root_.get());
}

Strings Predicate::roles() const {
  Strings roles;
  if (root_) {
    gather_roles(*root_, roles);
  }
  return roles;
}

bool Predicate::asks_about_conduct() const {
  return !owned_entities().empty() || !trail_names().empty() ||
         !passed_to("trail.length", root_.get()).empty();
}

bool Predicate::asks_about_role() const {
  return !passed_to("identity.staff", root_.get()).empty() ||
         !passed_to("identity.role", root_.get()).empty();
}

}  // namespace decant
