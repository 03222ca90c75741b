#include "mcp/offering.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "plan/drafts.hpp"
#include "spec/tool_schema.hpp"

namespace decant {

namespace {

constexpr size_t kResourcesAtOnce = 200;

Record describe_tool(const Offering& offering, const Shape& shape) {
  Record schema = object_schema(shape.input, offering.spec.business.locale);
  if (offering.names_conversation) {
    Record properties = schema["properties"].record();
    properties.set(
        kConversationArgument,
        Record{{"type", "string"},
               {"description", "As the last result gave it. Leave it out only on the first call"}});
    schema.set("properties", properties);
  }
  schema.set("additionalProperties", false);
  return {{"name", shape.name},
          {"title", shape.label},
          {"description", shape.asks},
          {"inputSchema", schema},
          {"annotations", Record{{"readOnlyHint", shape.effect == Effect::read}}}};
}

std::vector<const Shape*> pages_offered(const Offering& offering) {
  std::vector<const Shape*> pages;
  for (const std::vector<Shape>* shapes : {&offering.spec.shapes, &offering.spec.pages}) {
    for (const Shape& shape : *shapes) {
      if (shape.page && shape.address && offering.identity.may_use(shape) &&
          (!offering.area || offering.spec.inside(shape, offering.area->name))) {
        pages.push_back(&shape);
      }
    }
  }
  return pages;
}

std::string uri_of(const Offering& offering, const Shape& page) {
  return offering.origin + page.address->path;
}

Result<Record, RpcFault> list_resources(const Offering& offering, const Value& cursor) {
  const std::vector<const Shape*> pages = pages_offered(offering);
  const int64_t first = cursor.is_null() ? 0 : parse_integer(cursor.text()).value_or(-1);
  if (first < 0 || first > std::ssize(pages)) {
    return RpcFault{RpcFault::kParams, "the cursor is not one that this list gave"};
  }
  Array resources;
  auto next = static_cast<size_t>(first);
  for (; next < pages.size() && resources.size() < kResourcesAtOnce; ++next) {
    const PageFile& file = *pages[next]->page;
    resources.emplace_back(
        Record{{"uri", uri_of(offering, *pages[next])},
               {"name", pages[next]->address->path.substr(1)},
               {"title", file.title},
               {"description",
                file.description.empty() ? shorten(one_line(file.text), 160) : file.description},
               {"mimeType", "text/markdown"}});
  }
  Record result{{"resources", resources}};
  if (next < pages.size()) {
    result.set("nextCursor", std::to_string(next));
  }
  return result;
}

Result<Record, RpcFault> read_resource(const Offering& offering, const RpcMessage& request) {
  const std::string& uri = request.params["uri"].text();
  for (const Shape* page : pages_offered(offering)) {
    if (uri_of(offering, *page) == uri) {
      return Record{{"contents", Array{Record{{"uri", uri},
                                              {"mimeType", "text/markdown"},
                                              {"text", page->page->source}}}}};
    }
  }
  return RpcFault{request.is_stateless ? RpcFault::kParams : RpcFault::kNoResource,
                  "there is no such resource", 200, Record{{"uri", uri}}};
}

}  // namespace

const Shape* Offering::tool(std::string_view name) const {
  const auto found = spec.shape_index.find(name);
  const Shape* shape = found == spec.shape_index.end() ? nullptr : &spec.shapes[found->second];
  const bool is_offered =
      shape && (!area || spec.inside(*shape, area->name)) && suits_a_tool(*shape) &&
      (identity.may_use(*shape) ||
       !(shape->for_staff || shape->for_owner || shape->allow.empty())) &&
      !runs_call(*shape, "identity.signIn") && !runs_call(*shape, "identity.signOut");
  return is_offered ? shape : nullptr;
}

std::string Offering::instructions() const {
  return fmt::format(
      "These tools act for one person at {}. A tool that is not read-only only proposes "
      "a change, which the person then confirms or declines: give it all its arguments in one "
      "call. "
      "Paths are relative to {}.{}",
      spec.business.name, origin,
      names_conversation
          ? fmt::format(" Each result has a {0}: pass it to the next call, or what the person "
                        "has begun is lost.",
                        kConversationArgument)
          : "");
}

Result<Record, RpcFault> Offering::look_up(const RpcMessage& request) const {
  if (request.method == "tools/list") {
    Array tools;
    for (const Shape& shape : spec.shapes) {
      if (tool(shape.name)) {
        tools.emplace_back(describe_tool(*this, shape));
      }
    }
    return Record{{"tools", tools}};
  }
  if (request.method == "resources/list") {
    return list_resources(*this, request.params["cursor"]);
  }
  if (request.method == "resources/read") {
    return read_resource(*this, request);
  }
  if (request.method == "resources/templates/list") {
    return Record{{"resourceTemplates", Array()}};
  }
  if (request.method == "ping" && !request.is_stateless) {
    return Record();
  }
  return RpcFault{RpcFault::kMethod, "there is no such method", request.is_stateless ? 404 : 200};
}

}  // namespace decant
