#include "tools/update/new_pages.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace decant {
namespace {

struct PlacedShape {
  std::string area;
  JsonText node;

  const JsonText* member(std::string_view key) const { return named(node.children, key); }
  std::string text(std::string_view key) const {
    return member(key) ? member(key)->value().text() : "";
  }
};

using PlacedShapes = std::map<std::string, PlacedShape>;

void gather_placed(const JsonText& area, const std::string& name, PlacedShapes& all) {
  const JsonText* shapes = named(area.children, "shapes");
  for (const JsonText& shape : shapes ? shapes->children : std::vector<JsonText>()) {
    all[shape.name] = {name, shape};
    gather_placed(shape, shape.name, all);
  }
}

Result<PlacedShapes> placed_shapes(const FileTexts& files) {
  PlacedShapes all;
  gather_placed(TRY(JsonText::parse(TRY(WholeSpec::join(files)).text())), "", all);
  return all;
}

std::string page_path(const std::string& area, const std::string& address) {
  return fmt::format("pages/{}/{}.md", area, Path(address).filename().string());
}

/// In a `say` every line break counts, and in a page only one after two spaces.
std::string as_page(const std::string& title, const std::string& say) {
  Strings lines = split(say, '\n');
  for (size_t i = 0; i + 1 < lines.size(); ++i) {
    lines[i] += lines[i].empty() || lines[i + 1].empty() ? "" : "  ";
  }
  return fmt::format("# {}\n\n{}\n", title, join(lines, "\n"));
}

}  // namespace

Result<NewPages> move_says_into_pages(FileTexts& base, const FileTexts& mine,
                                      const FileTexts& newer) {
  const PlacedShapes began = TRY(placed_shapes(base));
  const PlacedShapes own = TRY(placed_shapes(mine));
  NewPages pages;
  for (const auto& [name, theirs] : TRY(placed_shapes(newer))) {
    const std::string path = page_path(theirs.area, theirs.text("address"));
    const auto was = began.find(name);
    if (!newer.contains(path) || base.contains(path) || was == began.end() ||
        !was->second.member("say")) {
      continue;
    }
    pages.paths.push_back(path);
    const auto now = own.find(name);
    if (now == own.end() || now->second.area.empty() || now->second.member("plan") ||
        !now->second.member("say")) {
      continue;
    }
    const PlacedShape& shape = now->second;
    const bool is_edited = shape.text("say") != was->second.text("say") ||
                           shape.text("label") != was->second.text("label");
    const std::string address = (shape.member("address") ? shape : theirs).text("address");
    pages.edits[page_path(shape.area, address)] =
        is_edited ? as_page(shape.text(shape.member("label") ? "label" : "asks"), shape.text("say"))
                  : newer[path].text();
    for (const auto& [file, text] : FileTexts(base)) {
      if (std::string changed = text.text();
          file.ends_with(".json") &&
          replace_each(changed, was->second.member("say")->token, shape.member("say")->token)) {
        base.set(file, changed);
      }
    }
  }
  return pages;
}

}  // namespace decant
