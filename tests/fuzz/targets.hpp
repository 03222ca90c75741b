// The fuzz targets. Each takes any bytes, and ends the program if its parser breaks a promise.
#pragma once

#include <string_view>

namespace decant::fuzz {

/// A field's declaration as JSON, a tab, and a value for it: JSON, or else a form's text.
void types(std::string_view input);
/// Wording with `$name.path` references, or JSON that holds some.
void references(std::string_view input);
void predicates(std::string_view input);
void tokenizer(std::string_view input);
/// A whole file, or a header, a tab and the tensors' bytes.
void safetensors(std::string_view input);
/// A sentence, read against the shop and the guest house.
void arguments(std::string_view input);
/// Lua source.
void constructors(std::string_view input);
/// A sentence, read for dates, times, amounts, parties and pointers.
void values(std::string_view input);
/// A message, or a file of the language or of the model.
void sentences(std::string_view input);
/// A sentence, a tab, and a phrasebook with "~" for each line break.
void phrasebook(std::string_view input);
/// The value of an Accept header.
void accept(std::string_view input);
/// Lines of an SMTP dialogue, separated by "|". The client's start with ">".
void smtp(std::string_view input);
/// A file under pages/.
void pages(std::string_view input);
/// A Content-Type, a tab, and a body with "|" for each line break.
void multipart(std::string_view input);
/// The value of each header, a tab, and a JSON-RPC message.
void rpc(std::string_view input);
/// One of a Rasa intent's examples.
void annotations(std::string_view input);

/// Aborts unless it holds, so that libFuzzer keeps the input.
void require(bool holds, std::string_view promise);

}  // namespace decant::fuzz
