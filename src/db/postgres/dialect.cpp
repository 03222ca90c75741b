#include "db/postgres/dialect.hpp"

#include <fmt/core.h>
#include <unicode/uniset.h>
#include <unicode/unistr.h>

#include <array>

#include "base/ids.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

constexpr size_t kLongestName = 63;
constexpr size_t kDigestLength = 12;
constexpr std::array<std::string_view, 6> kSystemColumns{"tableoid", "xmin", "cmin",
                                                         "xmax",     "cmax", "ctid"};

constexpr std::string_view kFunctions = R"(
  CREATE FUNCTION fold(given text) RETURNS text LANGUAGE sql IMMUTABLE RETURN
    CASE WHEN octet_length(given) = length(given) THEN lower(given COLLATE "C")
    ELSE regexp_replace(
      replace(translate(lower(normalize(given, NFKD) COLLATE "und-x-icu"), U&'\03C2\0345',
                        U&'\03C3\03B9'), U&'\00DF', 'ss'),
      '[{}]', '', 'g') COLLATE "C" END;
  CREATE FUNCTION json_each(list text) RETURNS TABLE (value text) LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE jsonb_typeof(member) WHEN 'boolean' THEN member::boolean::int::text
           ELSE member #>> '{{}}' END
    FROM jsonb_array_elements(regexp_replace(list, '(?<!\\)((\\\\)*)\\u0000', '\1\\ufffd', 'g')::jsonb)
      AS member $$;
  CREATE FUNCTION json_text(anycompatiblearray) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT to_json($1)::text $$;
  CREATE AGGREGATE json_group_array(anycompatible) (
    SFUNC = array_append, STYPE = anycompatiblearray, INITCOND = '{{}}', FINALFUNC = json_text);
)";

/// The characters that `fold` leaves out, as the inside of a regular expression's brackets.
std::string folded_away() {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeSet dropped("[[:Mn:][:Default_Ignorable_Code_Point:]]", status);
  std::string ranges;
  for (int32_t range = 0; range < dropped.getRangeCount(); ++range) {
    ranges += fmt::format("\\U{:08X}-\\U{:08X}", dropped.getRangeStart(range),
                          dropped.getRangeEnd(range));
  }
  return ranges;
}

}  // namespace

std::string sqlite_functions_for_postgres() {
  return fmt::format(kFunctions, folded_away());
}

std::string in_postgres_words(std::string_view sql) {
  const bool defines = sql.starts_with("CREATE TABLE") || sql.starts_with("ALTER TABLE");
  std::vector<std::string> pieces = split(sql, '"');
  for (size_t at = 0; at < pieces.size(); ++at) {
    std::string& piece = pieces[at];
    if (const bool quoted = at % 2 == 1;
        quoted && (piece.size() > kLongestName || has(kSystemColumns, piece))) {
      piece = piece.substr(0, kLongestName - kDigestLength - 1) + " " +
              sha256(piece).substr(0, kDigestLength);
    } else if (!quoted && defines) {
      replace_each(piece, " TEXT", " TEXT COLLATE \"C\"");
      replace_each(piece, " INTEGER PRIMARY", " BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY");
    }
  }
  return join(pieces, "\"");
}

std::string as_postgres_text(std::string text) {
  replace_each(text, std::string_view("\0", 1), "\uFFFD");
  std::string mended;
  return valid_utf8(text) ? text : icu::UnicodeString::fromUTF8(text).toUTF8String(mended);
}

}  // namespace decant
