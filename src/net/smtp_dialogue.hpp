// What an SMTP server objected to, and whether that is final. Private to this folder.
#pragma once

#include <string>
#include <string_view>

#include "base/value.hpp"

namespace decant {

/// Is told each command and each line of a reply, in order.
class SmtpDialogue {
 public:
  void sent(std::string_view command);
  void received(std::string_view line);

  /// The last reply that was a failure, on one line. Empty if there was none, or the server went
  /// on after it. It repeats nothing that was sent to log in, and not the recipient.
  std::string objection() const;

  /// Whether the server said that the recipient does not exist. Anything else, such as a quota or
  /// a sender that is not allowed, can pass or be mended.
  bool refused_recipient() const;

 private:
  std::string verb_;
  bool logging_in_ = false;
  Strings private_words_;
  std::string objection_;
  std::string objected_to_;
};

}  // namespace decant
