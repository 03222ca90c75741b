// Open texts that are known by their own signs: quoted words, a telephone number, an address and a
// message.
#include <algorithm>

#include "base/text.hpp"
#include "language/words_literal.hpp"
#include "resolve/binding.hpp"
#include "resolve/labels.hpp"
#include "resolve/screen.hpp"
#include "resolve/spans.hpp"

namespace decant {
namespace {

constexpr std::ptrdiff_t kFewestPhoneDigits = 7;
/// Words that the shape does not know. With this many, a request for a person says what it is
/// about.
constexpr size_t kFewestOwnWords = 3;

bool has_small_letter(const std::string& text) {
  return std::ranges::any_of(text, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

/// Capitals and digits.
bool is_code(const std::string& text) {
  return text.find_first_of("0123456789") != std::string::npos && lower(text) != text &&
         !has_small_letter(text);
}

Span words_between(const Sentence& sentence, size_t begin, size_t end) {
  Span words;
  for (size_t at = 0; at < sentence.size(); ++at) {
    if (sentence.word(at).begin >= begin && sentence.word(at).end <= end) {
      words = {words.size() == 0 ? at : words.from, at + 1};
    }
  }
  return words;
}

}  // namespace

void bind_quoted(Binding& binding) {
  Fields fields = binding.open(Type::Kind::string);
  std::ranges::copy(binding.open(Type::Kind::text), std::back_inserter(fields));
  std::erase_if(fields, [](const Field* field) {
    return !is_open_text(*field) || !field->autocomplete.empty() || holds_name(*field);
  });
  const std::string& text = binding.sentence.text();
  for (const auto& [open, close] :
       {std::pair<std::string_view, std::string_view>("\"", "\""), {"“", "”"}}) {
    const size_t begin = text.find(open);
    const size_t end = begin == std::string::npos ? begin : text.find(close, begin + open.size());
    const Span words = end == std::string::npos
                           ? Span()
                           : words_between(binding.sentence, begin, end + close.size());
    const auto is_title = [&](const Name& name) {
      return name.whole && name.size() + 2 >= words.size() && name.overlaps(words);
    };
    if (binding.is_write() && fields.size() == 1 && words.size() > 0 && binding.is_free(words) &&
        end > begin + open.size() && std::ranges::none_of(binding.findings.names, is_title)) {
      binding.set(*fields[0], text.substr(begin + open.size(), end - begin - open.size()), words);
    }
  }
}

void bind_code(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  Fields fields = binding.open(Type::Kind::string);
  std::erase_if(fields, [](const Field* field) {
    return !field->autocomplete.empty() || !is_code(field->example) || !is_open_text(*field);
  });
  for (size_t from = binding.scope.from; fields.size() == 1 && from < binding.scope.to;
       from = std::max(end_of_chunk(sentence, from), from + 1)) {
    Span words{from, from};
    for (size_t chunks = split(fields[0]->example, ' ').size();
         chunks > 0 && words.to < binding.scope.to; --chunks) {
      const Span chunk = without_tail(sentence, {words.to, end_of_chunk(sentence, words.to)});
      if (chunk.size() == 0 || has_small_letter(sentence.quote(chunk)) ||
          sentence.is(chunk.from, Word::Kind::mark)) {
        break;
      }
      words.to = chunk.to;
    }
    const std::string typed = sentence.quote(words);
    if (is_code(typed) && typed.size() + 2 >= fields[0]->example.size() &&
        is_code(split(typed, ' ').front()) == is_code(split(fields[0]->example, ' ').front()) &&
        binding.is_free(words)) {
      binding.set(*fields[0], typed, words);
      return;
    }
  }
}

const Entity* entity_worded_by(const Spec& spec, const Field& field) {
  const Entity* entity = field.type.kind == Type::Kind::string && field.searches.empty()
                             ? spec.entity(fold(field.label))
                             : nullptr;
  return entity && !entity->search.empty() && !entity->owned ? entity : nullptr;
}

Result<> bind_worded_row(Binding& binding) {
  for (const Field* field : binding.is_write() ? Fields() : binding.open(Type::Kind::string)) {
    const Entity* entity = entity_worded_by(binding.sources.spec, *field);
    const auto names_one = [&](const Name& name) {
      return name.entity == entity->name && name.solid && !name.titled.empty();
    };
    if (!entity) {
      continue;
    }
    const std::vector<Name>& names = binding.findings.names;
    if (std::ranges::count_if(names, names_one) == 1) {
      const Name& name = *std::ranges::find_if(names, names_one);
      binding.set(*field, binding.sentence.quote(name), name);
    } else if (std::ranges::none_of(names, names_one) && !binding.findings.pointers.empty()) {
      const Strings ids = TRY(rows_in_focus(binding.sources, *entity, {}));
      if (const auto row =
              ids.size() == 1 ? TRY(binding.sources.rows(*entity).get(ids[0])) : std::nullopt) {
        binding.set(*field, (*row)["_title"], binding.findings.pointers[0]);
      }
    }
  }
  return {};
}

void bind_telephone(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  const Fields fields = binding.open(Type::Kind::string);
  const auto field = std::ranges::find(fields, "tel", &Field::autocomplete);
  for (size_t from = binding.scope.from; field != fields.end() && from < binding.scope.to; ++from) {
    Span words{from, from};
    while (binding.is_free(words.to) &&
           (sentence.is(words.to, Word::Kind::digits) || sentence.is(words.to, "+ ( ) -"))) {
      ++words.to;
    }
    const std::string typed = sentence.quote(words);
    if (std::ranges::count_if(typed, [](char c) { return c >= '0' && c <= '9'; }) >=
            kFewestPhoneDigits &&
        !parse_date(typed)) {
      binding.set(**field, typed, words);
      return;
    }
  }
}

Result<> bind_address_in_request(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  const auto ending = find_phrase(sentence, binding.scope, "answers.street_endings"_words);
  const auto is_unsaid_street = [&](const Field& field) {
    return has(Strings{"street-address", "address-line1"}, field.autocomplete) &&
           !binding.out.said.contains(field.name);
  };
  if (!ending || std::ranges::none_of(binding.shape.input, is_unsaid_street)) {
    return {};
  }
  // The request ends at the first mark.
  for (size_t at = binding.scope.from; at < ending->from; ++at) {
    if (sentence.is(at, ". ! : ,")) {
      TRY(bind_postal(binding, {at + 1 + sentence.phrase_at(at + 1, "answers.introductions"_words),
                                binding.scope.to}));
      break;
    }
  }
  return {};
}

void bind_message(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  const Fields fields = binding.open(Type::Kind::text);
  const auto is_row = [](const Field& field) { return !field.type.entity.empty(); };
  size_t own_words = 0;
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    own_words += sentence.is_content(at) && !is_shapes_word(binding.shape, sentence[at]) &&
                         !sentence.is(at, "requests.reaching"_words)
                     ? 1
                     : 0;
  }
  if (fields.size() == 1 && fields[0]->type.required() && own_words >= kFewestOwnWords &&
      binding.shape.name == binding.sources.spec.person &&
      binding.sources.situation.draft_shape != binding.shape.name &&
      std::ranges::none_of(binding.shape.input, is_row)) {
    binding.set(*fields[0], sentence.quote(binding.scope), {});
  }
}

}  // namespace decant
