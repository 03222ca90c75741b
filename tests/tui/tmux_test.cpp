// The program itself, in a real terminal.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <thread>

#include "base/clock.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "tests/support/scratch.hpp"

namespace decant::tui {

namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kLibrary = R"({
  "decant": 1,
  "business": { "name": "Village library" },
  "home": "desk",
  "entities": {
    "loan": { "owned": true, "title": "book", "fields": { "book": "string", "back": "date?" } }
  },
  "shapes": {
    "desk": {
      "asks": "The front desk",
      "data": { "write": ["loan"] },
      "compose": ["hours", "loans"],
      "shapes": {
        // This comment must outlive every lesson.
        "hours": { "asks": "Opening hours", "say": "Open from nine.",
                   "examples": ["when do you open", "are you open today", "what time do you close"] },
        "loans": { "asks": "Show my loans", "plan": [{ "call": "loan.list" }],
                   "examples": ["what have I borrowed", "list my loans", "which books do I have"] },
        "borrow": {
          "asks": "Borrow a book", "effect": "write",
          "input": { "book": "string", "back": "date?" },
          "plan": [{ "call": "loan.insert", "with": { "book": "$book", "back": "$back" } }],
          "say": "Enjoy $book.",
          "examples": ["I want to borrow something", "lend me a book", "take out a book"]
        },
        "thank": {
          "asks": "Thank a borrower", "effect": "write", "on": { "event": "borrow" },
          "plan": [{ "call": "trail.notify", "with": { "text": "Bring it back dry." } }]
        }
      }
    },
    "fines": { "asks": "The fines that I owe", "allow": ["member"], "say": "None.",
               "examples": ["how much do I owe", "do I have a fine", "my late fees"] },
    "signIn": { "asks": "Sign in", "plan": [{ "call": "identity.signIn" }] }
  },
  "personas": { "member": { "when": "identity.email != null" }, "stranger": { "when": "true" } }
})";

/// What a shell command prints.
std::string output_of(const std::string& command) {
  // NOLINTNEXTLINE(cert-env33-c): the commands are this file's own.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe(popen(command.c_str(), "r"), pclose);
  std::string output;
  for (int byte = 0; (byte = std::fgetc(pipe.get())) != EOF;) {
    output += static_cast<char>(byte);
  }
  return output;
}

class Tmux : public testing::Test {
 protected:
  void SetUp() override {
    app_.write("spec.json", kLibrary);
    app_.write("eval/cases.jsonl", R"({"text": "at what time do you open", "shape": "hours"}
                                      {"text": "is there a place to park", "shape": "hours"})");
  }

  void TearDown() override { tmux("kill-server 2>&1"); }

  std::string command(const std::string& name) const {
    return fmt::format("{}/decant {} {}", DECANT_BINARY_DIR, name, app_.path().string());
  }

  /// On a server of its own, in a locale that is not UTF-8.
  std::string tmux(const std::string& arguments) const {
    return output_of(
        fmt::format("tmux -u -f /dev/null -S {}/tmux {}", app_.path().string(), arguments));
  }

  void start() {
    tmux(fmt::format("new-session -d -x 100 -y 32 'LC_ALL=C {} --dev; echo ended $?; cat'",
                     command("tui")));
    await("Open from nine");
  }

  void press(const std::string& keys) const { tmux("send-keys " + keys); }
  void say(const std::string& text) const { press("'" + text + "' Enter"); }

  /// The screen, once it holds the text.
  std::string await(const std::string& text) const {
    const Deadline deadline(std::chrono::seconds(20));
    for (;; std::this_thread::sleep_for(Millis(30))) {
      std::string screen = tmux("capture-pane -p");
      if (screen.find(text) != std::string::npos) {
        return screen;
      }
      if (deadline.passed()) {
        throw std::runtime_error(fmt::format("\"{}\" never came:\n{}", text, screen));
      }
    }
  }

  /// Each is said by a visitor outside the terminal.
  void visitors_say(const Strings& sentences) const {
    std::string lines;
    for (const std::string& sentence : sentences) {
      lines += to_json(Record{{"text", sentence}}) + "\n";
    }
    output_of(command("run") + " < " + app_.write("said.jsonl", lines).string());
  }

  std::string spec() const { return must(read_bytes(app_.path() / "spec.json")); }

  Scratch app_;
};

