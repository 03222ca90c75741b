#include "turn/uploads.hpp"

#include "base/file_address.hpp"
#include "base/ids.hpp"
#include "base/text.hpp"
#include "turn/recall.hpp"
#include "upload/admission.hpp"

namespace decant {
namespace {

/// Null for a cancellation.
Record* arguments_of_form(Input& input) {
  if (input.unsent && input.unsent->shape == input.form) {
    return &input.unsent->args;
  }
  auto* confirm = std::get_if<Input::Confirm>(&input.what);
  auto* pick = std::get_if<Input::Pick>(&input.what);
  return pick ? &pick->args : confirm && confirm->fields ? &*confirm->fields : nullptr;
}

/// Gives its address.
Task<Result<std::string>> store_upload(TurnState& turn, const Field& field,
                                       const Input::Upload& upload) {
  Result<Admitted> admitted = Error{};
  const std::function<void()> inspect = [&] {
    admitted = admit_upload(field, upload.name, *upload.bytes, turn.dialogue.spec.business.locale);
  };
  co_await turn.services.workers.run(inspect);
  if (!admitted) {
    co_return admitted.error();
  }
  const Identity& identity = turn.dialogue.identity;
  const StoredFile file{random_id("", 26), identity.visitor.id, admitted->name,
                        std::ssize(*upload.bytes)};
  const Store::Write add = [&](Transaction& transaction) {
    return Files(transaction).add(file, admitted->copies, identity.now);
  };
  co_await on_writer(turn, add);
  turn.stored += identity.staff ? 0 : upload.bytes->size();
  co_return file_address(file.id, file.name);
}

}  // namespace

Task<> receive_uploads(TurnState& turn, Input& input) {
  const std::function<Result<>(Pass&)> who = [&](Pass& pass) {
    return recognise(turn, pass.connection);
  };
  co_await on_snapshot(turn, who);
  const Shape* shape = turn.dialogue.spec.shape(input.form);
  Record* args = shape && turn.dialogue.may_use(*shape) ? arguments_of_form(input) : nullptr;
  const std::vector<Input::Upload> uploads = std::exchange(input.uploads, {});
  for (const Input::Upload& upload : uploads) {
    const Field* field = args ? named(shape->input, upload.argument) : nullptr;
    if (!field || field->type.kind != Type::Kind::file || (*args)[field->name].is<Record>()) {
      continue;
    }
    Result<std::string> address =
        Error{"invalid", turn.dialogue.spec.message("file.only_one", {{"field", field->label}})};
    if (field->type.list ||
        std::ranges::count(uploads, upload.argument, &Input::Upload::argument) == 1) {
      address = co_await store_upload(turn, *field, upload);
    }
    if (!address && address.error().code != "invalid") {
      throw StoreFailure{address.error()};
    }
    Strings held = field->type.list ? (*args)[field->name].strings() : Strings();
    held.push_back(address ? *address : "");
    const Value refusal =
        Record{{std::string(kRefusedUpload), address ? "" : address.error().message}};
    args->set(field->name, !address ? refusal : field->type.list ? Value(held) : Value(held[0]));
  }
}

int64_t largest_upload(const Spec& spec, const Identity& identity) {
  int64_t largest = 0;
  for (const Shape& shape : spec.shapes) {
    for (const Field& field : shape.input) {
      largest = identity.may_use(shape) ? std::max(largest, field.type.most_bytes) : largest;
    }
  }
  return largest;
}

}  // namespace decant
