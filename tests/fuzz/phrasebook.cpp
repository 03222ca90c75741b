// A phrasebook's file, and a sentence glossed by it.
#include "language/phrasebook/phrasebook.hpp"

#include "base/text.hpp"
#include "language/figures.hpp"
#include "language/gloss.hpp"
#include "spec/translation/texts.hpp"
#include "tests/fuzz/targets.hpp"

namespace decant::fuzz {

void phrasebook(std::string_view input) {
  const size_t tab = std::min(input.find('\t'), input.size());
  const std::string_view typed = input.substr(0, tab);
  if (!valid_utf8(input)) {
    return;
  }
  require(keeps_names(typed, typed), "a text is a sound translation of itself");
  std::string lines(input.substr(tab));
  std::ranges::replace(lines, '~', '\n');
  const std::vector<Phrasebook::File> files{{"en/language.txt", "[plurals]\ns\n[compounds]\nn"},
                                            {"en/things.txt", lines}};
  std::vector<Phrasebook::Flaw> flaws;
  // English has no numbers to spell, which would take most of the time.
  const Phrasebook book("en", files, flaws);
  static const Locale german = *Locale().in_language("de");
  std::vector<TypedWord> tokens = tokens_of(typed);
  convert_figures(tokens, german, Locale());
  book.recognise(tokens);
  book.mend_typos(tokens);
  const Gloss gloss("en", typed, tokens, book.rewrite(tokens));
  require(gloss.in_typed({0, gloss.text().size()}).end <= typed.size(),
          "a gloss leads into what was typed");
  gloss.typed_for(gloss.text());
  gloss.typed_for_each(gloss.text());
}

}  // namespace decant::fuzz
