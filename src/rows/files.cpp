#include "rows/files.hpp"

#include <fmt/core.h>

#include <set>

#include "base/file_address.hpp"
#include "base/ids.hpp"
#include "db/columns.hpp"
#include "db/layout.hpp"

namespace decant {
namespace {

constexpr size_t kPieceBytes = 48 << 10;
constexpr std::chrono::days kUnattachedLife{1};

/// Any field counts, of any table, since a plan may copy an address into a `url` or a `json`.
Result<std::set<std::string>> uploads_held(Connection& connection) {
  std::set<std::string> ids;
  for (const auto& [entity, known] : TRY(known_tables(connection))) {
    for (const auto& [column, form] : known["columns"].record()) {
      const std::string sql =
          fmt::format("SELECT CAST({0} AS TEXT) FROM {1} WHERE CAST({0} AS TEXT) LIKE $1",
                      column_of(column), table_of(entity));
      const bool is_text =
          form.text().ends_with("text") || form == Value("json") || form.text().ends_with("record");
      for (const Array& row : is_text
                                  ? TRY(connection.query(sql, {fmt::format("%{}%", kFilesPath)}))
                                  : std::vector<Array>()) {
        const std::string_view text = row[0].text();
        for (size_t at = text.find(kFilesPath); at != text.npos;
             at = text.find(kFilesPath, at + 1)) {
          ids.insert(upload_id(text.substr(at)));
        }
      }
    }
  }
  return ids;
}

/// Each with the row that it was last given to.
Result<std::vector<Array>> unwanted_files(Connection& connection, Instant now) {
  std::vector<Array> files = TRY(connection.query(
      "SELECT id, coalesce(row_id, '') FROM files WHERE row_id IS NOT NULL OR at < $1",
      {unix_ms(now - kUnattachedLife)}));
  const std::set<std::string> held =
      files.empty() ? std::set<std::string>() : TRY(uploads_held(connection));
  std::erase_if(files, [&](const Array& file) { return held.contains(file[0].text()); });
  return files;
}

}  // namespace

Result<> Files::add(const StoredFile& file, const FileCopies& copies, Instant now) {
  TRY(connection_.execute(
      "INSERT INTO files (id, visitor, at, name, size) VALUES ($1, $2, $3, $4, $5)",
      {file.id, file.visitor, unix_ms(now), file.name, file.size}));
  for (const auto& [width, bytes] : copies) {
    for (size_t at = 0; at < bytes.size(); at += kPieceBytes) {
      const std::string_view piece = std::string_view(bytes).substr(at, kPieceBytes);
      TRY(connection_.execute(
          "INSERT INTO file_pieces (file, width, number, size, bytes) VALUES ($1, $2, $3, $4, $5)",
          {file.id, width, at / kPieceBytes, bytes.size(), to_base64(piece)}));
    }
  }
  return {};
}

Result<std::optional<StoredFile>> Files::find(std::string_view id) {
  const auto rows = TRY(connection_.query(
      "SELECT visitor, name, size, entity, row_id FROM files WHERE id = $1", {id}));
  if (rows.empty()) {
    return std::nullopt;
  }
  const Array& row = rows[0];
  return StoredFile{std::string(id),  row[0].text(), row[1].text(),
                    row[2].integer(), row[3].text(), row[4].text()};
}

Result<FileCopy> Files::copy_of(std::string_view id, int64_t width) {
  FileCopy copy;
  for (const Array& row : TRY(connection_.query(
           "SELECT width, size FROM file_pieces WHERE file = $1 AND number = 0 ORDER BY width",
           {id}))) {
    copy = {row[0].integer(), row[1].integer()};
    if (copy.width >= width) {
      break;
    }
  }
  return copy;
}

Result<std::string> Files::read(std::string_view id, int64_t width, int64_t first, int64_t count) {
  std::string bytes;
  for (const Array& row : TRY(connection_.query(R"(SELECT bytes FROM file_pieces
        WHERE file = $1 AND width = $2 AND number >= $3 ORDER BY number LIMIT $4)",
                                                {id, width, first, count}))) {
    bytes += from_base64(row[0].text());
  }
  return bytes;
}

Result<> Files::attach(const Entity& entity, const std::string& row, const Record& values) {
  for (const Field& field : entity.fields) {
    for (const std::string& address :
         field.type.kind == Type::Kind::file ? values[field.name].texts() : Strings()) {
      if (const std::string id = upload_id(address); !id.empty()) {
        TRY(connection_.execute("UPDATE files SET entity = $2, row_id = $3 WHERE id = $1",
                                {id, entity.name, row}));
      }
    }
  }
  return {};
}

Result<> expire_files(Store& store, Instant now) {
  std::vector<Array> unwanted;
  TRY(store.read([&](Connection& connection) -> Result<> {
    unwanted = TRY(unwanted_files(connection, now));
    return {};
  }));
  for (const Array& file : unwanted) {
    TRY(store.write([&](Transaction& transaction) -> Result<> {
      // Unless another row has been given it meanwhile.
      if (TRY(transaction.execute("DELETE FROM files WHERE id = $1 AND coalesce(row_id, '') = $2",
                                  file)) > 0) {
        TRY(transaction.execute("DELETE FROM file_pieces WHERE file = $1", {file[0]}));
        transaction.announce({Change::Kind::erased});
      }
      return {};
    }));
  }
  return {};
}

}  // namespace decant
