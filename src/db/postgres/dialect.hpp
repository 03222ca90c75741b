// What makes the store's SQL, which is SQLite's, mean the same to PostgreSQL.
#pragma once

#include <string>
#include <string_view>

namespace decant {

/// Creates `fold`, `json_each` and `json_group_array`, as far as the store uses them.
std::string sqlite_functions_for_postgres();

/// In a definition, text sorts by its bytes and `INTEGER PRIMARY KEY` counts up. Anywhere, a quoted
/// name that PostgreSQL would cut short or keeps for itself gets a digest.
std::string in_postgres_words(std::string_view sql);

/// With U+FFFD for each zero byte, and for each other that PostgreSQL would refuse as text.
std::string as_postgres_text(std::string text);

}  // namespace decant
