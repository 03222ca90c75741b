// The rewriting of Lua's table constructors.
#include "run/lua/constructors.hpp"

#include <algorithm>
#include <lua.hpp>
#include <memory>

#include "tests/fuzz/targets.hpp"

namespace decant::fuzz {

void constructors(std::string_view input) {
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
  const auto compiles = [&](std::string_view text) {
    return luaL_loadbufferx(lua.get(), text.data(), text.size(), "", "t") == LUA_OK;
  };
  const std::string rewritten = with_constructor_keys(input);
  require(std::ranges::count(rewritten, '\n') == std::ranges::count(input, '\n'),
          "lines keep their numbers");
  // Lua bounds nesting, and each constructor gains a little.
  constexpr int kMostNested = 40;
  require(std::ranges::count(input, '{') > kMostNested || !compiles(input) || compiles(rewritten),
          "valid Lua stays valid");
}

}  // namespace decant::fuzz