TEST_F(Tmux, FillsAFormConfirmsAndIsNotified) {
  start();
  EXPECT_THAT(await("composite"), HasSubstr("loans in desk · called loan.list · read loan"));
  say("lend me a book");
  await("Book?");
  say("Middlemarch");
  await("Nothing changes until you confirm");
  press("Tab Tab Enter '4 March 2031' Enter");
  await("Mar 4, 2031");
  press("Tab Tab Tab Enter");
  EXPECT_THAT(await("✓ Enjoy Middlemarch."), HasSubstr("wrote loan"));
  await("1 new (^N): Bring it back dry.");
  press("C-n");
  await("notification");
  say("list my loans");
  await("1. Middlemarch");
  press("C-c");
  EXPECT_THAT(await("ended 0"), Not(HasSubstr("Middlemarch")));
}

TEST_F(Tmux, CancelsGoesBackAndSignsInPastAGate) {
  start();
  say("lend me a book");
  await("Book?");
  press("Escape");
  await("Nothing was changed");
  say("when do you open");
  await("› when do you open");
  say("do I have a fine");
  EXPECT_THAT(await("Sign in to go on"), HasSubstr("gate"));
  press("C-b");
  await("Open from nine");
  say("sign in");
  await("Email");
  say("ann@example.com");
  await("Log ●");
  press("F3");
  EXPECT_THAT(await("mail to ann@example.com"), ContainsRegex("[0-9]{6}"));
}

TEST_F(Tmux, APastedLineBreakPressesNothing) {
  start();
  tmux("load-buffer " + app_.write("pasted", "lend me\na book\n").string());
  tmux("paste-buffer -p");
  EXPECT_THAT(await("› lend me a book"), Not(HasSubstr("Book?")));
}

TEST_F(Tmux, FollowsTheSizeOfTheWindow) {
  start();
  tmux("resize-window -x 30 -y 8");
  await("too small");
  tmux("resize-window -x 50 -y 14");
  await("more lines: PgDn");
  press("NPage NPage");
  await("loans in desk");
}

TEST_F(Tmux, TeachesAnUnmetSentenceAndShowsWhatThatDid) {
  visitors_say({"where can I park my car", "Where can I park my car", "is there parking for my car",
                "recipe for lasagne"});
  start();
  press("F2");
  const std::string console = await("Recent turns");
  EXPECT_THAT(console, HasSubstr("3× where can I park my car"));
  EXPECT_THAT(console, HasSubstr("· is there parking for my car"));
  EXPECT_THAT(console, HasSubstr("1× recipe for lasagne"));

  press("Left Home t");
  await("desk is not a shape");
  press("Down t");
  EXPECT_THAT(await("Eval 50.0% (1 of 2) → 100.0% (2 of 2)"),
              HasSubstr("mended is there a place to park"));
  EXPECT_THAT(spec(), ContainsRegex("you close\",[ \n]*\"where can I park my car\""));
  EXPECT_THAT(spec(), HasSubstr("// This comment must outlive every lesson."));

  press("z");
  await("Took back");
  EXPECT_EQ(spec(), kLibrary);
  press("End u");
  await("Added to unsupported");
  EXPECT_THAT(spec(), ContainsRegex("\"unsupported\": \\[[ \n]*\"recipe for lasagne\""));
}

TEST_F(Tmux, KeepsAVisitorsSentencePlainText) {
  visitors_say({"how tall is \x1b]2;stolen\a \x1b[2J [lasagne](nothing) \"vbn\""});
  start();
  const std::string written = app_.path() / "written";
  tmux("pipe-pane 'cat > " + written + "'");
  press("F2");
  await("Recent turns");
  press("Left Home Down t");
  await("Added to hours");
  EXPECT_THAT(spec(), HasSubstr(R"("how tall is ]2;stolen [2J [lasagne] (nothing) \"vbn\"")"));
  const std::string bytes = must(read_bytes(written));
  EXPECT_THAT(bytes, HasSubstr("]2;stolen"));
  EXPECT_THAT(bytes, Not(HasSubstr("\x1b]2;")));
}

TEST_F(Tmux, LeavesAloneASpecThatTheOwnerHasEditedOrBroken) {
  visitors_say({"recipe for lasagne", "who won the football"});
  start();
  press("F2 u");
  await("Added to unsupported");
  const std::string edited = spec() + "oops";
  app_.write("spec.json", edited);
  press("z");
  await("has been edited since");
  press("u");
  await("spec.json:");
  EXPECT_EQ(spec(), edited);
}

TEST_F(Tmux, SaysThatAPipeIsNoTerminal) {
  EXPECT_THAT(output_of(command("tui") + " 2>&1; echo $?"), ContainsRegex("needs a terminal.*\n2"));
}

}  // namespace

}  // namespace decant::tui
