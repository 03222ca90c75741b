#include "run/lua/rule.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <memory>

#include "base/text.hpp"
#include "run/compiled.hpp"
#include "run/lua/constructors.hpp"
#include "run/lua/sandbox.hpp"

namespace decant {

namespace {

constexpr size_t kMostBytes = size_t{64} << 20;
constexpr unsigned kLinesBetweenChecks = 32;
/// Debian 12's Lua garbles `a .. money .. b` if its stack moves during the metamethod. So the stack
/// starts large, which also keeps the collector from shrinking it, and grows only between lines.
constexpr int kStackReserved = 512;
constexpr int kStackAhead = 128;

using LuaState = std::unique_ptr<lua_State, decltype(&lua_close)>;

void* allocate(void* context, void* block, size_t old_size, size_t size) {
  size_t& bytes = static_cast<Sandbox*>(context)->bytes;
  const size_t after = bytes - (block ? old_size : 0) + size;
  if (size == 0) {
    std::free(block);
    bytes = after;
    return nullptr;
  }
  void* grown = after > kMostBytes ? nullptr : std::realloc(block, size);
  bytes = grown ? after : bytes;
  return grown;
}

/// Runs at each new line and each jump back. Running out of memory leaves no stack to ask.
void on_line(lua_State* lua, lua_Debug* where) {
  Sandbox& sandbox = Sandbox::of(lua);
  luaL_checkstack(lua, kStackAhead, nullptr);
  lua_getinfo(lua, "S", where);
  if (std::exchange(sandbox.chunk, where->source) != where->source) {
    sandbox.file = where->source + 1;
  }
  sandbox.line = where->currentline;
  if (++sandbox.lines_run % kLinesBetweenChecks == 0 && sandbox.data.run().is_late()) {
    stop(lua, {"late", "the rule ran past its deadline"});
  }
}

int call_builtin(lua_State* lua) {
  const Value given = value_at(lua, 1);
  const std::string name = lua_tostring(lua, lua_upvalueindex(1));
  const bool is_id = given.is<std::string>() || given.is<int64_t>() || given.is<double>();
  if (!is_id && !given.is<Record>() && !given.is_null() && given != Value(Array())) {
    return stop(lua, {"bad_query", name + " takes an id, or a table of named values"});
  }
  if (const Result<> whole = check_rule_filter(lua, 1, given, name); !whole) {
    return stop(lua, whole.error());
  }
  const Result<Value> answer =
      Sandbox::of(lua).data.call(name, is_id ? Record{{"id", given}} : given.record());
  if (!answer) {
    return stop(lua, answer.error());
  }
  push_value(lua, *answer);
  return 1;
}

/// Makes `db.now`, or an entity's calls, on use. It is the handle that refuses an entity, not this.
int entity_calls(lua_State* lua) {
  const std::string entity = luaL_checkstring(lua, 2);
  if (DataHandle& data = Sandbox::of(lua).data; has(kAmbientNames, entity)) {
    if (has(kUnrepeatableNames, entity)) {
      data.mark_unrepeatable();
    }
    push_value(lua, ambient_value(data.run(), entity));
    return 1;
  }
  Strings operations =
      Sandbox::of(lua).data.run().spec->entity(entity) ? kOperationNames : Strings();
  for (const Strings* services : {&kServiceReads, &kServiceWrites}) {
    for (const std::string& name : *services) {
      if (name.starts_with(entity + ".") && entity != "identity") {
        operations.push_back(name.substr(entity.size() + 1));
      }
    }
  }
  if (operations.empty()) {
    return luaL_error(lua, "there is no entity \"%s\"", entity.c_str());
  }
  lua_newtable(lua);
  for (const std::string& operation : operations) {
    lua_pushfstring(lua, "%s.%s", entity.c_str(), operation.c_str());
    lua_pushcclosure(lua, call_builtin, 1);
    lua_setfield(lua, -2, operation.c_str());
  }
  lua_pushvalue(lua, -1);
  lua_setfield(lua, 1, entity.c_str());
  return 1;
}

void push_db(lua_State* lua) {
  lua_newtable(lua);
  lua_newtable(lua);
  lua_pushcfunction(lua, entity_calls);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
}

struct Invocation {
  const Record& args;
  Value answer;
};

int invoke(lua_State* lua) {
  auto& invocation = *static_cast<Invocation*>(lua_touserdata(lua, 1));
  luaL_checkstack(lua, kStackReserved, nullptr);
  open_globals(lua);
  run_file(lua, Sandbox::of(lua).call.file);
  if (!lua_isfunction(lua, -1)) {
    return stop(lua, {"lua_error", "the file must return a function"});
  }
  push_value(lua, invocation.args);
  push_db(lua);
  lua_call(lua, 2, 1);
  invocation.answer = value_at(lua, -1);
  return 0;
}

/// Without the "file:line: " that Lua puts first.
std::string bare_message(std::string_view message, int* line = nullptr) {
  const size_t colon = message.find(".lua:");
  const size_t end = message.find(": ", colon);
  if (end == std::string_view::npos) {
    return std::string(message);
  }
  if (line) {
    *line = static_cast<int>(parse_integer(message.substr(colon + 5, end - colon - 5)).value_or(1));
  }
  return std::string(message.substr(end + 2));
}

}  // namespace

int stop(lua_State* lua, Error error) {
  Sandbox::of(lua).failure = std::move(error);
  lua_pushnil(lua);
  return lua_error(lua);
}

void run_file(lua_State* lua, const std::string& file) {
  const std::string& bytecode = Sandbox::of(lua).data.run().calls->bytecode.at(file);
  if (luaL_loadbufferx(lua, bytecode.data(), bytecode.size(), file.c_str(), "b") != LUA_OK) {
    lua_error(lua);
  }
  lua_call(lua, 0, 1);
}

std::string module_file(const Call& call, const std::string& name) {
  const std::string beside = Path(call.file).replace_filename(name + ".lua");
  const std::string shared = "calls/" + name + ".lua";
  return !call.modules->contains(beside) && call.modules->contains(shared) ? shared : beside;
}

Result<std::string, Fault> compile_lua(const std::string& file, const std::string& source) {
  const LuaState lua(luaL_newstate(), lua_close);
  // As it was written first, so that a mistake is reported in the author's own words.
  for (const std::string& text : {source, with_constructor_keys(source)}) {
    if (luaL_loadbufferx(lua.get(), text.data(), text.size(), ("@" + file).c_str(), "t") !=
        LUA_OK) {
      Fault fault{file, 1, "bad_lua", "", "correct the Lua on this line or just before it"};
      fault.message = bare_message(lua_tostring(lua.get(), -1), &fault.line);
      return fault;
    }
  }
  std::string bytecode;
  const auto append = [](lua_State* /*lua*/, const void* bytes, size_t size, void* into) {
    static_cast<std::string*>(into)->append(static_cast<const char*>(bytes), size);
    return 0;
  };
  lua_dump(lua.get(), append, &bytecode, 0);
  return bytecode;
}

Result<Value> run_rule(const Call& call, const Record& args, DataHandle& data, Array& options) {
  Sandbox sandbox{.call = call, .data = data, .file = call.file, .line = 1};
  const LuaState state(lua_newstate(allocate, &sandbox), lua_close);
  lua_State* lua = state.get();
  *static_cast<Sandbox**>(lua_getextraspace(lua)) = &sandbox;
  lua_sethook(lua, on_line, LUA_MASKLINE, 0);

  Invocation invocation{args};
  lua_pushcfunction(lua, invoke);
  lua_pushlightuserdata(lua, &invocation);
  const int status = lua_pcall(lua, 1, 0, 0);
  if (status == LUA_OK) {
    return std::move(invocation.answer);
  }
  Error error{"lua_error", "the rule raised an error"};
  if (sandbox.failure) {
    error = *sandbox.failure;
  } else if (status == LUA_ERRMEM) {
    error.message = fmt::format("the rule used over {} MB of memory", kMostBytes >> 20);
  } else if (lua_type(lua, -1) == LUA_TSTRING) {
    error.message = bare_message(lua_tostring(lua, -1));
  }
  options = std::move(sandbox.options);
  if (error.code != "refused") {
    error.message = fmt::format("{}:{}: {}", sandbox.file, sandbox.line, error.message);
  }
  return error;
}

}  // namespace decant
