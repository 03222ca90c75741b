// A name and a postal address in one breath, shared out by the arguments' `autocomplete`.
#include "base/text.hpp"
#include "language/words.hpp"
#include "resolve/labels.hpp"

namespace decant {

namespace {

class Postal {
 public:
  Postal(const Binding& binding, Span words)
      : draft_(binding.findings, binding.shape, words), sentence_(binding.sentence) {
    draft_.known = binding.known;
    draft_.awaited = binding.awaited;
    draft_.assumes = false;
    const Field* name = field("name");
    has_name_ = name && binding.out.said.contains(name->name);
  }

  /// The countries, emails and choices go first, and the rest is cut at its commas.
  Result<Record> read() {
    TRY(take_typed());
    for (const Span piece : pieces()) {
      read_piece(piece);
    }
    take_other_country();
    place_plain();
    return draft_.out.said;
  }

 private:
  const Field* field(std::string_view tokens) const {
    for (const Field& argument : draft_.shape.input) {
      if (!argument.autocomplete.empty() && argument.type.kind == Type::Kind::string &&
          has(split(tokens, ' '), argument.autocomplete) &&
          !draft_.out.said.contains(argument.name)) {
        return &argument;
      }
    }
    return nullptr;
  }

  /// Only words that end a piece can be a country: "12 Canada Way" is a street.
  Result<> take_typed() {
    const Span all = draft_.scope;

    for (size_t at = all.from; at < all.to; ++at) {
      const auto emails = draft_.open(Type::Kind::email);
      if (sentence_.is(at, Word::Kind::email) && !emails.empty()) {
        draft_.set(*emails[0], lower(sentence_[at]), {at, at + 1});
      }
    }
    const std::vector<Span> parts = pieces();
    for (auto piece = parts.rbegin(); piece != parts.rend(); ++piece) {
      for (size_t from = piece->from; from < piece->to; ++from) {
        const bool before_postcode = sentence_.is(from + 1, Word::Kind::digits);
        Binding tail(draft_.findings, draft_.shape, {from, piece->to});
        tail.assumes = false;
        bind_choices(tail);
        TRY(bind_references(tail));
        const bool is_new =
            !tail.out.said.empty() && !draft_.out.said.contains(tail.out.said.begin()->first);
        if (is_new && tail.leaves_only("grammar.articles"_words) && !before_postcode &&
            (from == piece->from || (piece == parts.rbegin() && has_digits(*piece)))) {
          draft_.out.said.merge(tail.out.said);
          draft_.take({from, piece->to});
          break;
        }
      }
    }
    return {};
  }

  std::vector<Span> pieces() const {
    std::vector<Span> pieces;
    for (size_t from = draft_.scope.from, at = from; at <= draft_.scope.to; ++at) {
      const bool is_town = opens_town({from, at});
      if (at == draft_.scope.to || is_town || sentence_.is(at, ", ;") ||
          !draft_.is_free({at, at + 1})) {
        const size_t lead =
            !pieces.empty() && at > from + 1 && sentence_.is(from, "answers.town_leads"_words) ? 1
                                                                                               : 0;
        const size_t tail = is_town && sentence_.is(at - 1, "answers.town_leads"_words) ? 1 : 0;
        const Span piece = without_tail(sentence_, {from + lead, at - tail});
        if (piece.size() > 1 || (piece.size() == 1 && !sentence_.is(from, Word::Kind::mark) &&
                                 !sentence_.is(from, "answers.tails"_words))) {
          pieces.push_back(piece);
        }
        from = is_town ? at : at + 1;
      }
    }
    return pieces;
  }

