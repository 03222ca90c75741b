#include "rows/site.hpp"

#include "rows/rows.hpp"
#include "spec/page_file.hpp"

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
  return edited;
}

}  // namespace decant
