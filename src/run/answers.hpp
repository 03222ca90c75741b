// What the run stage gives: all that presenting a turn needs, so that it reads nothing itself.
#pragma once

#include <memory>
#include <variant>

#include "db/transcript.hpp"
#include "plan/plan.hpp"
#include "run/filling.hpp"
#include "run/outcome.hpp"
#include "trail/tokens.hpp"

namespace decant {

/// One read's answer. Each of its rows has `_titles`, for the rows that it refers to.
struct ReadAnswer {
  Filling filling;
  Outcome outcome;
  Form controls;  ///< Of a list that can be narrowed.
};

struct PartAnswer {
  const Shape* shape = nullptr;
  std::shared_ptr<const ReadAnswer> answer;  ///< Null while it is awaited.
  double ms = 0;
};

/// A read with the parts around it, or an area's parts.
struct Answered {
  const Shape* shape = nullptr;
  Filling filling;
  std::vector<PartAnswer> parts;  ///< The read's own comes first.
  Footnotes footnotes;
};

/// A form, and with it the confirmation of a write whose input is valid.
struct Proposed {
  const Shape* shape = nullptr;
  Filling filling;
  Outcome reads;  ///< If it failed, there is no form.
  double ms = 0;
  Form form;
  std::vector<PartAnswer> parts;
  std::optional<Token> held;  ///< The draft's token so far.
  std::string notice;
  bool worth_resuming = false;  ///< Its answers are kept even though its rules failed.
  bool in_doubt = false;        ///< The form is shown with no confirmation, though it is complete.
  Footnotes footnotes;
};

/// A reference that fits several rows, or none.
struct Ambiguous {
  const Shape* shape = nullptr;
  Draft draft;
  Unclear unclear;
  std::vector<Form::Option> options;
  Footnotes footnotes;
};

/// A stored turn. Under a receipt stand the parts that use the write's answer, as things are now.
struct Repeated {
  Reply reply;
  Context context;
  std::vector<PartAnswer> parts;
  std::string notice;
};

/// A write whose checks have passed with the figures that were confirmed.
struct Checked {
  Filling filling;
  Outcome reads;
};

/// A confirmation that is ready to commit, with what its checks read.
struct Confirmed {
  const Shape* shape = nullptr;
  Token token;
  Checked checked;
  Transcript read;
};

/// An email to send a code to, or a code to try.
struct SignIn {
  const Shape* shape = nullptr;
  Filling filling;
};

/// The last three are never presented: each leads to a commit, which gives one of the others.
using Answers = std::variant<Remark, Quote, Answered, Proposed, Ambiguous, Repeated, Gate,
                             Input::Cancel, Confirmed, SignIn, SignOut>;

}  // namespace decant
