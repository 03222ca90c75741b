// The address of an upload, /-/files/<id>/<name>, which is what a `file` field holds.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace decant {

inline constexpr std::string_view kFilesPath = "/-/files/";
/// A picture is kept at those of these widths that it has the pixels for. `?w=` asks for one.
inline constexpr std::array kPictureWidths{200, 400, 800, 1600};

std::string file_address(std::string_view id, std::string_view name);
/// Empty for any other address, such as one that a seed or an import gave.
std::string upload_id(std::string_view address);
/// Its last segment, decoded.
std::string file_name_in(std::string_view address);
/// By the ending of its name. An upload that ends so has been read as a picture.
bool names_picture(std::string_view address);

}  // namespace decant
