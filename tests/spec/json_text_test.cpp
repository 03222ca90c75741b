#include "spec/json_text.hpp"

#include "base/json.hpp"
#include "tests/support/apps.hpp"

namespace decant {
namespace {

TEST(JsonText, PrintsBackWhatItRead) {
  for (const std::string& text :
       {must(read_bytes(shop_folder() / "spec.json")), std::string("7"),
        std::string("\xEF\xBB\xBF// a\r\n{ /* b */ \"x\\\"\" /* c */ : [ 1 // d\r\n , \"//\" ] ,"
                    " // e\r\n \"y\":{/**/},\"z\":null /* f\n */\n} // g")}) {
    EXPECT_EQ(must(JsonText::parse(text)).print(), text);
  }
  EXPECT_EQ(JsonText::parse("{\"a\": }").error().code, "invalid_json");
}

TEST(JsonText, AppendsInTheMannerOfTheFile) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"a": ["x"]})", R"({"a": ["x", "new"]})"},
      {R"({"a": []})", R"({"a": ["new"]})"},
      {R"({"a": "x"})", R"({"a": ["x", "new"]})"},
      {R"({"a": null})", R"({"a": ["new"]})"},
      {R"({"a": ["new"]})", R"({"a": ["new"]})"},
      {R"({ "b": 1 })", R"({ "b": 1, "a": ["new"] })"},
      {"{\n  \"b\": 1 // why\n}", "{\n  \"b\": 1, // why\n  \"a\": [\"new\"]\n}"},
      {"{\"a\": [\r\n\t\"x\"\r\n]}", "{\"a\": [\r\n\t\"x\",\r\n\t\"new\"\r\n]}"},
      {"{\"a\": [\"x\" // why\n]}", "{\"a\": [\"x\", // why\n \"new\"\n]}"}};
  for (const auto& [before, after] : cases) {
    EXPECT_EQ(must(append_text(before, {"a"}, "new")), after);
  }
}

TEST(JsonText, AppendsAnyTextAndRefusesAWrongPath) {
  const std::string awkward = "say \"hi\" \\ // \n\x1b";
  const std::string edited = must(append_text(R"({"s": {}})", {"s", "a"}, awkward));
  EXPECT_EQ(must(parse_json(edited)).at("s.a.0"), Value(awkward));
  EXPECT_EQ(append_text("{}", {"s", "a"}, "x").error().code, "unknown_name");
  EXPECT_EQ(append_text(R"({"a": 1})", {"a"}, "x").error().code, "wrong_kind");
}

TEST(JsonText, LaysOutTheSameValue) {
  const Value spec =
      must(parse_json(must(read_text(shop_folder() / "spec.json")), JsonComments::allow));
  EXPECT_EQ(must(parse_json(lay_out_json(spec))), spec);
  EXPECT_EQ(lay_out_json(Record{{"a", Array{1, 2}}}), "{ \"a\": [1, 2] }\n");
}

}  // namespace
}  // namespace decant
