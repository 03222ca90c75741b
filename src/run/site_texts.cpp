#include "run/site_texts.hpp"

#include "base/ids.hpp"
#include "base/text.hpp"
#include "language/messages.hpp"
#include "rows/row_texts.hpp"
#include "spec/translation/texts.hpp"

namespace decant {

namespace {

constexpr int64_t kTextsOnPage = 25;
constexpr size_t kLongestTextShown = 120;

std::string in_brief(const std::string& text) {
  return shorten(one_line(text), kLongestTextShown);
}

}  // namespace

Result<Value> texts_report(DataHandle& data, const Record& with) {
  const Spec& spec = data.run().spec->as_written();
  const Locale& locale = data.run().spec->business.locale;
  data.mark_unrepeatable();
  Strings texts = texts_of(spec);
  std::ranges::move(TRY(texts_in_rows(data.connection(), spec)), std::back_inserter(texts));
  const int64_t size = data.run().page_size > 0 ? data.run().page_size : kTextsOnPage;
  const int64_t first = (std::clamp<int64_t>(with["page"].integer(), 1, INT32_MAX) - 1) * size;
  const std::string sought = fold(with["text"].text());
  Array items;
  int64_t total = 0;
  for (const std::string& text : texts) {
    for (const Language& language : spec.languages) {
      const Translations::Texts& known = language.locale.translations().texts;
      const auto found = known.find(text);
      const bool lacks = found == known.end() && !is_english_already(spec, language, text);
      const std::string& translation = found == known.end() ? text : found->second;
      // The first language is the one that the texts are written in, until the owner says more.
      const bool is_asked = with["language"].truthy()
                                ? with["language"] == Value(language.code)
                                : &language != spec.languages.data() || spec.languages.size() == 1;
      const bool is_shown =
          sought.empty() ? with["all"].truthy() || lacks
                         : fold(join({text, translation}, "\n")).find(sought) != std::string::npos;
      if (is_asked && is_shown && total++ >= first && std::ssize(items) < size) {
        items.emplace_back(Record{
            {"title", in_brief(text)},
            {"language", language.locale.language_name()},
            {"translation", lacks ? message(locale, "owner.untranslated") : in_brief(translation)},
            {"_code", language.code},
            {"_source", text},
            {"_text", translation}});
      }
    }
  }
  return Record{{"items", items}, {"total", total}, {"size", size}};
}

Result<Value> check_translation(DataHandle& data, const Record& with) {
  const Spec& spec = *data.run().spec;
  const Language* language = spec.language_coded(with["language"].text());
  std::string source(trim(with["source"].text()));
  replace_each(source, "\r\n", "\n");
  if (!language) {
    return Error{"invalid", "site.checkText takes one of the application's languages"};
  }
  if (!keeps_names(source, with["text"].text())) {
    const Strings names = placeholders_in(source);
    const Locale& locale = spec.business.locale;
    return Error{
        "refused",
        message(locale, "owner.other_names",
                {{"names", names.empty() ? message(locale, "manage.nothing") : join(names, " ")}}),
        "text"};
  }
  constexpr size_t kIdLength = 32;
  return Record{{"id", sha256(language->code + " " + source).substr(0, kIdLength)},
                {"language", language->locale.language_name()},
                {"source", in_brief(source)},
                {"text", in_brief(with["text"].text())}};
}

}  // namespace decant
