#include "http/mcp/call.hpp"

#include <fmt/core.h>

#include "base/ids.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "http/pages.hpp"
#include "identity/clients.hpp"
#include "mcp/arguments.hpp"
#include "mcp/proposal.hpp"
#include "mcp/results.hpp"
#include "pour/read_only.hpp"

namespace decant {

namespace {

constexpr size_t kConversationLength = 40;
constexpr Millis kQuestionHeartbeat = std::chrono::seconds(20);
/// No turn has this id, so a call starts from nothing that an earlier one left open.
constexpr std::string_view kNoTurn = "-";

std::string message_event(const Value& message) {
  return fmt::format("event: message\ndata: {}\n\n", to_json(message));
}

/// Owns what it needs, since a question may be open for long after the request was read.
class ToolCalling {
 public:
  ToolCalling(const Exchange& exchange, const Offering& offering, RpcMessage request,
              AiClient client)
      : head_{.headers = exchange.request.headers, .peer = exchange.request.peer},
        exchange_{exchange.site, head_, exchange.edition},
        identity_(offering.identity),
        offering_{offering.spec, identity_, offering.area, offering.origin,
                  offering.names_conversation},
        request_(std::move(request)),
        client_(std::move(client)) {}

  Task<> take(Input input) {
    const Caller caller{client_.cookie(), exchange_.caller().client, client_.token.empty()};
    served_ = co_await exchange_.engine().turn(exchange_.edition, caller, input);
    if (served_) {
      exchange_.count(*served_);
    }
  }

  Task<> begin(const Shape& shape, Record arguments) {
    const std::string cookie = client_.cookie();
    const Result<Record> known =
        co_await with_known_values(exchange_.engine(), exchange_.edition, cookie, shape, arguments);
    if (!known) {
      served_ = known.error();
      co_return;
    }
    const Input pick{.what = Input::Pick{shape.name, *known}, .after = std::string(kNoTurn)};
    co_await take(pick);
  }

  /// Goes on from the question of an earlier request. Without an answer it is asked again.
  Task<> settle(std::string turn, Value answer) {
    const std::string cookie = client_.cookie();
    const Result<Proposal> proposal =
        co_await find_proposal(exchange_.engine(), exchange_.edition, cookie, turn);
    if (!proposal) {
      served_ = proposal.error();
    } else if (proposal->reply.shape != request_.params["name"].text()) {
      served_ = Error{"unknown_turn", "the requestState is another tool's"};
    } else if (answer["action"].is_null()) {
      served_ = Served{.reply = proposal->reply, .identity = proposal->identity};
    } else {
      const Input verdict = verdict_on(proposal->reply, is_approval(answer));
      co_await take(verdict);
    }
  }

  bool must_elicit() const {
    return client_.can_elicit && served_ && confirmation_in(served_->reply.pour);
  }

  /// A confirmation that is not elicited gets a link.
  Task<Record> result() {
    Result<std::string> link = std::string();
    if (served_ && confirmation_in(served_->reply.pour)) {
      link = co_await approval_for(exchange_.site.application.services(), offering_.spec, *served_);
    }
    if (!served_ || !link) {
      const Error& error = served_ ? link.error() : served_.error();
      co_return rpc_error(request_.id, error.code == "unknown_turn"
                                           ? RpcFault{RpcFault::kParams, error.message}
                                           : RpcFault{RpcFault::kInternal, logged(error).message});
    }
    co_return answer(tool_result(offering_, served_->reply,
                                 offering_.names_conversation ? client_.conversation : "",
                                 link->empty() ? "" : offering_.origin + "/-/approve/" + *link));
  }

  Record input_required() const {
    const Record question{{"method", "elicitation/create"},
                          {"params", elicitation_for(served_->reply)}};
    return answer({{"inputRequests", Record{{"confirm", question}}},
                   {"requestState", client_.conversation + "." + served_->reply.turn}});
  }

  /// The next piece of the stream on which a client with a session is asked, and then answered.
  Task<std::string> next_event() {
    OpenQuestions& questions = exchange_.site.questions;
    if (ended_) {
      co_return "";
    }
    if (question_) {
      const Deadline beat(kQuestionHeartbeat);
      co_await question_->bell.wait(beat);
      const std::optional<Value> given = questions.answer_to(*question_);
      if (!given && !lapses_.passed() && !given_up_) {
        co_return ":\n\n";
      }
      question_.reset();
      // A client that could not ask its person gets the link.
      client_.can_elicit = given && !(*given)["action"].is_null();
      if (client_.can_elicit) {
        const Input verdict = verdict_on(served_->reply, is_approval(*given));
        co_await take(verdict);
      }
    }
    if (must_elicit()) {
      const std::scoped_lock lock(mutex_);
      question_ = questions.open();
      waiting_ = question_;
      lapses_ = Deadline(offering_.spec.settings.confirm_within);
      co_return message_event(Record{{"jsonrpc", "2.0"},
                                     {"id", question_->id},
                                     {"method", "elicitation/create"},
                                     {"params", elicitation_for(served_->reply)}});
    }
    ended_ = true;
    const Record last = co_await result();
    co_return message_event(last);
  }

