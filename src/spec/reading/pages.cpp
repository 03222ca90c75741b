// The files under pages/, each of which is a shape, or the text of the one that has its address.
#include <fmt/format.h>

#include <set>

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "language/words.hpp"
#include "spec/reading/reading.hpp"

namespace decant {
namespace {

/// "Opening Hours.md" lives at opening-hours. Empty if no address can be made of the name.
std::string slug_of(const Path& file) {
  for (std::string slug :
       {lower(file.stem().string()), join(words_of(file.stem().string()), "-")}) {
    if (const auto plain = matches_pattern(slug, "[A-Za-z0-9_][A-Za-z0-9_-]*"); plain && *plain) {
      return slug;
    }
  }
  return {};
}

Result<Shape, Fault> read_page(const Path& file, const Spec& spec) {
  const std::string folder = file.parent_path().lexically_relative("pages");
  const Area* area = spec.area(folder);
  if (!area) {
    return Fault{file, 1, "unknown_area",
                 folder == "." ? "a page must be in its area's folder: pages/<area>/"
                               : fmt::format("there is no area named \"{}\"", folder),
                 suggest_among(folder, names_of(spec.areas))};
  }
  const std::string slug = slug_of(file);
  if (slug.empty()) {
    return Fault{file, 1, "bad_address", "no address can be made of this file's name",
                 "name it with the letters a to z, digits and -"};
  }
  const Result<std::string> source = read_text(spec.folder / file);
  if (!source) {
    return Fault{file, 1, source.error().code, source.error().message, "save it as UTF-8"};
  }
  const std::string path = fmt::format("/{}/{}", spec.top_area(*area)->name, slug);
  const auto page = std::make_shared<const PageFile>(TRY(parse_page(*source, file, path)));
  return Shape{.name = area->name + "-" + slug,
               .area = area->name,
               .asks = page->title,
               .label = page->title,
               .phrase = page->title,
               .allow = area->allow,
               .vessels = {Vessel::note},
               .classify = false,

               .address = Address{path},
               .footer = page->footer,
               .page = page};
}

}  // namespace

void read_pages(Loading& loading) {
  const Spec& spec = loading.spec;
  std::set<Path> files;
  std::error_code absent;
  for (std::filesystem::recursive_directory_iterator entry(spec.folder / "pages", absent), end;
       entry != end; entry.increment(absent)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (is_page_file(entry->path())) {
      files.insert("pages" / entry->path().lexically_relative(spec.folder / "pages"));
    }
  }
  for (const Path& file : files) {
    Result<Shape, Fault> page = read_page(file, spec);
    if (!page) {
      loading.faults.push_back(page.error());
    } else if (const auto [first, fresh] = loading.pages.emplace(page->address->path, *page);
               !fresh) {
      loading.faults.push_back(
          {file, 1, "bad_address",
           fmt::format("{} has this address already", first->second.page->file),
           "rename one of them"});
    }
  }
}

void place_pages(Loading& loading) {
  Spec& spec = loading.spec;
  for (Shape& shape : spec.shapes) {
    const bool is_fixed = shape.address && shape.address->argument.empty();
    const auto found = is_fixed ? loading.pages.extract(shape.address->path)
                                : decltype(loading.pages)::node_type();
    if (!found) {
      continue;
    }
    const Shape& page = found.mapped();
    const Node& node = loading.sources.at(shape.name);
    if (!shape.plan.empty() || !shape.say.empty() || !shape.assemble.is_null()) {
      node["address"].fault("bad_address", page.page->file + " has this address too",
                            "rename that file, or to answer with it, remove \"say\" and \"plan\"");
    }
    // The folder's guard holds, even over a shape of a more open area.
    std::erase_if(shape.allow, [&](const std::string& persona) { return !page.allows(persona); });
    shape.page = page.page;
    shape.footer = shape.footer || page.footer;
    shape.phrase = node["phrase"] ? shape.phrase : page.phrase;
  }
  for (auto& [path, page] : loading.pages) {
    if (spec.shape(page.name)) {
      loading.faults.push_back({page.page->file, 1, "duplicate_name",
                                fmt::format("duplicate name \"{}\"", page.name),
                                "rename this file"});
    }
    Area& area = spec.areas[spec.area_index.at(page.area)];
    area.pages.push_back(page.name);
    page.next = area.next;
    spec.page_index[page.name] = spec.page_index[path] = spec.pages.size();
    spec.pages.push_back(std::move(page));
  }
}

}  // namespace decant
