// A rule's words, in the language of whoever is to read them.
#include "language/messages.hpp"
#include "run/lua/sandbox.hpp"
#include "spec/translation/translated.hpp"
#include "trail/readers.hpp"

namespace decant {

namespace {

/// t(text, values)
int translate_text(lua_State* lua) {
  const Sandbox& sandbox = Sandbox::of(lua);
  const Locale& locale = sandbox.locale();
  const char* text = luaL_checkstring(lua, 1);
  if (lua_isnoneornil(lua, 2)) {
    push_value(lua, locale.translate_name(text));
    return 1;
  }
  const Value given = rows_in_language(value_at(lua, 2), *sandbox.data.run().spec, locale);
  Record values;
  for (const auto& [name, value] : given.record()) {
    values.set(name, value.is<int64_t>() ? value : locale.display(value));
  }
  Result<std::string> worded = format_message(locale, locale.translate(text), values);
  // A translation may ask for the plural of what is no number.
  worded = worded ? worded : format_message(locale, text, values);
  if (!worded) {
    return luaL_error(lua, "%s", worded.error().message.c_str());
  }
  push_value(lua, *worded);
  return 1;
}

/// write_for(email), write_for("staff"), or write_for() for the visitor again.
int write_for(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  const Spec& spec = *sandbox.data.run().spec;
  const std::string who = luaL_optstring(lua, 1, "");
  const Result<const Language*> language =
      who.empty() ? nullptr : language_of_reader(sandbox.data.connection(), spec, who);
  if (!language) {
    return stop(lua, language.error());
  }
  if (spec.languages.size() > 1) {
    sandbox.data.mark_unrepeatable();
  }
  sandbox.reader = *language;
  return 0;
}

}  // namespace

void open_translating(lua_State* lua) {
  lua_register(lua, "t", translate_text);
  lua_register(lua, "write_for", write_for);
}

}  // namespace decant
