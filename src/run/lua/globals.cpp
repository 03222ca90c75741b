// The names that a rule can use. What could outlast the deadline unseen is bounded or left out:
// `pcall`, metatables, coroutines and `table.move` are gone.
#include <cmath>

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "run/lua/rule.hpp"
#include "run/lua/sandbox.hpp"
#include "spec/translation/translated.hpp"

namespace decant {

namespace {

constexpr double kMostSteps = 1e8;

const Strings kKeptGlobals = split(
    "assert error ipairs math next pairs select string table tonumber tostring type utf8", ' ');

int call_original(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
  return lua_gettop(lua);
}

/// Each repeat in a pattern can multiply its work by the length of the text.
int bounded_pattern(lua_State* lua) {
  size_t length = 0;
  luaL_checklstring(lua, 1, &length);
  const std::string_view pattern = luaL_checkstring(lua, 2);
  int repeats = pattern.starts_with('^') ? 0 : 1;
  bool in_set = false;
  for (size_t at = 0; at < pattern.size(); ++at) {
    const char c = pattern[at];
    at += c == '%' ? 1 : 0;
    in_set = c == '[' || (in_set && c != ']');
    repeats += !in_set && std::string_view("*+-?").find(c) != std::string_view::npos ? 1 : 0;
  }
  double steps = 1;  // The ways to share the text among the repeats.
  for (int i = 1; i <= repeats; ++i) {
    steps *= (static_cast<double>(length) + i) / i;
  }
  if (steps > kMostSteps) {
    return luaL_error(lua, "the pattern could take too long on this text: use matches()");
  }
  return call_original(lua);
}

int bounded_repeat(lua_State* lua) {
  luaL_argcheck(lua, luaL_checknumber(lua, 2) <= kMostSteps, 2, "too many repeats");
  return call_original(lua);
}

int unrepeatable(lua_State* lua) {
  Sandbox::of(lua).data.mark_unrepeatable();
  return call_original(lua);
}

void bound(lua_State* lua, const char* name, lua_CFunction guard) {
  lua_getfield(lua, -1, name);
  lua_pushcclosure(lua, guard, 1);
  lua_setfield(lua, -2, name);
}

/// refuse(field, message, options)
int refuse(lua_State* lua) {
  const bool only_message = lua_gettop(lua) == 1;
  Sandbox::of(lua).options = value_at(lua, 3).array();
  return stop(lua, {"refused", luaL_checkstring(lua, only_message ? 1 : 2),
                    only_message ? "" : luaL_optstring(lua, 1, "")});
}

int display(lua_State* lua) {
  const Sandbox& sandbox = Sandbox::of(lua);
  const Locale& locale = sandbox.locale();
  push_value(lua,
             locale.display(rows_in_language(value_at(lua, 1), *sandbox.data.run().spec, locale)));
  return 1;
}

int matches(lua_State* lua) {
  const Result<bool> matched = matches_pattern(luaL_checkstring(lua, 1), luaL_checkstring(lua, 2));
  if (!matched) {
    return stop(lua, matched.error());
  }
  push_value(lua, *matched);
  return 1;
}

/// A date, or the date of a timestamp in the business's time zone.
Date date_argument(lua_State* lua, int index) {
  const char* text = luaL_checkstring(lua, index);
  const auto instant = parse_timestamp(text);
  const auto date = instant ? Sandbox::of(lua).locale().date_at(*instant) : parse_date(text);
  luaL_argcheck(lua, date.has_value(), index, "a date or a timestamp expected");
  return *date;
}

int add_days(lua_State* lua) {
  const lua_Integer days = luaL_checkinteger(lua, 2);
  luaL_argcheck(lua, days > -500'000 && days < 500'000, 2, "too many days");
  push_value(lua, date_text(date_argument(lua, 1) + std::chrono::days(days)));
  return 1;
}

int days_between(lua_State* lua) {
  lua_pushinteger(lua, (date_argument(lua, 2) - date_argument(lua, 1)).count());
  return 1;
}

int date_of(lua_State* lua) {
  push_value(lua, date_text(date_argument(lua, 1)));
  return 1;
}

/// 1 is Monday, and 7 is Sunday.
int weekday_of(lua_State* lua) {
  lua_pushinteger(lua, std::chrono::weekday(date_argument(lua, 1)).iso_encoding());
  return 1;
}

int add_minutes(lua_State* lua) {
  const auto instant = parse_timestamp(luaL_checkstring(lua, 1));
  const std::chrono::duration<double, std::ratio<60>> minutes(luaL_checknumber(lua, 2));
  luaL_argcheck(lua, instant.has_value(), 1, "a timestamp expected");
  luaL_argcheck(lua, std::fabs(minutes.count()) < 5e8, 2, "too many minutes");
  push_value(lua, timestamp_text(*instant + std::chrono::round<Millis>(minutes)));
  return 1;
}

/// A date and a time of day, in the business's time zone.
int timestamp_of(lua_State* lua) {
  const auto time = parse_time(luaL_checkstring(lua, 2));
  luaL_argcheck(lua, time.has_value(), 2, "a time expected");
  const Date date = date_argument(lua, 1);
  push_value(lua, timestamp_text(Sandbox::of(lua).locale().instant_of(date, *time)));
  return 1;
}

int require_module(lua_State* lua) {
  const Call& call = Sandbox::of(lua).call;
  const std::string name = luaL_checkstring(lua, 1);
  if (!call.modules->contains(module_file(call, name))) {
    return luaL_error(lua, "there is no %s", module_file(call, name).c_str());
  }
  if (lua_getfield(lua, lua_upvalueindex(1), name.c_str()) == LUA_TNIL) {
    run_file(lua, module_file(call, name));
    lua_pushvalue(lua, -1);
    lua_setfield(lua, lua_upvalueindex(1), name.c_str());
  }
  return 1;
}

void open_standard_library(lua_State* lua) {
  for (const auto& [name, open] : std::to_array<luaL_Reg>({{LUA_GNAME, luaopen_base},
                                                           {"math", luaopen_math},
                                                           {"string", luaopen_string},
                                                           {"table", luaopen_table},
                                                           {"utf8", luaopen_utf8}})) {
    luaL_requiref(lua, name, open, 1);
    lua_pop(lua, 1);
  }
  lua_pushglobaltable(lua);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (!has(kKeptGlobals, lua_tostring(lua, -2))) {
      lua_pushnil(lua);
      lua_setglobal(lua, lua_tostring(lua, -3));
    }
  }
  lua_getglobal(lua, "table");
  lua_pushnil(lua);
  lua_setfield(lua, -2, "move");
  lua_getglobal(lua, "string");
  lua_pushnil(lua);
  lua_setfield(lua, -2, "dump");
  for (const char* name : {"find", "match", "gmatch", "gsub"}) {
    bound(lua, name, bounded_pattern);
  }
  bound(lua, "rep", bounded_repeat);
  lua_getglobal(lua, "math");
  bound(lua, "random", unrepeatable);
  lua_pop(lua, 4);
}

}  // namespace

void open_globals(lua_State* lua) {
  open_standard_library(lua);
  open_money(lua);
  open_nil_fields(lua);
  open_translating(lua);
  lua_register(lua, "refuse", refuse);
  lua_register(lua, "display", display);
  lua_register(lua, "matches", matches);
  lua_register(lua, "add_days", add_days);
  lua_register(lua, "days_between", days_between);
  lua_register(lua, "date_of", date_of);
  lua_register(lua, "weekday", weekday_of);
  lua_register(lua, "timestamp_of", timestamp_of);
  lua_register(lua, "add_minutes", add_minutes);
  lua_newtable(lua);
  lua_pushcclosure(lua, require_module, 1);
  lua_setglobal(lua, "require");
  lua_pushlightuserdata(lua, nullptr);
  lua_setglobal(lua, "null");
}

}  // namespace decant
