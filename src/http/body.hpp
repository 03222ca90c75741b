// The body of a post, whether a program, a form or json-render sent it.
#pragma once

#include "http/message.hpp"
#include "plan/input.hpp"

namespace decant {

/// But for the files of a form, from a visitor who may upload.
inline constexpr uint64_t kMostBodyBytes = 256 << 10;

/// A form's fields as the JSON body that means the same. `args.<name>` is an argument,
/// `args.<name>.<member>` a member of one, `args.<name>[]` a list with an item on each line and
/// `args.<name>{}` JSON. `args` is a JSON object of arguments, which win over the fields. Beside
/// `text`, or a chip in `pick`, the shape and its fields are `unsent`, as is a form under that
/// name.
/// `find.<name>` is words to look for a reference by.
Result<Value> read_form(std::string_view body);

struct Posted {
  Input input;
  Value shown;  ///< The pour that json-render already holds; null from any other client.
};

/// Every error is the sender's mistake.
Result<Posted> read_posted(const Request& request, const Spec& spec);

/// The status for an error of `read_posted`.
int status_of_mistake(const Error& error);

}  // namespace decant
