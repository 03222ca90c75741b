#include "net/smtp_dialogue.hpp"

#include "base/pattern.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

constexpr size_t kLongestObjection = 400;

bool reply_matches(std::string_view reply, std::string_view pattern) {
  const Result<bool> matched = matches_pattern(reply, pattern);
  return matched && *matched;
}

}  // namespace

void SmtpDialogue::sent(std::string_view command) {
  const std::string line(trim(command));
  verb_ = logging_in_ ? "AUTH" : line.substr(0, line.find(' '));
  const Strings words = split(line, ' ');
  const size_t open = line.find('<');
  if (logging_in_) {
    private_words_.push_back(line);
  } else if (verb_ == "AUTH" && words.size() > 2) {
    private_words_.push_back(words[2]);
  } else if (verb_ == "RCPT" && open != std::string::npos) {
    private_words_.push_back(line.substr(open + 1, line.find('>', open) - open - 1));
  }
}

void SmtpDialogue::received(std::string_view line) {
  logging_in_ = line.starts_with("334");
  if (verb_ == "QUIT") {
    return;
  }
  if (!line.starts_with('4') && !line.starts_with('5')) {
    objection_.clear();
    return;
  }
  if (std::exchange(objected_to_, verb_) != verb_) {
    objection_.clear();
  }
  if (objection_.size() < 4 * kLongestObjection) {
    objection_.append(objection_.empty() ? "" : " ").append(printable(trim(line)));
  }
}

std::string SmtpDialogue::objection() const {
  std::string text = objection_;
  constexpr std::string_view kHidden = "…";
  for (const std::string& word : private_words_) {
    for (size_t at = word.empty() ? text.npos : text.find(word); at != text.npos;
         at = text.find(word, at + kHidden.size())) {
      text.replace(at, word.size(), kHidden);
    }
  }
  return shorten(text, kLongestObjection);
}

bool SmtpDialogue::refused_recipient() const {
  if (objected_to_ != "RCPT") {
    return false;
  }
  // Many servers hold every objection back until RCPT, so the step alone does not tell. RFC 3463's
  // status does: these are the ones about the destination's address.
  const std::string reply = objection();
  if (reply_matches(reply, R"(5\d\d[ -]#?5\.\d+\.\d+.*)")) {
    return reply_matches(reply, R"(5\d\d[ -]#?5\.(?:1\.(?:1|2|3|6|10)|2\.1)\b.*)") &&
           !reply_matches(reply, "(?i).*(?:rate|sender).*");
  }
  // With no such status, only its words can show that it is about something else.
  return reply_matches(reply, "55[013].*") &&
         !reply_matches(reply, "(?i).*(?:quota|limit|exceed|too many|sender|relay|auth|block).*");
}

}  // namespace decant