  /// From any thread.
  void give_up() {
    const std::scoped_lock lock(mutex_);
    given_up_ = true;
    if (const auto question = waiting_.lock()) {
      question->bell.ring();
    }
  }

 private:
  Record answer(Record result) const {
    return rpc_result(request_, std::move(result), offering_.spec.business.name);
  }

  Request head_;
  Exchange exchange_;
  Identity identity_;
  Offering offering_;
  RpcMessage request_;
  AiClient client_;
  Result<Served> served_ = Error{};
  std::shared_ptr<OpenQuestions::Question> question_;
  Deadline lapses_;
  bool ended_ = false;
  std::mutex mutex_;
  std::weak_ptr<OpenQuestions::Question> waiting_;  ///< The same, for `give_up`.
  std::atomic<bool> given_up_ = false;
};

/// Empty if there is none. An argument that was dropped in silence would give a wrong answer.
std::string mistake_in(const Shape& shape, const Record& arguments, const AiClient& client) {
  for (const auto& [name, value] : arguments) {
    if (!named(shape.input, name)) {
      Strings names;
      std::ranges::transform(shape.input, std::back_inserter(names), &Field::name);
      return fmt::format("{} has no argument \"{}\". It takes: {}.", shape.name, shorten(name, 60),
                         names.empty() ? "nothing" : join(names, ", "));
    }
  }
  return client.token.empty() && !is_conversation(client.conversation)
             ? fmt::format("This {} is not one that a result gave. Pass that, or none.",
                           kConversationArgument)
             : "";
}

/// Nothing if there is no room for another stream.
std::optional<Response> eliciting_stream(const Exchange& exchange,
                                         const std::shared_ptr<ToolCalling>& calling) {
  const auto end = [weak = std::weak_ptr(calling)] {
    if (const auto open = weak.lock()) {
      open->give_up();
    }
  };
  const auto place = exchange.site.streams.take(exchange.caller().client, end);
  if (!place) {
    return std::nullopt;
  }
  return Response{.type = "text/event-stream",
                  .more = [calling, place] { return calling->next_event(); },
                  .on_hang_up = end};
}

}  // namespace

std::string AiClient::cookie() const {
  return !token.empty()         ? cookie_for(Secret::token, token)
         : conversation.empty() ? ""
                                : cookie_for(Secret::conversation, conversation);
}

std::string new_conversation() {
  return random_id("c_", kConversationLength);
}

bool is_conversation(std::string_view text) {
  return text.starts_with("c_") && text.size() == kConversationLength + 2 &&
         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", 2) == text.npos;
}

Response rpc_refusal(const Value& id, const RpcFault& fault) {
  return json_response(rpc_error(id, fault), fault.status);
}

Task<Response> call_tool(const Exchange& exchange, const Offering& offering, RpcMessage request,
                         AiClient client) {
  const Value params = request.params;
  const Shape* shape = offering.tool(params["name"].text());
  if (!shape || !(params["arguments"].is_null() || params["arguments"].is<Record>())) {
    co_return rpc_refusal(request.id, {RpcFault::kParams, shape ? "the arguments must be an object"
                                                                : "there is no such tool"});
  }
  Record arguments = params["arguments"].record();
  const Strings state = split(request.is_stateless ? params["requestState"].text() : "", '.');
  const bool goes_on = request.is_stateless && !params["requestState"].is_null();
  if (goes_on && state.size() != 2) {
    co_return rpc_refusal(request.id,
                          {RpcFault::kParams, "the requestState is not one that a result gave"});
  }
  if (offering.names_conversation) {
    const Value& given = arguments[kConversationArgument];
    client.conversation = goes_on ? state[0] : given.truthy() ? given.text() : new_conversation();
  }
  arguments.erase(kConversationArgument);
  if (const std::string mistake = mistake_in(*shape, arguments, client); !mistake.empty()) {
    co_return json_response(
        rpc_result(request, tool_mistake(mistake), offering.spec.business.name));
  }

  const auto calling = std::make_shared<ToolCalling>(exchange, offering, request, client);
  Task<> step = goes_on ? calling->settle(state[1], params["inputResponses"]["confirm"])
                        : calling->begin(*shape, arguments);
  co_await std::move(step);
  if (calling->must_elicit()) {
    const std::optional<Response> asking = request.is_stateless
                                               ? json_response(calling->input_required())
                                               : eliciting_stream(exchange, calling);
    if (asking) {
      co_return *asking;
    }
  }
  const Record result = co_await calling->result();
  co_return json_response(result);
}

}  // namespace decant
