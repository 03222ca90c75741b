// What a visitor can do with words in any application, besides asking for a shape.
#pragma once

namespace decant {

enum class Move {
  none,
  greeting,
  thanks,
  farewell,
  hesitation,      ///< "Hang on": nothing is to change.
  something_else,  ///< The last sentence was misunderstood.
  undo,            ///< Take back the last write.
  leave            ///< Give up the open form.
};

}  // namespace decant
