#include "spec/money_digits.hpp"

namespace decant {

namespace {

Result<> refit_defaults(std::vector<Field>& fields, const Locale& locale);

Result<> refit_default(Field& field, const Locale& locale) {
  TRY(refit_defaults(field.type.fields, locale));
  if (!field.type.fallback.is_null()) {
    field.type.fallback = TRY(coerce(field, field.type.fallback, locale));
  }
  return {};
}

Result<> refit_defaults(std::vector<Field>& fields, const Locale& locale) {
  for (Field& field : fields) {
    TRY(refit_default(field, locale));
  }
  return {};
}

}  // namespace

Result<std::shared_ptr<const Spec>> with_money_digits(std::shared_ptr<const Spec> spec,
                                                      int digits) {
  if (spec->business.locale.money_digits() == digits) {
    return spec;
  }
  const auto changed = std::make_shared<Spec>(*spec);
  const Locale& locale = changed->business.locale = spec->business.locale.with_money_digits(digits);
  for (Language& language : changed->languages) {
    language.locale = language.locale.with_money_digits(digits);
  }
  for (Entity& entity : changed->entities) {
    TRY(refit_defaults(entity.fields, locale));
  }
  for (Shape& shape : changed->shapes) {
    TRY(refit_defaults(shape.input, locale));
  }
  for (Call& call : changed->calls) {
    TRY(call.in ? refit_defaults(*call.in, locale) : Result<>());
    TRY(call.out ? refit_default(*call.out, locale) : Result<>());
  }
  return std::shared_ptr<const Spec>(changed);
}

}  // namespace decant
