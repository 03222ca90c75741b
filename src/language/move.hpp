// What a visitor can do with words in any application, besides asking for a shape.
#pragma once

#include <array>
#include <string_view>

namespace decant {

enum class Move {
  none,
  greeting,
  thanks,  ///< Or a bare acknowledgement, such as "ok".
  farewell,
  remark,          ///< Asks for nothing: "my mother used to grow those".
  hesitation,      ///< "Hang on": nothing is to change.
  something_else,  ///< The last sentence was misunderstood.
  undo,            ///< Take back the last write.
  leave            ///< Give up the open form.
};

/// In the enum's order.
inline constexpr std::array<std::string_view, 9> kMoveNames{
    "none",       "greeting",       "thanks", "farewell", "remark",
    "hesitation", "something_else", "undo",   "leave"};

/// `none` unless the whole message is fixed phrases. Of several moves, the weightiest counts:
/// "thanks, but wait" hesitates.
Move read_move(std::string_view text);

}  // namespace decant
