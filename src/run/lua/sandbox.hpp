// What the functions that Lua can call know of the rule that is running.
#pragma once

// The C++ build of Lua, whose errors unwind the stack, exports these with C linkage.
#include <lua.hpp>
#include <optional>

#include "run/data_handle.hpp"

namespace decant {

struct Sandbox {
  const Call& call;
  DataHandle& data;
  std::optional<Error> failure;  ///< Set by `stop`.
  Array options;

  const Language* reader = nullptr;  ///< Set by `write_for`.

  size_t bytes = 0;
  unsigned lines_run = 0;
  const char* chunk = nullptr;
  std::string file;
  int line = 0;

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }
  const Locale& locale() const {
    return reader ? reader->locale : data.run().spec->business.locale;
  }
};

/// Ends the rule with this error. No Lua code can catch it.
int stop(lua_State* lua, Error error);

/// values.cpp. A table with only the keys 1 to n is an array, and the global `null` is null.
void push_value(lua_State* lua, const Value& value);
Value value_at(lua_State* lua, int index);

/// money.cpp: the global `money`, and arithmetic on what it makes.
void open_money(lua_State* lua);
void push_money(lua_State* lua, Money money);
const Money* money_at(lua_State* lua, int index);

/// nil_fields.cpp. `given` is the value at `index`, the argument of the built-in call `name`. An
/// update or a delete is refused if a member of its filter was written with nil.
void open_nil_fields(lua_State* lua);
Result<> check_rule_filter(lua_State* lua, int index, const Value& given, std::string_view name);

/// translating.cpp: the globals `t` and `write_for`.
void open_translating(lua_State* lua);

/// globals.cpp: everything that a rule may use.
void open_globals(lua_State* lua);

/// rule.cpp: runs a compiled file, and leaves what it returns on the stack.
void run_file(lua_State* lua, const std::string& file);

}  // namespace decant
