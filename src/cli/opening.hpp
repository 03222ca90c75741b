// What most commands begin with: the spec, the model and the application, from the flags.
#pragma once

#include <cstdio>
#include <stop_token>

#include "app/application.hpp"
#include "cli/commands.hpp"
#include "encoder/hub.hpp"

namespace decant {

/// Prints the faults, and gives the error `invalid_app`.
Error report_faults(const Faults& faults, const Path& folder);

Result<std::shared_ptr<const Spec>> open_spec(const Flags& flags);

/// The model's folder. Fetches the model, with a progress bar, if none is chosen or cached.
Result<Path> obtain_model(const PinnedModel& model, const std::string& chosen);
Result<std::shared_ptr<const Encoder>> open_encoder(const Flags& flags);
/// Null unless the application speaks another language than English.
Result<std::shared_ptr<const Encoder>> open_multilingual(const Flags& flags, const Spec& spec);
Result<Models> open_models(const Flags& flags, const Spec& spec);

std::optional<ScopeMode> scope_of(const Flags& flags);

/// With `--dev`, mail is printed on `dev_mail` instead of being sent. `stop_mail` gives up the
/// mail that is under way.
Result<std::unique_ptr<Application>> open_application(const Flags& flags, std::FILE* dev_mail,
                                                      const std::stop_token& stop_mail = {});

}  // namespace decant
