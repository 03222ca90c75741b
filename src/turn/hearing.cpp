#include "turn/hearing.hpp"

#include <fmt/core.h>

#include "encoder/queue.hpp"
#include "language/messages.hpp"
#include "plan/drafts.hpp"
#include "plan/sentence.hpp"
#include "resolve/as_typed.hpp"
#include "turn/account.hpp"

namespace decant {

namespace {

/// A longer message is no mere yes or no, and is glossed off the I/O thread.
constexpr size_t kLongestAssent = 80;

void note_gloss(Dialogue& dialogue, const Gloss* gloss) {
  dialogue.gloss = gloss ? gloss->text() : "";
  dialogue.language = gloss ? gloss->language() : "en";
}

}  // namespace

Task<Hearing> interpret(TurnState& turn, std::string text) {
  Dialogue& dialogue = turn.dialogue;
  const std::string code = co_await take_code(turn, text);
  dialogue.said = text;
  const Glosser* glosser = turn.edition.interpreter->glosser().get();
  if (glosser && text.size() <= kLongestAssent) {
    const auto gloss =
        glosser->gloss(text, situation_of(dialogue).language, Glosser::Effort::lists);
    note_gloss(dialogue, gloss ? &*gloss : nullptr);
  }
  Hearing plain{.plan = plan_assent(dialogue, read_assent(dialogue.in_english()))};
  if (!code.empty()) {
    plain.plan = plan_visit(dialogue, *sign_in_shape(dialogue.spec), {{{"code", code}}});
  }
  if (plain.plan) {
    co_return plain;
  }

  const Stopwatch watch;
  const Millis budget = dialogue.spec.settings.classify_budget;
  const Deadline deadline(budget);
  // Shared with the encoder's worker, which may outlast the turn.
  const auto hearing = std::make_shared<Hearing>(Hearing{situation_of(dialogue)});
  bool queued = false;
  const std::function<void(Resume)> start = [&](const Resume& resume) {
    const auto job = [hearing, resume, text, interpreter = turn.edition.interpreter,
                      spec = turn.edition.spec] {
      if (interpreter->glosser()) {
        gloss_search(hearing->situation, *spec, *interpreter->glosser());
      }
      hearing->interpretation = interpreter->interpret(text, hearing->situation);
      resume();
    };
    queued = turn.services.encoders.submit(EncoderQueue::Lane::visitor, job, deadline,
                                           {turn.caller.client, text.size()});
    if (!queued) {
      resume();
    }
  };
  const bool in_time = co_await until_resumed(start, deadline);
  if (queued && in_time) {
    if (glosser) {
      note_gloss(dialogue, hearing->interpretation->gloss.get());
    }
    hearing->ms = watch.ms();
    hearing->situation.time_left = budget - Millis(static_cast<int64_t>(hearing->ms));
    co_return std::move(*hearing);
  }
  plain.plan =
      doubt(dialogue.spec, dialogue.spec.message("dialogue.busy"),
            queued ? fmt::format("the classifier's budget of {} ms ran out", budget.count())
                   : "the classifier's queue is full");
  co_return plain;
}

}  // namespace decant
