// Values into Lua and out again.
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "run/lua/sandbox.hpp"

namespace decant {

namespace {

constexpr int kDeepestTable = 32;
constexpr int kMostValues = 1'000'000;

class TableReader {
 public:
  explicit TableReader(lua_State* lua) : lua_(lua) {}

  Value read(int index, int depth) {
    if (depth > kDeepestTable || ++values_ > kMostValues) {
      luaL_error(lua_, "a table holds itself, or is too large");
    }
    if (const Money* money = money_at(lua_, index)) {
      return *money;
    }
    switch (lua_type(lua_, index)) {
      case LUA_TNONE:
      case LUA_TNIL:
      case LUA_TLIGHTUSERDATA:
        return {};
      case LUA_TBOOLEAN:
        return lua_toboolean(lua_, index) != 0;
      case LUA_TNUMBER:
        return number(index);
      case LUA_TSTRING: {
        size_t size = 0;
        const char* bytes = lua_tolstring(lua_, index, &size);
        return std::string(bytes, size);
      }
      case LUA_TTABLE:
        return table(lua_absindex(lua_, index), depth);
      default:
        return luaL_error(lua_, "a %s is not data", luaL_typename(lua_, index));
    }
  }

 private:
  Value number(int index) {
    if (lua_isinteger(lua_, index) != 0) {
      return lua_tointeger(lua_, index);
    }
    if (!std::isfinite(lua_tonumber(lua_, index))) {
      luaL_error(lua_, "a number is infinite, or is not a number");
    }
    return lua_tonumber(lua_, index);
  }

  /// Lua's order of keys differs between runs, and a confirmation's digest must not. So a row
  /// keeps its entity's order, and any other key is sorted.
  Value table(int index, int depth) {
    luaL_checkstack(lua_, 3, nullptr);
    std::map<lua_Integer, Value> items;
    std::map<std::string, Value> members;
    for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
      if (lua_isinteger(lua_, -2) != 0) {
        items.emplace(lua_tointeger(lua_, -2), read(-1, depth + 1));
      } else if (lua_type(lua_, -2) == LUA_TSTRING) {
        members.emplace(lua_tostring(lua_, -2), read(-1, depth + 1));
      } else {
        luaL_error(lua_, "a table's keys must be names or whole numbers");
      }
    }
    if (members.empty()) {
      Array array;
      for (auto& [place, item] : items) {
        array.push_back(std::move(item));
      }
      return array;
    }
    if (!items.empty()) {
      luaL_error(lua_, "a table must be a list or a record, not both");
    }
    Record record;
    const auto origin = members.find("_entity");
    const Spec& spec = *Sandbox::of(lua_).data.run().spec;
    if (const Entity* entity =
            origin == members.end() ? nullptr : spec.entity(origin->second.text())) {
      record.set("id", {});
      for (const Field& field : entity->fields) {
        record.set(field.name, {});
      }
    }
    for (auto& [name, member] : members) {
      record.set(name, std::move(member));
    }
    return record;
  }

  lua_State* lua_;
  int values_ = 0;
};

}  // namespace

Value value_at(lua_State* lua, int index) {
  return TableReader(lua).read(index, 0);
}

void push_value(lua_State* lua, const Value& value) {
  luaL_checkstack(lua, 3, nullptr);
  if (const auto* items = value.get<Array>()) {
    lua_createtable(lua, static_cast<int>(items->size()), 0);
    lua_Integer place = 0;
    for (const Value& item : *items) {
      push_value(lua, item);
      lua_rawseti(lua, -2, ++place);
    }
  } else if (const auto* record = value.get<Record>()) {
    lua_createtable(lua, 0, static_cast<int>(record->size()));
    for (const auto& [name, member] : *record) {
      push_value(lua, member);
      lua_setfield(lua, -2, name.c_str());
    }
  } else if (const auto* text = value.get<std::string>()) {
    lua_pushlstring(lua, text->data(), text->size());
  } else if (const auto* money = value.get<Money>()) {
    push_money(lua, *money);
  } else if (value.is<bool>()) {
    lua_pushboolean(lua, value.truthy() ? 1 : 0);
  } else if (value.is<int64_t>()) {
    lua_pushinteger(lua, value.integer());
  } else if (value.is<double>()) {
    lua_pushnumber(lua, value.number());
  } else {
    lua_pushnil(lua);
  }
}

}  // namespace decant
