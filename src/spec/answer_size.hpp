// How large a visitor's answer may be where its field does not say.
#pragma once

#include "spec/type.hpp"

namespace decant {

/// Far below kMaxJsonDepth, since an answer is stored inside drafts, tokens and replies.
inline constexpr int kDeepestAnswer = 16;

/// For what is typed or posted, before `coerce`. Rows, seeds, imports and calls' answers are not
/// held to these sizes, and staff only to the depth, since they edit what was imported. The error
/// is `invalid`, names the field, and is in words fit for a visitor. Do not keep a value that
/// fails.
Result<> check_answer_size(const Field& field, const Value& given, bool from_staff);

}  // namespace decant
