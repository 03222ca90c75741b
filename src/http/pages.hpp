// Answers for a person in a browser: a reply or a refusal, as a whole page.
#pragma once

#include "html/page.hpp"
#include "http/site.hpp"
#include "turn/engine.hpp"

namespace decant {

/// The reply inside the page of whoever holds `served.cookie`. See `Page` for `canonical`.
Task<Result<Html>> page_of(const Exchange& exchange, const Served& served, std::string canonical);

/// Makes an error's response a page that knows nothing of its visitor, and so needs no database.
Task<> apologise_to_anyone(const Exchange& exchange, const Error& error, Response& response);

/// A page if the client would rather have one, and otherwise `{error}`.
Task<Response> refuse(const Exchange& exchange, int status, Error error);

/// Refuses because of an error of the engine's, which is rarely the visitor's doing.
Task<Response> fail(const Exchange& exchange, Error error);

/// Logs an error whose words are for the operator, and gives one that a visitor may see.
Error logged(const Error& error);

Error not_found();

}  // namespace decant
