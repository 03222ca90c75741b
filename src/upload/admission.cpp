#include "upload/admission.hpp"

#include "base/file_address.hpp"
#include "base/text.hpp"
#include "language/messages.hpp"
#include "upload/picture.hpp"

namespace decant {
namespace {

constexpr size_t kLongestFileName = 80;

/// Some browsers send the whole path.
Path plain_name(std::string_view given) {
  const std::string name =
      valid_utf8(given) ? printable(given.substr(given.find_last_of("/\\") + 1)) : "";
  const Path whole(trim(name));
  const std::string stem = whole.stem();
  return (stem.empty() || stem == "." || stem == ".." ? "file" : shorten(stem, kLongestFileName)) +
         shorten(whole.extension().string(), 12);
}

Error turned_down(std::string why) {
  return {"invalid", std::move(why)};
}

Error wrong_kind_of_file(const Locale& locale, const Field& field, const std::string& name) {
  Strings kinds = field.type.accept;
  std::ranges::replace(kinds, std::string("image"), message(locale, "file.pictures"));
  return turned_down(
      message(locale, "file.wrong_kind", {{"name", name}, {"kinds", join(kinds, ", ")}}));
}

Result<Admitted> admit_picture(const Locale& locale, const Field& field, Path name,
                               const std::string& bytes) {
  const Record words{{"name", name.string()}, {"count", kMostMegapixels}};
  Result<Picture> picture = read_picture(bytes);
  if (picture) {
    return Admitted{name.replace_extension(picture->ending), std::move(picture->copies)};
  }
  if (picture.error().code == "too_large") {
    return turned_down(message(locale, "file.too_many_pixels", words));
  }
  if (picture.error().code != "invalid") {
    return picture.error();
  }
  return names_picture(percent_encode(name.string()))
             ? turned_down(message(locale, "file.unreadable", words))
             : wrong_kind_of_file(locale, field, name);
}

}  // namespace

Result<Admitted> admit_upload(const Field& field, std::string_view name, const std::string& bytes,
                              const Locale& locale) {
  const Path plain = plain_name(name);
  const std::string ending = lower(plain.extension().string());
  const Strings& accept = field.type.accept;
  const Record words{
      {"name", plain.string()},
      {"size", locale.display(static_cast<double>(field.type.most_bytes) / kMegabyte)}};
  if (bytes.empty() || std::ssize(bytes) > field.type.most_bytes) {
    return turned_down(bytes.empty() ? message(locale, "file.empty", words)
                                     : message(locale, "file.too_large", words));
  }
  const bool is_listed = accept.empty() || has(accept, ending);
  if (is_listed ? names_picture(percent_encode(plain.string())) : has(accept, "image")) {
    return admit_picture(locale, field, plain, bytes);
  }
  if (!is_listed) {
    return wrong_kind_of_file(locale, field, plain);
  }
  constexpr size_t kPdfHeaderWithin = 1024;
  if (ending == ".pdf" && bytes.find("%PDF-") > kPdfHeaderWithin) {
    return turned_down(message(locale, "file.not_pdf", words));
  }
  return Admitted{plain, {{0, bytes}}};
}

std::string_view served_type(std::string_view name) {
  static const std::map<std::string, std::string_view> types{{".jpg", "image/jpeg"},
                                                             {".png", "image/png"},
                                                             {".webp", "image/webp"},
                                                             {".gif", "image/gif"},
                                                             {".pdf", "application/pdf"}};
  const auto found = types.find(lower(Path(name).extension().string()));
  return found == types.end() ? "application/octet-stream" : found->second;
}

}  // namespace decant
