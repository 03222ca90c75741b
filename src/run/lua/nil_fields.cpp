// Remembers the fields that a rule set to nil, so that one cannot drop out of a write's filter.
#include "base/text.hpp"
#include "run/arguments.hpp"
#include "run/lua/constructors.hpp"
#include "run/lua/sandbox.hpp"

namespace decant {

namespace {

/// In the registry: for each table, weakly, the set of its keys that were given nil.
constexpr const char* kNilFields = "nil fields";
/// The metatable that sees assignments to keys that a table lacks.
constexpr const char* kWatched = "watched";
constexpr const char* kComputedKey = "a computed key";

void note_nil(lua_State* lua, int table, const char* key) {
  lua_getfield(lua, LUA_REGISTRYINDEX, kNilFields);
  lua_pushvalue(lua, table);
  if (lua_rawget(lua, -2) == LUA_TNIL) {
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushvalue(lua, table);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, -4);
  }
  lua_pushboolean(lua, 1);
  lua_setfield(lua, -2, key);
  lua_pop(lua, 2);
}

int assign_new_key(lua_State* lua) {
  if (lua_isnil(lua, 3) && lua_type(lua, 2) == LUA_TSTRING) {
    note_nil(lua, 1, lua_tostring(lua, 2));
  }
  lua_rawset(lua, 1);
  return 0;
}

/// (table, names, keyed), as constructors.hpp writes them.
int constructed(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (Sandbox::of(lua).data.run().shape->effect == Effect::write) {
    for (const std::string& name : split(luaL_checkstring(lua, 2), ' ')) {
      if (lua_getfield(lua, 1, name.c_str()) == LUA_TNIL && !name.empty()) {
        note_nil(lua, 1, name.c_str());
      }
      lua_pop(lua, 1);
    }
    lua_Integer missing = luaL_checkinteger(lua, 3);
    for (lua_pushnil(lua); missing > 0 && lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
      --missing;
    }
    if (missing > 0) {
      note_nil(lua, 1, kComputedKey);
    }
    lua_settop(lua, 1);
    luaL_setmetatable(lua, kWatched);
  }
  lua_settop(lua, 1);
  return 1;
}

/// The keys of that table that were given nil, and still have no value.
Strings nil_fields_of(lua_State* lua, int table) {
  Strings keys;
  lua_getfield(lua, LUA_REGISTRYINDEX, kNilFields);
  lua_pushvalue(lua, table);
  if (lua_rawget(lua, -2) == LUA_TTABLE) {
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 2)) {
      const std::string key = lua_tostring(lua, -2);
      if (lua_getfield(lua, table, key.c_str()) == LUA_TNIL) {
        keys.push_back(key);
      }
    }
  }
  lua_pop(lua, 2);
  std::ranges::sort(keys);
  return keys;
}

/// `given` is the table as data, so it is known not to hold itself.
Result<> check_members(lua_State* lua, int table, const Value& given, const EntityCall& call,
                       bool is_filter) {
  luaL_checkstack(lua, 6, nullptr);
  for (const std::string& key : nil_fields_of(lua, table)) {
    if (is_filter || selects_rows(call, key)) {
      return missing_in_filter(call, key);
    }
  }
  for (const auto& [name, member] : given.record()) {
    const bool nested = lua_getfield(lua, table, name.c_str()) == LUA_TTABLE;
    Result<> checked = nested && (is_filter || selects_rows(call, name))
                           ? check_members(lua, lua_gettop(lua), member, call, true)
                           : Result<>();
    lua_pop(lua, 1);
    TRY(checked);
  }
  return {};
}

}  // namespace

void open_nil_fields(lua_State* lua) {
  lua_newtable(lua);
  lua_newtable(lua);
  lua_pushliteral(lua, "k");
  lua_setfield(lua, -2, "__mode");
  lua_setmetatable(lua, -2);
  lua_setfield(lua, LUA_REGISTRYINDEX, kNilFields);
  // Without a `__name`, which would change how Lua's messages speak of a table.
  lua_newtable(lua);
  lua_pushcfunction(lua, assign_new_key);
  lua_setfield(lua, -2, "__newindex");
  lua_setfield(lua, LUA_REGISTRYINDEX, kWatched);
  lua_register(lua, kConstructedGlobal, constructed);
}

Result<> check_rule_filter(lua_State* lua, int index, const Value& given, std::string_view name) {
  const auto call = entity_call(*Sandbox::of(lua).data.run().spec, name);
  return call && call->writes() && lua_istable(lua, index)
             ? check_members(lua, index, given, *call, false)
             : Result<>();
}

}  // namespace decant
