#include "tools/rasa/reactions.hpp"

#include <set>

#include "base/text.hpp"
#include "language/assent.hpp"
#include "language/words.hpp"

namespace decant::rasa {

namespace {

constexpr size_t kLongestCue = 5;
constexpr size_t kMostCues = 500;

/// How surely a turn shows what the bot does whenever it has that cue.
enum class Standing { in_form, later, opening, rule };

struct Candidate {
  Reaction reaction;
  Standing standing = Standing::in_form;
  int count = 0;
};

using Candidates = std::map<Cue, std::vector<Candidate>>;

/// Follows stories a step at a time, and notes each turn of the bot's.
class StoryWalk {
 public:
  explicit StoryWalk(const Project& project) : project_(project) {
    for (const Intent& intent : project.intents) {
      if (is_assent(intent)) {
        assents_.insert(intent.name);
      }
    }
  }

  void walk(const Story& story, const std::vector<StoryStep>& steps) {
    using enum StoryStep::Kind;
    at_ = {.turn = {story.file}};
    for (const StoryStep& step : steps) {
      if (step.kind == intent) {
        const bool opens = &step == steps.data() && !story.is_conditional;
        hear(step.names, !opens          ? Standing::later
                         : story.is_rule ? Standing::rule
                                         : Standing::opening);
      } else if (step.kind == loop) {
        at_.active_form = step.names.empty() ? "" : step.names[0];
      } else if (step.kind == action) {
        act(step.names[0], story.is_rule ? Standing::rule : Standing::opening);
      }
    }
    end_turn();
  }

  Candidates to_intents;
  Candidates to_forms;

 private:
  struct Position {
    Reaction turn;
    std::vector<Cue> cues;
    bool follows_form = false;  ///< Whether the cues start with a form.
    Standing standing = Standing::later;
    std::string active_form;
  };

  void hear(const Strings& intents, Standing standing) {
    end_turn();
    std::vector<Cue> cues;
    const bool follows_form =
        at_.follows_form && std::ranges::all_of(intents, [&](const std::string& intent) {
          return assents_.contains(intent);
        });
    for (const std::string& intent : intents) {
      if (!assents_.contains(intent)) {
        cues.push_back({intent});
      } else if (at_.active_form.empty() && follows_form == at_.follows_form) {
        for (Cue cue : at_.cues) {
          if (cue.size() < kLongestCue && cues.size() < kMostCues) {
            cue.push_back(intent);
            cues.push_back(cue);
          }
        }
      }
    }
    at_.cues = cues;
    at_.follows_form = follows_form;
    at_.standing = at_.active_form.empty() ? standing : Standing::in_form;
  }

  void act(const std::string& action, Standing standing) {
    if (!named(project_.forms, action)) {
      // Whatever comes straight after a form comes once it is filled.
      at_.active_form =
          at_.follows_form && at_.standing != Standing::in_form ? "" : at_.active_form;
      at_.turn.actions.push_back(action);
      return;
    }
    at_.turn.form = action == at_.active_form ? "" : action;
    end_turn();
    at_ = {at_.turn, {Cue{action}}, true, standing, action};
  }

  void end_turn() {
    const Reaction turn = std::exchange(at_.turn, {at_.turn.file});
    if (turn.actions.empty() && turn.form.empty()) {
      return;
    }
    for (const Cue& cue : at_.cues) {
      std::vector<Candidate>& all = (at_.follows_form ? to_forms : to_intents)[cue];
      const auto same = std::ranges::find_if(all, [&](const Candidate& one) {
        return one.reaction.actions == turn.actions && one.reaction.form == turn.form;
      });
      Candidate& candidate = same == all.end() ? all.emplace_back(Candidate{turn}) : *same;
      candidate.standing = std::max(candidate.standing, at_.standing);
      ++candidate.count;
    }
  }

  const Project& project_;
  std::set<std::string> assents_;
  Position at_;
};

std::map<Cue, Reaction> likeliest(const Candidates& candidates) {
  std::map<Cue, Reaction> chosen;
  for (const auto& [cue, all] : candidates) {
    const Candidate& best = *std::ranges::max_element(
        all, {}, [](const Candidate& one) { return std::pair(one.standing, one.count); });
    chosen[cue] = best.reaction;
    chosen[cue].has_rivals = std::ranges::any_of(all, [&](const Candidate& other) {
      return &other != &best && other.standing != Standing::in_form;
    });
  }
  return chosen;
}

std::string checkpoint_of(const StoryStep& step) {
  return step.kind == StoryStep::Kind::checkpoint ? join(step.names, "") : "";
}

}  // namespace

bool is_assent(const Intent& intent) {
  const auto count = std::ranges::count_if(intent.examples, [](const Annotated& example) {
    return read_assent(example.text) != Assent::none;
  });
  return among(intent.name, "affirm deny") || count * 2 > std::ssize(intent.examples);
}

Reactions find_reactions(const Project& project) {
  std::multimap<std::string, const Story*> ending_at;
  for (const Story& story : project.stories) {
    if (story.steps.size() > 1 && !checkpoint_of(story.steps.back()).empty()) {
      ending_at.emplace(checkpoint_of(story.steps.back()), &story);
    }
  }
  StoryWalk walk(project);
  for (const Story& story : project.stories) {
    // A story that starts at a checkpoint goes on from each that ends there.
    auto [first, last] =
        ending_at.equal_range(story.steps.empty() ? "" : checkpoint_of(story.steps[0]));
    if (first == last) {
      walk.walk(story, story.steps);
    }
    for (size_t joined = 0; first != last && joined < kMostCues; ++first, ++joined) {
      std::vector<StoryStep> steps = first->second->steps;
      steps.insert(steps.end(), story.steps.begin(), story.steps.end());
      walk.walk(story, steps);
    }
  }
  return {likeliest(walk.to_intents), likeliest(walk.to_forms)};
}

}  // namespace decant::rasa
