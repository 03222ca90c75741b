#include "tools/scaffold/graph.hpp"

#include <fmt/core.h>

#include <cctype>

#include "base/text.hpp"

namespace decant {

namespace {

/// By number, since a name may be one of Mermaid's own words.
std::string node_of(const Spec& spec, const std::string& name) {
  return spec.area(name) ? fmt::format("a{}", spec.area_index.at(name))
                         : fmt::format("s{}", spec.shape_index.at(name));
}

std::string mermaid_text(std::string_view text) {
  std::string safe;
  for (const unsigned char c : text) {
    const bool plain = c > 127 || std::isalnum(c) != 0 || has(std::string_view(" ,-_"), c);
    safe += plain ? std::string(1, static_cast<char>(c)) : fmt::format("#{};", static_cast<int>(c));
  }
  return safe;
}

void draw_shapes(const Spec& spec, const Strings& names, size_t personas, size_t depth,
                 std::string& out) {
  const std::string margin(depth * 2, ' ');
  for (const std::string& name : names) {
    const Shape& shape = *spec.shape(name);
    std::string label = name;
    if (shape.allow.size() < personas) {
      label += shape.allow.empty()
                   ? " (no visitor)"
                   : fmt::format(" (only {})", mermaid_text(join(shape.allow, ", ")));
    }
    if (const Area* area = spec.area(name)) {
      out += fmt::format("{}subgraph {}[\"{}\"]\n", margin, node_of(spec, name), label);
      draw_shapes(spec, area->shapes, shape.allow.size(), depth + 1, out);
      out += margin + "end\n";
    } else {
      const bool verb = shape.effect == Effect::write;
      out += fmt::format("{}{}{}\"{}\"{}\n", margin, node_of(spec, name), verb ? "{{" : "(", label,
                         verb ? "}}" : ")");
    }
  }
}

void draw_links(const Spec& spec, const Shape& shape, std::string& out) {
  const std::string from = node_of(spec, shape.name);
  const Area* around = spec.area(shape.area);
  for (size_t i = 0; i < spec.entities.size(); ++i) {
    const std::string& entity = spec.entities[i].name;
    const bool inherited = around && has(around->reads, entity) &&
                           has(around->writes, entity) >= has(shape.writes, entity);
    if (has(shape.reads, entity) && !inherited) {
      out += fmt::format("  {} {} e{}\n", from,
                         has(shape.writes, entity) ? "==>|writes|" : "-.->|reads|", i);
    }
  }
  // The hops of the areas around it come last, and are drawn from those.
  Strings drawn;
  for (size_t i = 0; i + (around ? around->next.size() : 0) < shape.next.size(); ++i) {
    if (const std::string& target = shape.next[i].shape; !has(drawn, target)) {
      drawn.push_back(target);
      out += fmt::format("  {} --> {}\n", from, node_of(spec, target));
    }
  }
  for (const PartPlan& part : shape.compose) {
    if (!spec.inside(*spec.shape(part.shape), shape.name)) {
      out += fmt::format("  {} --o|part| {}\n", from, node_of(spec, part.shape));
    }
  }
}

}  // namespace

std::string mermaid_graph(const Spec& spec) {
  std::string out = "flowchart LR\n";
  draw_shapes(spec, spec.top, spec.personas.size(), 1, out);
  for (size_t i = 0; i < spec.entities.size(); ++i) {
    const Entity& entity = spec.entities[i];
    out += fmt::format("  e{}[(\"{}{}\")]\n", i, entity.name, entity.owned ? " (owned)" : "");
  }
  for (const Area& area : spec.areas) {
    draw_links(spec, area, out);
  }
  for (const Shape& shape : spec.shapes) {
    draw_links(spec, shape, out);
  }
  return out;
}

}  // namespace decant
