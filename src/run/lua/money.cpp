// Money in Lua: exact sums, and one rounding for a multiple or a share.
#include <cmath>

#include "run/lua/sandbox.hpp"

namespace decant {

namespace {

constexpr const char* kMoneyType = "money";
constexpr long double kMostMinor = 1e15L;

/// Half goes away from zero. The nudge makes 0.145, which a double holds a little short, a half.
int push_rounded(lua_State* lua, long double minor) {
  if (!(std::fabs(minor) < kMostMinor)) {
    return luaL_error(lua, "the amount is too large, or is not a number");
  }
  const long double nudge = std::min(std::fabs(minor) * 1e-15L, 1e-4L);
  push_money(lua, {std::llround(minor + std::copysign(nudge, minor)),
                   Sandbox::of(lua).locale().money_digits()});
  return 1;
}

/// A plain number stands for that many major units.
long double minor_at(lua_State* lua, int index) {
  const Money* money = money_at(lua, index);
  return money ? static_cast<long double>(money->minor)
               : luaL_checknumber(lua, index) *
                     std::pow(10.0, Sandbox::of(lua).locale().money_digits());
}

int make_money(lua_State* lua) {
  return push_rounded(lua, minor_at(lua, 1));
}

int multiply_money(lua_State* lua) {
  const int amount = money_at(lua, 1) ? 1 : 2;
  return push_rounded(lua, minor_at(lua, amount) * luaL_checknumber(lua, 3 - amount));
}

int divide_money(lua_State* lua) {
  if (!money_at(lua, 2)) {
    return push_rounded(lua, minor_at(lua, 1) / luaL_checknumber(lua, 2));
  }
  lua_pushnumber(lua, static_cast<double>(minor_at(lua, 1) / minor_at(lua, 2)));
  return 1;
}

template <class Relation>
int compare_money(lua_State* lua) {
  lua_pushboolean(lua, Relation()(std::round(minor_at(lua, 1)), std::round(minor_at(lua, 2))));
  return 1;
}

int money_member(lua_State* lua) {
  const bool known = std::string_view(luaL_checkstring(lua, 2)) == "minor";
  push_value(lua, known ? Value(money_at(lua, 1)->minor) : Value());
  return 1;
}

int display_money(lua_State* lua) {
  push_value(lua, Sandbox::of(lua).locale().display(*money_at(lua, 1)));
  return 1;
}

int join_with_money(lua_State* lua) {
  luaL_tolstring(lua, 1, nullptr);
  luaL_tolstring(lua, 2, nullptr);
  lua_concat(lua, 2);
  return 1;
}

}  // namespace

void open_money(lua_State* lua) {
  const auto methods = std::to_array<luaL_Reg>({
      {"__add", [](lua_State* l) { return push_rounded(l, minor_at(l, 1) + minor_at(l, 2)); }},
      {"__sub", [](lua_State* l) { return push_rounded(l, minor_at(l, 1) - minor_at(l, 2)); }},
      {"__unm", [](lua_State* l) { return push_rounded(l, -minor_at(l, 1)); }},
      {"__mul", multiply_money},
      {"__div", divide_money},
      {"__eq", compare_money<std::equal_to<>>},
      {"__lt", compare_money<std::less<>>},
      {"__le", compare_money<std::less_equal<>>},
      {"__index", money_member},
      {"__tostring", display_money},
      {"__concat", join_with_money},
      {nullptr, nullptr},
  });
  luaL_newmetatable(lua, kMoneyType);
  luaL_setfuncs(lua, methods.data(), 0);
  lua_pop(lua, 1);
  lua_register(lua, "money", make_money);
}

void push_money(lua_State* lua, Money money) {
  new (lua_newuserdatauv(lua, sizeof(Money), 0)) Money(money);
  luaL_setmetatable(lua, kMoneyType);
}

const Money* money_at(lua_State* lua, int index) {
  return static_cast<const Money*>(luaL_testudata(lua, index, kMoneyType));
}

}  // namespace decant