  /// Whether a postcode and its town follow those words: "Goethestraße 7 04109 Leipzig".
  bool opens_town(Span street) const {
    size_t end = street.to + 1;
    while (end < draft_.scope.to && sentence_.is(end, Word::Kind::letters) &&
           !sentence_.is(end, "answers.street_endings"_words)) {
      ++end;
    }
    const size_t digits = sentence_[street.to].size();
    return street.size() > 1 && has_digits(street) && sentence_.is(street.to, Word::Kind::digits) &&
           (digits == 4 || digits == 5) && !sentence_.word(street.to).joined &&
           end > street.to + 1 && !sentence_.is(end, "answers.street_endings"_words);
  }

  /// Where the run of words that no space parts, and that ends there, begins.
  size_t chunk_before(Span piece) const {
    size_t from = piece.to - 1;
    while (from > piece.from && sentence_.word(from).joined) {
      --from;
    }
    return from;
  }

  bool has_digits(Span words) const {
    return sentence_.quote(words).find_first_of("0123456789") != std::string::npos;
  }

  /// One chunk with digits at either end of the piece, or two short ones: "SW1A 1AA".
  Span postcode_in(Span piece) const {
    Span code{chunk_before(piece), piece.to};
    if (code.from > piece.from && sentence_.quote(code).size() == 3) {
      const Span outer{chunk_before({piece.from, code.from}), code.from};
      code.from = has_digits(outer) ? outer.from : code.from;
    }
    const auto fits = [&](Span words) {
      const bool holds_word =
          sentence_.is(words.from, Word::Kind::letters) && sentence_[words.from].size() > 3;
      return has_digits(words) && sentence_.quote(words).size() >= 4 && !holds_word &&
             !sentence_.is(words.from - 1, "answers.street_units"_words);
    };
    if (fits(code)) {
      return code;
    }
    const Span first{piece.from, piece.from + 1};
    return has_street_ && fits(first) ? first : Span();
  }

  /// What follows a postcode may also be a state or a country.
  bool is_town(Span words) const {
    const std::string text = sentence_.quote(words);
    const bool is_code = text.size() <= 3 && text != capitalise(lower(text));
    return words.size() > 0 && !has_digits(words) && !is_code && !is_country_name(text);
  }

  /// Where the postcode leads the town, all that comes before is the street: floor, door and yard.
  void take_street_lines() {
    street_.to = after_street_.empty() ? street_.to : after_street_.back().to;
    street_.to += sentence_[street_.to] == "." && sentence_[street_.to + 1] == "," ? 1 : 0;
    after_street_.clear();
    leads_with_postcode_ = true;
  }

  /// One that is no choice is passed on, so that the form can say so.
  void take_other_country() {
    const auto& input = draft_.shape.input;
    const auto country = std::ranges::find(input, "country", &Field::autocomplete);
    if (country == input.end() || draft_.out.said.contains(country->name) ||
        after_street_.size() < 2) {
      return;
    }
    const std::string last = sentence_.quote(after_street_.back());
    // "Atlanta, Georgia 30301" names a state.
    const Span rest{after_street_.back().to, draft_.scope.to};
    if (is_country_name(last) && !has_digits(rest) && !field("postal-code")) {
      draft_.out.said.set(country->name, capitalise(last));
      after_street_.pop_back();
    }
  }

  void read_piece(Span piece) {
    const Field* postcode = field("postal-code");
    if (const Span code = postcode ? postcode_in(piece) : Span(); code.size() > 0) {
      draft_.set(*postcode, sentence_.quote(code), code);
      if (code.from == piece.from && has_street_ && is_town({code.to, piece.to})) {
        take_street_lines();
      }
      piece = code.from == piece.from ? Span{code.to, piece.to} : Span{piece.from, code.from};
      // Two or three capitals before a postcode are a state.
      const std::string last = sentence_.quote({piece.to - 1, piece.to});
      if (piece.size() > 0 && last.size() <= 3 &&
          (last.size() == 2 || last != capitalise(lower(last))) &&
          !sentence_.is(piece.to - 1, "answers.street_endings"_words) &&
          !has_digits({piece.to - 1, piece.to})) {
        if (const Field* state = field("address-level1")) {
          draft_.out.said.set(state->name, last);
        }
        --piece.to;
      }
    }
    if (piece.size() > 0 &&
        (has_digits(piece) || sentence_.is(piece.to - 1, "answers.street_endings"_words))) {
      piece = take_street(piece);
    }
    if (piece.size() > 0) {
      (has_street_ ? after_street_ : before_street_).push_back(piece);
    }
  }

