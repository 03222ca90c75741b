#include "rows/site.hpp"

#include "base/text.hpp"
#include "rows/rows.hpp"
#include "spec/page_file.hpp"
#include "spec/translation/texts.hpp"

namespace decant {

Result<SiteEdits> read_site_edits(Connection& connection, const Spec& spec) {
  SiteEdits edits;
  if (spec.roles.empty()) {
    return edits;
  }
  for (const Record& row : TRY(Rows(connection, spec, *spec.entity(kSiteLook), {}).list())) {
    edits.look = row;
  }
  for (const Record& row : TRY(Rows(connection, spec, *spec.entity(kSiteText), {}).list())) {
    edits.texts.set(row["id"].text(), row["text"]);
  }
  const Entity* translations = spec.languages.empty() ? nullptr : spec.entity(kSiteTranslation);
  for (const Record& row : translations ? TRY(Rows(connection, spec, *translations, {}).list())
                                        : std::vector<Record>()) {
    std::string source(trim(row["source"].text()));
    std::string text(trim(row["text"].text()));
    replace_each(source, "\r\n", "\n");
    replace_each(text, "\r\n", "\n");
    edits.translations[row["language"].text()][source] = text;
  }
  return edits;
}

std::shared_ptr<const Spec> with_site_edits(std::shared_ptr<const Spec> spec,
                                            const SiteEdits& edits) {
  if (edits == SiteEdits()) {
    return spec;
  }
  auto edited = std::make_shared<Spec>(*spec);
  if (const Record& look = edits.look; !look.empty()) {
    Business& business = edited->business;
    business.name = look["name"].text();
    business.tagline = look["tagline"].text();
    business.logo = look["logo"].truthy() ? look["logo"].text() + "?w=200" : business.logo;
    business.accent = look["colour"].truthy() ? look["colour"].text().substr(1) : "";
  }
  for (std::vector<Shape>* shapes : {&edited->shapes, &edited->pages}) {
    for (Shape& shape : *shapes) {
      if (!shape.page || !edits.texts.contains(shape.address->path)) {
        continue;
      }
      const std::string& path = shape.address->path;
      if (auto page = parse_page(shape.page->front_matter + "\n" + edits.texts[path].text(),
                                 shape.page->file, path)) {
        shape.phrase = shape.phrase == shape.page->title ? page->title : shape.phrase;
        shape.page = std::make_shared<const PageFile>(*std::move(page));
      }
    }
  }
  for (Language& language : edited->languages) {
    if (const auto own = edits.translations.find(language.code); own != edits.translations.end()) {
      Translations all = language.locale.translations();
      for (const auto& [source, text] : own->second) {
        all.texts[source] = text;
      }
      language.locale = language.locale.with_translations(std::move(all));
    }
  }
  fall_back_on_first(edited->languages);
  return edited;
}

}  // namespace decant
