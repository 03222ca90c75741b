#include "run/compiled.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "run/lua/rule.hpp"

namespace decant {

namespace {

void add_lua(const std::string& file, const std::string& source, CompiledCalls& compiled) {
  const auto [place, fresh] = compiled.bytecode.try_emplace(file);
  if (!fresh) {
    return;
  }
  if (auto bytecode = compile_lua(file, source)) {
    place->second = *std::move(bytecode);
  } else {
    compiled.faults.push_back(bytecode.error());
  }
}

void add_sql(const Call& call, const Spec& spec, CompiledCalls& compiled) {
  auto statement = compile_sql(call, spec);
  if (!statement) {
    compiled.faults.push_back(statement.error());
    return;
  }
  for (const Shape& shape : spec.shapes) {
    for (const std::string& entity : statement->reads) {
      if (!has(shape.reads, entity) && std::ranges::count(shape.plan, call.name, &Step::call) > 0) {
        compiled.faults.push_back(
            {call.file, 1, "outside_data",
             fmt::format(
                 "\"{}\" would read \"{}\" through \"{}\", which is outside its area's data",
                 shape.name, entity, call.name),
             "add it to the area's \"data\", or leave it out of the query"});
      }
    }
  }
  compiled.statements.emplace(call.name, *std::move(statement));
}

}  // namespace

CompiledCalls compile_calls(const Spec& spec) {
  CompiledCalls compiled;
  for (const Call& call : spec.calls) {
    if (call.file.empty()) {
      continue;
    }
    if (call.kind == Call::Kind::sql) {
      add_sql(call, spec, compiled);
      continue;
    }
    add_lua(call.file, call.source, compiled);
    for (const auto& [file, source] : *call.modules) {
      add_lua(file, source, compiled);
    }
  }
  return compiled;
}

}  // namespace decant
