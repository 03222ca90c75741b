// The JSON Schema and the graph, which both describe a spec.
#include <gmock/gmock.h>

#include <cstdlib>

#include "base/json.hpp"
#include "base/text.hpp"
#include "tests/support/apps.hpp"
#include "tools/file_edits.hpp"
#include "tools/scaffold/archetypes.hpp"
#include "tools/scaffold/graph.hpp"
#include "tools/update/area_files.hpp"

namespace decant {
namespace {

bool fits_the_schema(const Path& app) {
  Record files;
  for (const std::string& path : application_files(app)) {
    files.set(path, must(read_bytes(app / path)));
  }
  const Value spec =
      must(parse_json(must(in_one_spec(files))["spec.json"].text(), JsonComments::allow));
  must(write_file(app / "plain.json", to_json(spec)));
  const std::string command = "cd '" + app.string() + "' && /usr/bin/python3 -W ignore -m " +
                              "jsonschema -F '{error.message}' -i plain.json " +
                              spec["$schema"].text();
  return std::system(command.c_str()) == 0;
}

TEST(SpecSchema, AcceptsEveryArchetypeAndRefusesASlip) {
  for (const std::string& name : archetype_names()) {
    const Scratch app;
    must(make_application(app.path(), name));
    EXPECT_TRUE(fits_the_schema(app.path())) << name;
    std::string text = must(read_text(app.path() / "spec.json"));
    app.write("spec.json", text.replace(text.find("\"name\""), 6, "\"nam\""));
    EXPECT_FALSE(fits_the_schema(app.path())) << name;
  }
}

TEST(SpecSchema, HasExactlyTheKeysThatTheLoaderTakes) {
  // Each place holds a key that is like no other, so the loader's fix lists all that it takes.
  const std::string stray = R"("qqqqqqqqqqqq": 1)";
  const auto in_shape = [](const std::string& key) { return R"("shapes": {"s": {)" + key + "}}"; };
  const std::map<std::string, std::string> places{
      {"", "@"},
      {"settings", R"("settings": {@})"},
      {"persona", R"("personas": {"p": {@}})"},
      {"entity", R"("entities": {"e": {@}})"},
      {"show", R"("entities": {"e": {"show": {@}}})"},
      {"codeCall", R"("calls": {"c": {"kind": "lua", @}})"},
      {"httpCall", R"("calls": {"c": {"kind": "http", @}})"},
      {"shape", in_shape("@")},
      {"area", in_shape(R"("shapes": {}, @)")},
      {"mount", in_shape(R"("connector": "c", @)")},
      {"longField", in_shape(R"("input": {"f": {"type": "int", @}})")},
      {"data", in_shape(R"("data": {@})")},
      {"step", in_shape(R"("plan": {@})")},
      {"part", in_shape(R"("compose": {@})")},
      {"hop", in_shape(R"("next": {@})")},
      {"confirm", in_shape(R"("confirm": {@})")},
      {"address", in_shape(R"("address": {@})")},
      {"reaction", in_shape(R"("on": {@})")},
      {"webhook", in_shape(R"("on": {"webhook": {@}})")},
      {"timer", in_shape(R"("at": {@})")}};
  const Value schema = must(parse_json(spec_schema()));
  for (auto [name, members] : places) {
    const Scratch app;
    write_spec(app, members.replace(members.find('@'), 1, stray));
    const Faults faults = load_spec(app.path()).error();
    const auto fault = std::ranges::find(faults, "unknown_key", &Fault::code);
    ASSERT_NE(fault, faults.end()) << name;
    std::string listed = fault->fix.substr(fault->fix.find(':') + 1) + ",doc";
    std::erase(listed, ' ');
    Strings keys;
    for (const auto& [key, type] :
         (name.empty() ? schema : schema["definitions"][name])["properties"].record()) {
      keys.push_back(key);
    }
    EXPECT_THAT(keys, testing::UnorderedElementsAreArray(split(listed, ','))) << name;
  }
}

TEST(Graph, DrawsAreasGuardsDataAndHops) {
  const Scratch app;
  write_spec(app, R"("entities": {"tea": {}, "line": {"owned": true}},
    "personas": {"a \"b\"": {"when": "identity.staff"}},
    "shapes": {"end": {"asks": "x", "next": ["add"]},
               "cart": {"asks": "x", "allow": ["a \"b\""], "data": {"read": ["tea"], "write": ["line"]},
                        "next": ["end"], "shapes": {"add": {"asks": "x", "effect": "write"}}}})");
  EXPECT_EQ(mermaid_graph(*must_load(app.path())), R"graph(flowchart LR
  s0("end")
  subgraph a0["cart (only a #34;b#34;)"]
    s1{{"add"}}
  end
  e0[("tea")]
  e1[("line (owned)")]
  a0 -.->|reads| e0
  a0 ==>|writes| e1
  a0 --> s0
  s0 --> s1
)graph");
}

}  // namespace
}  // namespace decant
