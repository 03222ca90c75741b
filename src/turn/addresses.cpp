#include "turn/addresses.hpp"

#include "base/text.hpp"
#include "present/address_query.hpp"
#include "present/chips.hpp"
#include "rows/rows.hpp"

namespace decant {

namespace {

Rows rows_at(Connection& connection, const Spec& spec, const Shape& shape) {
  const Field& argument = *named(shape.input, shape.address->argument);
  return {connection, spec, *spec.entity(argument.type.entity), Viewer{}};
}

Result<Located> locate_row(Connection& connection, const Spec& spec, const Shape& shape,
                           const std::string& slug) {
  const Address& address = *shape.address;
  Rows rows = rows_at(connection, spec, shape);
  const auto current = TRY(rows.list({.where = {{address.field, slug}}, .limit = 1}));
  if (!current.empty()) {
    return Located{&shape, {{address.argument, current[0]["id"]}}};
  }
  if (!address.formerly.empty()) {
    const auto renamed = TRY(rows.list({.where = {{address.formerly, slug}}, .limit = 1}));
    if (!renamed.empty()) {
      return Located{.moved_to = address_of(spec, shape, {{address.argument, renamed[0]}})};
    }
  }
  return Located{};
}

Result<Located> locate_page(Connection& connection, const Spec& spec, const std::string& path) {
  if (const Area* area = spec.area(path.substr(1)); area && area->area.empty()) {
    return Located{area};
  }
  if (const Shape* page = path.starts_with('/') ? spec.page(path) : nullptr) {
    return Located{page};
  }
  for (const Shape& shape : spec.shapes) {
    if (shape.address && shape.address->argument.empty() && shape.address->path == path) {
      return Located{&shape};
    }
  }
  for (const Shape& shape : spec.shapes) {
    if (shape.address && !shape.address->argument.empty() &&
        path.starts_with(shape.address->path + "/")) {
      const std::string slug = path.substr(shape.address->path.size() + 1);
      Located found = TRY(locate_row(connection, spec, shape, slug));
      if (found.shape || !found.moved_to.empty()) {
        return found;
      }
    }
  }
  return Located{};
}

/// A redirect from "/old/*" to "/new/*" holds only for the pages that are there.
Result<Located> locate_path(Connection& connection, const Spec& spec, const std::string& path) {
  Located found = TRY(locate_page(connection, spec, path));
  if (found.shape || !found.moved_to.empty()) {
    return found;
  }
  if (const auto redirect = spec.redirects.find(path); redirect != spec.redirects.end()) {
    return Located{.moved_to = redirect->second};
  }
  const size_t last = path.rfind('/') + 1;
  const auto redirect = spec.redirects.find(path.substr(0, last) + "*");
  if (redirect == spec.redirects.end() || !redirect->second.ends_with("/*")) {
    return Located{.moved_to = redirect == spec.redirects.end() ? "" : redirect->second};
  }
  const std::string folder = redirect->second.substr(0, redirect->second.size() - 1);
  found = TRY(locate_page(connection, spec, folder + path.substr(last)));
  return found.shape ? Located{.moved_to = folder + percent_encode(path.substr(last))} : found;
}

}  // namespace

Result<Located> locate(Connection& connection, const Spec& spec, std::string_view target) {
  const size_t mark = std::min(target.find('?'), target.size());
  const std::string path = percent_decode(target.substr(0, mark));
  if (path.size() < 2 || !valid_utf8(path)) {
    return Located{};
  }
  if (path.ends_with('/')) {
    const std::string_view bare = target.substr(0, mark - 1);
    const bool lives = TRY(locate_path(connection, spec, percent_decode(bare))).shape != nullptr;
    return Located{.moved_to = lives ? std::string(bare).append(target.substr(mark)) : ""};
  }
  Located found = TRY(locate_path(connection, spec, path));
  found.args.merge(found.shape ? arguments_in_query(*found.shape, pairs_in(target)) : Record());
  for (const std::string& pair : split(target.substr(std::min(mark + 1, target.size())), '&')) {
    if (found.shape && pair.starts_with("page=") && named(found.shape->input, "page")) {
      const int64_t page = parse_integer(pair.substr(5)).value_or(0);
      if (page < 1 || page > 1'000'000) {
        return Located{};
      }
      found.args.set("page", page);
    }
  }
  return found;
}

std::string canonical_target(const Spec& spec, std::string_view target) {
  const size_t mark = std::min(target.find('?'), target.size());
  Strings pairs = split(target.substr(std::min(mark + 1, target.size())), '&');
  std::erase_if(pairs, [&](const std::string& pair) {
    const std::string name = percent_decode(pair.substr(0, pair.find('=')));
    const auto takes_it = [&](const Shape& shape) {
      return shape.address && named(shape.input, name.substr(0, name.find('.')));
    };
    return std::ranges::none_of(spec.shapes, takes_it);
  });
  return std::string(target.substr(0, mark)) + (pairs.empty() ? "" : "?") + join(pairs, "&");
}

Result<Sitemap> list_addresses(Connection& connection, const Spec& spec, int64_t offset,
                               int64_t most) {
  Sitemap sitemap;
  const auto add = [&](std::string path) {
    if (sitemap.total++ >= offset && std::ssize(sitemap.paths) < most) {
      sitemap.paths.push_back(std::move(path));
    }
  };
  add("/");
  for (const Area& area : spec.areas) {
    if (area.area.empty() && !area.for_owner && area.allows(spec.newcomer()) &&
        (area.classify || !area.compose.empty())) {
      add("/" + area.name);
    }
  }
  for (const Shape& page : spec.pages) {
    if (page.allows(spec.newcomer())) {
      add(page.address->path);
    }
  }
  for (const Shape& shape : spec.shapes) {
    if (!shape.allows(spec.newcomer())) {
      continue;
    }
    if (shape.address && shape.address->argument.empty()) {
      add(shape.address->path);
    } else if (shape.address) {
      Rows rows = rows_at(connection, spec, shape);
      const Query query{.limit = most - std::ssize(sitemap.paths),
                        .offset = std::max<int64_t>(0, offset - sitemap.total)};
      for (const Record& row : TRY(rows.list(query))) {
        sitemap.paths.push_back(address_of(spec, shape, {{shape.address->argument, row}}));
      }
      sitemap.total += TRY(rows.count());
    }
  }
  std::erase(sitemap.paths, "");
  return sitemap;
}

}  // namespace decant
