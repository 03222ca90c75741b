// Asking a tool-calling model, through an OpenAI-compatible endpoint, what a sentence wants.
#pragma once

#include "base/task.hpp"
#include "interpret/situation.hpp"
#include "net/http_client.hpp"

namespace decant {

/// The shape is one that the model was offered. The arguments are as it gave them, and unchecked.
struct ToolCall {
  const Shape* shape = nullptr;
  Record arguments;
};

struct Consultation {
  std::vector<ToolCall> calls;  ///< None if it found that no tool fits, or if it failed.
  std::string failure;          ///< For the verify strip and the log. It holds no secret.
  int64_t prompt_tokens = 0;    ///< Of all its requests, as the endpoint counts them.
};

/// Offers the shapes of the visitor's area, and each other area as one tool. If the model takes an
/// area, it is asked once more with the shapes of that. In the scope `flat` it is offered them all.
/// All within the budget of `settings.interpreter`, which must be set.
Task<Consultation> consult(HttpClient& http, const Spec& spec, const Situation& situation,
                           std::string sentence);

}  // namespace decant
