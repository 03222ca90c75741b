// Calls: a SELECT is translated, a service that only answers is kept, and the rest become `todo`.
#include <fmt/core.h>

#include "base/text.hpp"
#include "tools/fishtea/flat.hpp"

namespace decant {

namespace {

/// `impl` is `{"sql": file}`, `{"module": file}` or `{"url": address}`.
std::string implementation(const Value& call, const char* kind) {
  const Value& impl = call["impl"];
  const std::string& lone = impl.text();
  const std::string_view guessed = lone.find("://") != std::string::npos ? "url"
                                   : lone.ends_with(".sql")              ? "sql"
                                                                         : "module";
  return guessed == kind && !lone.empty() ? lone : impl[kind].text();
}

bool is_used_by(const Flat& flat, const std::string& call, bool writer) {
  return std::ranges::any_of(flat.old["shapes"].record(), [&](const auto& entry) {
    const auto& [name, shape] = entry;
    const bool writes = shape["effect"].truthy() && shape["effect"] != Value("read");
    const auto calls_it = [&](const Value& step) { return step["call"] == Value(call); };
    return writes == writer &&
           (shape["plan"].truthy() ? std::ranges::any_of(items_of(shape["plan"]), calls_it)
                                   : name == call);
  });
}

/// A name with a dot would be taken for a built-in call, or for an entity on the trail.
std::string call_name_for(const Flat& flat, const std::string& old_name) {
  if (old_name.find_first_of("./ ") == std::string::npos) {
    return old_name;
  }
  std::string name = camel_case(old_name);
  while (flat.old["calls"].record().contains(name) || flat.touched.contains(name)) {
    name += "Call";
  }
  return name;
}

void note_entities_in(const Flat& flat, const Value& type, std::set<std::string>& entities) {
  if (flat.old["entities"].record().contains(base_of(type))) {
    entities.insert(base_of(type));
  } else if (base_of(type).empty()) {
    for (const auto& [name, member] : members_of(flat, type)) {
      note_entities_in(flat, member, entities);
    }
  }
}

/// For code that names no table: the entities in its types and in its name.
Touched guess_touched(const Flat& flat, const std::string& name, const Value& call) {
  Touched touched;
  note_entities_in(flat, call["out"], touched.read);
  const bool mutates = call["kind"] == Value("mutation");
  if (mutates) {
    touched.written = touched.read;
  }
  for (const auto& [argument, type] : call["in"].record()) {
    touched.read.insert(entity_named_by(flat, argument));
  }
  touched.read.erase("");
  const Strings words = split(name_as_words(name), ' ');
  for (const auto& [entity, declared] : flat.old["entities"].record()) {
    const std::string first = split(name_as_words(entity), ' ').at(0);
    if (has(words, first) || has(words, first + "s")) {
      (mutates ? touched.written : touched.read).insert(entity);
    }
  }
  return touched;
}

/// A query always gives rows. Those of an entity need no `out`: their columns keep their types.
Value rows_out(const Flat& flat, const Value& out) {
  if (flat.old["entities"].record().contains(base_of(out)) || base_of(out) == "json") {
    return {};
  }
  Record columns;
  for (const auto& [name, type] : members_of(flat, out)) {
    columns.set(name, optional_type(carry_type(flat, type)));
  }
  return columns.empty() ? (out.truthy() ? optional_type(out) : Value()) : Array(1, columns);
}

/// Each of these fills in the call, or gives the reason why it is left to do.
Result<std::string> carry_query(Flat& flat, const std::string& name, const Value& old,
                                const std::string& source, Record& call) {
  const CarriedSql sql = carry_sql(flat, source, old);
  if (sql.writes || old["kind"] == Value("mutation")) {
    return "its SQL writes, which takes built-in calls or Lua here";
  }
  const std::string file = fmt::format("calls/{}.sql", name);
  TRY(flat.put(file, sql.text));
  call.set("kind", "sql");
  call.set("file", file);
  set_given(call, "out", rows_out(flat, old["out"]));
  const auto owned = [&](const std::string& one) {
    return flat.spec["entities"][one]["owned"].truthy();
  };
  if (!sql.keeps_to_visitor && std::ranges::any_of(flat.touched[name].read, owned)) {
    call.set("across", true);
  }
  return "";
}

std::string carry_service(Flat& flat, const std::string& old_name, const Value& old, Record& call) {
  std::string url = implementation(old, "url");
  if (old["kind"] == Value("mutation") || is_used_by(flat, old_name, true)) {
    return fmt::format(
        "a write calls {}: make it an http call, which is sent after the commit if "
        "it changes anything",
        url);
  }
  for (size_t at = url.find("${");
       at != std::string::npos && url.find('}', at) != std::string::npos; at = url.find("${")) {
    url.erase(url.find('}', at), 1).replace(at, 2, "$env.");
  }
  Record body;
  for (const auto& [name, type] : call["in"].record()) {
    body.set(name, "$" + name);
  }
  call.merge(
      {{"kind", "http"}, {"method", "POST"}, {"effect", "read"}, {"url", url}, {"body", body}});
  set_given(call, "out", carry_type(flat, old["out"]));
  if (old["timeoutMs"].truthy()) {
    call.set("timeout", fmt::format("{}ms", old["timeoutMs"].integer()));
  }
  flat.leave("calls." + old_name, "it posts its arguments as JSON: check that the service agrees");
  return {};
}

Result<> carry_call(Flat& flat, const std::string& old_name, const Value& old) {
  const std::string name = flat.call_names[old_name] = call_name_for(flat, old_name);
  if (name != old_name) {
    flat.leave("calls." + old_name, "is now named " + name);
  }
  const std::string sql = implementation(old, "sql");
  const std::string file = sql.empty() ? implementation(old, "module") : sql;
  const bool is_inline = has(sql, ' ') && !sql.ends_with(".sql");
  const Path path =
      exists(flat.folder / "calls" / Path(is_inline ? "" : file)) ? "calls/" + file : file;
  const Result<std::string> code = is_inline ? sql : read_text(flat.folder / path);
  Touched& touched = flat.touched[name] = tables_in(flat, code ? *code : "");
  if (touched.read.empty() && touched.written.empty() && (!code || sql.empty())) {
    touched = guess_touched(flat, old_name, old);
  }

  Record call{{"kind", "todo"}};
  set_given(call, "doc", old["doc"]);
  Record in;
  for (const auto& [argument, type] : old["in"].record()) {
    in.set(argument, carry_type(flat, type));
  }
  set_given(call, "in", in);
  std::string why;
  if (!implementation(old, "url").empty()) {
    why = carry_service(flat, old_name, old, call);
  } else if (file.empty() || !code) {
    why = file.empty()                 ? "it has no implementation"
          : exists(flat.folder / path) ? code.error().message
                                       : fmt::format("its file {} is missing", file);
  } else {
    why = sql.empty() ? fmt::format("{} is a TypeScript module: rewrite it in Lua", file)
                      : TRY(carry_query(flat, name, old, *code, call));
  }
  if (old["kind"] == Value("mutation") && is_used_by(flat, old_name, false)) {
    why += "; a shape that reads calls it, and only a confirmed write can change data";
  } else if (old["kind"] == Value("mutation")) {
    call.set("effect", "write");
  }
  flat.section("calls").set(name, call);
  if (!why.empty()) {
    leave_todo(flat, name, why);
  }
  return {};
}

}  // namespace

void leave_todo(Flat& flat, const std::string& name, const std::string& why) {
  const Value was = flat.spec["calls"][name];
  if (const std::string& file = was["file"].text(); !file.empty()) {
    flat.migration.edits.erase(file);
    flat.migration.edits.erase(Path(file).replace_extension(".fishtea.sql"));
  }
  Record call{{"kind", "todo"},
              {"doc", was["doc"].truthy() ? fmt::format("{} ({})", why, was["doc"].text()) : why}};
  if (was["effect"] == Value("write")) {
    call.set("effect", "write");
  }
  set_given(call, "in", was["in"]);
  flat.section("calls").set(name, call);
  flat.leave("calls." + name, "todo: " + why);
}

Result<> carry_calls(Flat& flat) {
  for (const auto& [name, old] : flat.old["calls"].record()) {
    TRY(carry_call(flat, name, old));
  }
  return {};
}

}  // namespace decant
