// What a visitor can send as one turn.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "base/result.hpp"
#include "spec/spec.hpp"

namespace decant {

inline constexpr size_t kMaxSentence = 1000;

struct Input {
  struct Say {
    std::string text;
  };
  /// A chip, a form's fields, or an area.
  struct Pick {
    std::string shape;
    Record args;
  };
  struct Confirm {
    std::string token;
    /// The form as it stood when the button was pressed. If it differs, this is an edit.
    std::optional<Record> fields;
  };
  struct Cancel {};
  struct Rewind {
    std::string turn;
  };

  /// A file that came with a form.
  struct Upload {
    std::string argument;
    std::string name;
    std::shared_ptr<const std::string> bytes;
  };

  std::variant<Say, Pick, Confirm, Cancel, Rewind> what;
  std::string after;           ///< The turn or the address on screen. Empty: the trail's head.
  std::optional<Pick> unsent;  ///< What is typed into a form on screen, and was not posted.
  std::string form;            ///< The shape whose arguments the uploads are.
  std::vector<Upload> uploads;
};

/// Refuses text that is empty, too long or not UTF-8.
Result<> check_sentence(std::string_view text);

/// Reads the body of `POST /-/utter`. Every error is the sender's mistake. Arguments that the shape
/// does not take are dropped, since a page may be older than the spec.
Result<Input> read_input(const Value& body, const Spec& spec);

}  // namespace decant
