// The stages of a turn, each of which has a source file of its own.
#pragma once

#include <variant>

#include "engine/filling.hpp"
#include "engine/input.hpp"
#include "engine/waits.hpp"

namespace decant {

/// Go to a shape, or carry on with its draft.
struct Visit {
  std::string shape;
  Arguments arguments;
  std::string notice;  ///< Why a confirmation is being asked for again.
};

/// The words could not be acted on.
struct Doubt {
  std::string text;
  std::string reason;
  std::vector<Chip> chips;
  bool unmet = false;
};

using Intent = std::variant<Visit, Doubt, Input::Confirm, Input::Cancel, Input::Rewind>;

/// listen.cpp: what a sentence means here, within the classifier's budget.
Task<Intent> listen(Scene& scene, std::string text);

/// visit.cpp: guards the shape, then answers it, asks for what is missing, or proposes it.
Task<Poured> visit_shape(Scene& scene, Visit visit);

/// compose.cpp: a read with the parts around it, or an area's parts. `filling` is complete.
/// If a rule refuses one of its fields, that is noted in `filling` and there is no pour.
Task<std::optional<Poured>> answer(const Scene& scene, const Shape& shape, Filling& filling,
                                   const Record& earlier);

/// compose.cpp: the parts around a form, added after those that `reply` has.
Task<> add_parts(const Scene& scene, const Shape& lead, const Record& args, Reply& reply);

/// compose.cpp: if `reply` is a receipt, adds the parts that use the write's answer. They are not
/// stored, so they show how things stand now. A `fresh` write waits a little for a pending one.
Task<> follow_receipt(const Scene& scene, Reply& reply, bool fresh);

/// propose.cpp: the form, and with it the confirmation of a write whose input is valid.
Task<Poured> propose(const Scene& scene, const Shape& shape, Filling filling, Record earlier,
                     std::string notice);

/// propose.cpp: notes in `filling` a rule's refusal of one field. False for any other outcome.
bool note_refusal(const Shape& shape, const Outcome& outcome, const Record& earlier,
                  Filling& filling);

/// propose.cpp: what a confirmation shows, without its token, and the digest that binds it.
struct Figures {
  ConfirmWrite shown;
  std::string digest;
};
Figures figures_of(const Spec& spec, const Shape& shape, const Filling& filling,
                   const Record& steps);

/// confirm.cpp: spends a token and makes its write.
Task<Poured> confirm(Scene& scene, Input::Confirm pressed);

/// account.cpp
const Shape* sign_in_shape(const Spec& spec);
bool runs_call(const Shape& shape, std::string_view call);
Task<Poured> visit_sign_in(Scene& scene, const Shape& shape, Filling filling);
Task<Poured> visit_sign_out(Scene& scene);
/// Reads who `scene.cookie` stands for. For an unknown one, makes a new cookie and a newcomer.
Task<> recognise(Scene& scene);

/// decline.cpp: `ask`, `gate`, and leaving a draft.
Poured pour_ask(const Scene& scene, Doubt doubt);
/// `why` is given when it is not the persona that bars the way, but a cap on guests.
Poured pour_gate(const Scene& scene, const Shape& shape, const Record& args, const std::string& why = {});
Poured pour_cancel(const Scene& scene);

/// resume.cpp: an earlier turn with today's data. It is a new turn only if that changed it.
Task<Poured> pour_again(Scene& scene, Turn turn);

}  // namespace decant
