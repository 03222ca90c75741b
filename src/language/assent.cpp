#include "language/assent.hpp"

#include <set>

#include "base/text.hpp"
#include "language/sentence.hpp"
#include "language/words.hpp"

namespace decant {

namespace {

constexpr std::string_view kCourtesies =
    "please|pls|plz|thanks|thank you|thx|actually|oh|um|well|just|then|now|sorry|for now|lets";

constexpr std::string_view kYeses =
    "yes|y|yep|yeah|yea|yup|aye|sure|ok|okay|k|alright|all right|confirm|confirmed|i confirm|"
    "confirm it|correct|thats right|thats correct|go ahead|go for it|do it|of course|absolutely|"
    "definitely|certainly|sounds good|looks good|looks right|all good|perfect|thats fine|i do";

constexpr std::string_view kNoes =
    "no|n|nope|nah|naw|not now|not really|not yet|not today|no way|dont|do not|dont do it|"
    "dont do that|id rather not|rather not|maybe later|wait";

constexpr std::string_view kCancels =
    "cancel|cancel it|cancel that|cancel this|stop|abort|quit|exit|never mind|nevermind|nvm|"
    "forget it|forget that|forget about it|leave it|drop it|scrap that|scratch that|"
    "i changed my mind|ive changed my mind|changed my mind|i give up";

constexpr std::string_view kResumes =
    "resume|continue|carry on|go on|keep going|where were we|back to it|go back to it|"
    "pick up where we left off|continue where i left off";

}  // namespace

Assent read_assent(std::string_view text) {
  const Sentence sentence(text);
  std::set<Assent> said{Assent::none};
  for (size_t at = 0; at < sentence.size();) {
    // "Yes?" asks rather than agrees.
    size_t length = sentence.is(at, ", . ! - ;") ? 1 : sentence.phrase_at(at, kCourtesies);
    for (const auto& [kind, phrases] : {std::pair(Assent::yes, kYeses),
                                        {Assent::no, kNoes},
                                        {Assent::cancel, kCancels},
                                        {Assent::resume, kResumes}}) {
      if (const size_t found = sentence.phrase_at(at, phrases); found > length) {
        length = found;
        said.insert(kind);
      }
    }
    if (length == 0) {
      return Assent::none;
    }
    at += length;
  }
  // "OK, forget it" and "no, cancel" agree with themselves. "Don't continue" does not.
  const Assent assent = *said.rbegin();
  const bool refuses = said.contains(Assent::no) || said.contains(Assent::cancel);
  const bool torn = (assent == Assent::no && said.contains(Assent::yes)) ||
                    (assent == Assent::resume && refuses) ||
                    (assent == Assent::cancel && sentence.says_any("dont not"));
  return torn ? Assent::none : assent;
}

bool sounds_like_request(std::string_view text) {
  const Sentence sentence(text);
  size_t at = 0;
  while (sentence.is(at,
                     "actually wait oh hey hi hello um hmm sorry ok okay also and but so btw "
                     "first please just now , . ! -")) {
    ++at;
  }
  const bool opens_question =
      sentence.is(at, "what whats where wheres when why how hows which who whos") ||
      (sentence.is(at, "can could do does did is are will would may should have has was") &&
       sentence.is(at + 1, "i you u we it there my this that they the your"));
  const bool orders =
      sentence.is(at,
                  "show find add remove delete tell give take open compare track search list "
                  "view change cancel buy help sign log check checkout go put empty dont lets "
                  "cart basket anything something") ||
      sentence.phrase_at(at,
                         "i want|i need|i would|id like|ill take|im looking|i dont|i wanna|"
                         "let me|looking for|my cart|my basket|my orders") > 0;
  const bool takes_object = sentence.is_content(at) && sentence.is(at + 1, "my me it");
  return opens_question || orders || takes_object || trim(text).ends_with('?');
}

std::string mask_digits(std::string& text, size_t length) {
  const auto is_digit = [&](size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
  };
  std::string first;
  std::string masked;
  for (size_t at = 0; at < text.size();) {
    // The groups that follow may belong to something else, so the run ends once it is long enough.
    std::string digits;
    size_t end = at;
    while (is_digit(end)) {
      digits += text[end++];
      const bool parted = end < text.size() && (text[end] == ' ' || text[end] == '-');
      end += parted && digits.size() < length && is_digit(end + 1) ? 1 : 0;
    }
    if (!digits.empty() && digits.size() == length) {
      first = first.empty() ? digits : first;
      for (; at < end; ++at) {
        masked += is_digit(at) ? "•" : text.substr(at, 1);
      }
      continue;
    }
    do {
      masked += text[at++];
    } while (is_digit(at - 1) && is_digit(at));
  }
  text = std::move(masked);
  return first;
}

}  // namespace decant