  /// Gives back what follows the street in the same piece.
  Span take_street(Span piece) {
    size_t end = piece.to;
    for (size_t at = piece.from + 2; at < piece.to && end == piece.to; ++at) {
      end = sentence_.is(at, "answers.street_endings"_words) ? at + 1 : end;
    }
    end += end < piece.to && sentence_[end] == "." ? 1 : 0;
    const bool goes_on = sentence_.is(end, "answers.street_units"_words) ||
                         sentence_.is(end, "answers.compass_points"_words) ||
                         has_digits({end, piece.to});
    end = goes_on ? piece.to : end;
    street_ = {has_street_ ? street_.from : piece.from, end};
    has_street_ = true;
    after_street_.clear();
    return {end, piece.to};
  }

  /// A name comes before the street, and a city after it.
  void place_plain() {
    const auto give = [&](const Field* to, Span words) {
      if (to) {
        draft_.out.said.set(to->name, sentence_.quote(words));
      }
    };
    const Field* name = has_name_ ? nullptr : field("name");
    // In "Gran Vía, 12" the street's name is a piece of its own.
    const bool opens_with_number = leads_with_postcode_ && sentence_.is(street_.from + 1, ",");
    const bool is_street_name = name && opens_with_number && before_street_.size() == 1 &&
                                draft_.known[name->name].truthy() &&
                                before_street_[0].to + 1 == street_.from;
    const bool wants_name =
        name && !is_street_name &&
        (has_street_ || name->name == draft_.awaited ||
         (draft_.known[name->name].is_null() && field("postal-code") &&
          draft_.out.said.size() == 1 && sentence_.text().find('@') != std::string::npos));
    if (wants_name && !before_street_.empty()) {
      give(name, before_street_[0]);
      before_street_.erase(before_street_.begin());
    }
    while (leads_with_postcode_ && !before_street_.empty() &&
           before_street_.back().to + 1 == street_.from) {
      street_.from = before_street_.back().from;
      before_street_.pop_back();
    }
    give(has_street_ ? field("street-address address-line1") : nullptr, street_);
    const std::vector<Span>& rest = has_street_ ? after_street_ : before_street_;
    for (size_t at = 0; at < std::min<size_t>(rest.size(), 2); ++at) {
      give(field(at == 0 ? "address-level2" : "address-level1"), rest[at]);
    }
  }

  Binding draft_;
  const Sentence& sentence_;
  bool has_name_ = false;  ///< It was given earlier in the sentence, with its label.
  bool has_street_ = false;
  bool leads_with_postcode_ = false;
  Span street_;
  std::vector<Span> before_street_;
  std::vector<Span> after_street_;
};

}  // namespace

Result<bool> bind_postal(Binding& binding, Span words) {
  const auto is_postal = [](const Field& field) {
    return field.type.kind == Type::Kind::string && !field.autocomplete.empty();
  };
  if (std::ranges::none_of(binding.shape.input, is_postal)) {
    return false;
  }
  // "My phone is 555 1234" is a sentence, and no address has a verb.
  for (size_t at = words.from; at < words.to; ++at) {
    if (binding.sentence.is(at, "answers.verbs"_words)) {
      return false;
    }
  }
  const Record parts = TRY(Postal(binding, words).read());
  if (parts.size() < 2) {
    return false;
  }
  binding.out.said.merge(parts);
  binding.take(words);
  return true;
}

bool takes_postcode(const Shape& shape) {
  return std::ranges::count(shape.input, "postal-code", &Field::autocomplete) > 0;
}

}  // namespace decant
