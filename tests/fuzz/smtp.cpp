// What a mail server replies.
#include "base/text.hpp"
#include "net/smtp_dialogue.hpp"
#include "tests/fuzz/targets.hpp"

namespace decant::fuzz {

void smtp(std::string_view input) {
  SmtpDialogue dialogue;
  for (const std::string_view line : split(input, '|')) {
    if (line.starts_with('>')) {
      dialogue.sent(line.substr(1));
    } else {
      dialogue.received(line);
    }
  }
  const std::string words = dialogue.objection();
  require(words.size() < 2000 && !has(words, '\r'), "an objection is one short line");
  require(!dialogue.refused_recipient() || words.starts_with('5'), "only a 5xx is final");
}

}  // namespace decant::fuzz
