#include "language/phrasebook/phrasebook.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/text.hpp"
#include "language/figures.hpp"
#include "language/gloss.hpp"
#include "language/messages.hpp"

namespace decant {
namespace {

constexpr std::string_view kHabits = "[plurals]\ns | es\n[compounds]\ns\n[spellings]\nü = ue\n";
constexpr std::string_view kPhrases = R"(
[phrase]
sí = yes
si <words> = if $1
¿ = _
(quiero, quisiera) = i want
me llamo <name> = my name is $1
hace <number> <_unit> = $1 $2 ago
nimm <words> raus = remove $1
l(a,as) <adjective> !<noun> = the $1 one
<noun> de <material> = $2 $1
a = to
te = you
für = for
[_unit]
días = days
)";
constexpr std::string_view kThings = R"(
[noun]
taza = mug
té = tea
lluvia = rain
chaqueta = jacket
[adjective]
azul = blue
blanco = white
[material]
hierro = iron
)";

Phrasebook book_of(std::string_view phrases, std::vector<Phrasebook::Flaw>& flaws) {
  const std::vector<Phrasebook::File> files{
      {"es/language.txt", kHabits}, {"es/phrases.txt", phrases}, {"es/things.txt", kThings}};
  return {"es", files, flaws};
}

Gloss gloss_of(std::string_view text) {
  static std::vector<Phrasebook::Flaw> flaws;
  static const Phrasebook book = book_of(kPhrases, flaws);
  std::vector<TypedWord> tokens = tokens_of(text);
  convert_figures(tokens, *Locale().in_language("es"), Locale());
  book.recognise(tokens);
  book.mend_typos(tokens);
  return {"es", text, tokens, book.rewrite(tokens)};
}

TEST(Phrasebook, RewritesAsItsRulesSay) {
  for (const auto& [typed, english] : std::vector<std::pair<std::string, std::string>>{
           {"¿Quisiera taza de hierro?", "i want iron mug?"},
           {"hace veintitrés días", "twenty-three days ago"},
           {"hace 3 dias", "3 days ago"},
           {"nimm taza de hierro raus", "remove iron mug"},
           {"la azul", "the blue one"},
           {"tazas", "mugs"},
           {"chaquetta", "jacket"},
           {"lluviaschaqueta", "rain jacket"},
           {"fuer marzo", "for March"},
           {"té", "tea"},
           {"te", "you"},
           {"si", "yes"},
           {"si lluvia", "if rain"},
           {"me llamo Ana Blanco", "my name is Ana Blanco"},
           {"a SW1A 1AA", "to SW1A 1AA"},
           {"O'Brien a ana@example.com", "O'Brien to ana@example.com"},
           {"sí 👎", "yes 👎"},
           {"4/3/27 1.500,5", "3/4/27 1500,5"}}) {
    EXPECT_EQ(gloss_of(typed).text(), english);
  }
}

TEST(Phrasebook, NamesTheLineOfEachFlaw) {
  std::vector<Phrasebook::Flaw> flaws;
  book_of("[phrase]\nuno <nada> = x\n(dos = y\ntres = $1\ncuatro = four\n", flaws);
  Strings found;
  for (const Phrasebook::Flaw& flaw : flaws) {
    found.push_back(std::to_string(flaw.line) + ": " + flaw.message);
  }
  EXPECT_THAT(found, testing::ElementsAre("2: there is no list [nada]", "3: a ( has no )",
                                          "4: the pattern has no list for $1"));
}

TEST(Gloss, LeadsBackToWhatWasTyped) {
  const Gloss gloss = gloss_of("quiero taza de hierro a Casa Azul");
  EXPECT_EQ(gloss.typed_for("iron mug"), "taza de hierro");
  EXPECT_EQ(gloss.typed_for("casa blue"), "Casa Azul");
  EXPECT_EQ(gloss.typed_for("something else"), "something else");
  EXPECT_EQ(gloss.typed_for_each("mug iron"), "taza de hierro");
}

TEST(Gloss, GivesAWholeMessageBackWhole) {
  const Strings words =
      split("¿ quiero taza de hierro la azul si nimm raus hace 3 días , Ana", ' ');
  EXPECT_TRUE(rc::check([&] {
    const std::string typed =
        "té " + join(*rc::gen::container<Strings>(rc::gen::elementOf(words)), " ");
    const Gloss gloss = gloss_of(typed);
    RC_ASSERT(gloss.typed_for(gloss.text()) == trim(typed));
  }));
}

TEST(Messages, TakeTheLanguagesPluralsAndFallBackOnEnglish) {
  const Locale polish = Locale().in_language("pl")->with_translations(
      {.messages = {
           {"table.count", "{count, plural, one {# wiersz} few {# wiersze} other {# wierszy}}"},
           {"page.back", "l'{business}"}}});
  EXPECT_EQ(message(polish, "table.count", {{"count", 3}}), "3 wiersze");
  EXPECT_EQ(message(polish, "table.count", {{"count", 5}}), "5 wierszy");
  EXPECT_EQ(message(polish, "page.back", {{"business", "Eau"}}), "l'Eau");
  EXPECT_EQ(message(polish, "part.next"), "Next");
}

}  // namespace
}  // namespace decant
