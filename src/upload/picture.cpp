#include "upload/picture.hpp"

#include <dlfcn.h>
#include <vips/vips.h>

#include "base/file_address.hpp"

namespace decant {
namespace {

/// The library and the fifty that it needs would add 12 MB to every process, so it is loaded when
/// the first picture comes.
struct Vips {
  void* library = dlopen("libvips.so.42", RTLD_NOW | RTLD_LOCAL);

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a member's name.
#define VIPS_FUNCTION(name) \
  decltype(&::name) name =  \
      reinterpret_cast<decltype(&::name)>(library ? dlsym(library, #name) : nullptr)
  VIPS_FUNCTION(vips_init);
  VIPS_FUNCTION(vips_cache_set_max);
  VIPS_FUNCTION(vips_concurrency_set);
  VIPS_FUNCTION(vips_error_clear);
  VIPS_FUNCTION(vips_foreign_find_load_buffer);
  VIPS_FUNCTION(vips_image_new_from_buffer);
  VIPS_FUNCTION(vips_image_get_width);
  VIPS_FUNCTION(vips_image_get_height);
  VIPS_FUNCTION(vips_image_get_typeof);
  VIPS_FUNCTION(vips_image_copy_memory);
  VIPS_FUNCTION(vips_image_write_to_buffer);
  VIPS_FUNCTION(vips_thumbnail_buffer);
  VIPS_FUNCTION(vips_thumbnail_image);
  VIPS_FUNCTION(g_object_unref);
  VIPS_FUNCTION(g_free);
#undef VIPS_FUNCTION
  // NOLINTEND(bugprone-macro-parentheses)

  Vips() {
    if (library) {
      vips_init("decant");
      vips_cache_set_max(0);
      vips_concurrency_set(1);
    }
  }
};

const Vips& vips() {
  static const Vips loaded;
  return loaded;
}

struct ReleaseImage {
  void operator()(VipsImage* image) const { (vips().g_object_unref)(image); }
};
using Image = std::unique_ptr<VipsImage, ReleaseImage>;

Error no_picture() {
  vips().vips_error_clear();
  return {"invalid", "this is not a picture that can be read"};
}

/// Only the loaders of the web's own formats ever run on an upload.
std::string ending_of(const std::string& bytes) {
  const char* loader = vips().vips_foreign_find_load_buffer(bytes.data(), bytes.size());
  for (const auto& [format, ending] : {std::pair("Jpeg", ".jpg"),
                                       {"Png", ".png"},
                                       {"Spng", ".png"},
                                       {"Webp", ".webp"},
                                       {"Nsgif", ".gif"}}) {
    if (loader && std::string(loader) == std::string("VipsForeignLoad") + format + "Buffer") {
      return ending;
    }
  }
  return {};
}

/// Upright, in sRGB and no wider than that.
Result<Image> decode_picture(const std::string& bytes, int width) {
  VipsImage* made = nullptr;
  vips().vips_thumbnail_buffer(const_cast<char*>(bytes.data()), bytes.size(), &made, width,
                               "height", VIPS_MAX_COORD, "size", VIPS_SIZE_DOWN, "export_profile",
                               "srgb", "option_string", "fail_on=error", nullptr);
  const Image streamed(made);
  Image whole(made ? vips().vips_image_copy_memory(made) : nullptr);
  return whole ? Result<Image>(std::move(whole)) : no_picture();
}

Result<std::string> encode_picture(VipsImage* image, const std::string& format) {
  void* buffer = nullptr;
  size_t size = 0;
  if (!image ||
      vips().vips_image_write_to_buffer(image, format.c_str(), &buffer, &size, nullptr) != 0) {
    return no_picture();
  }
  std::string bytes(static_cast<const char*>(buffer), size);
  (vips().g_free)(buffer);
  return bytes;
}

}  // namespace

Result<Picture> read_picture(const std::string& bytes) {
  constexpr int kTallestWebp = 16'383;
  if (!vips().library) {
    return Error{"not_configured", "libvips is not installed, so no picture can be taken"};
  }
  Picture picture{ending_of(bytes), {{0, bytes}}};
  const Image header(picture.ending.empty() ? nullptr
                                            : vips().vips_image_new_from_buffer(
                                                  bytes.data(), bytes.size(), "", nullptr));
  if (!header) {
    return no_picture();
  }
  if (int64_t{vips().vips_image_get_width(header.get())} *
          vips().vips_image_get_height(header.get()) >
      kMostMegapixels * 1'000'000) {
    return Error{"too_large", "the picture has too many pixels"};
  }
  if (vips().vips_image_get_typeof(header.get(), "exif-ifd3-GPSLatitude") != 0) {
    const std::string options = picture.ending == ".png" ? "[strip]" : "[Q=92,strip]";
    picture.copies[0] = TRY(
        encode_picture(TRY(decode_picture(bytes, VIPS_MAX_COORD)).get(), picture.ending + options));
  }
  const Image widest = TRY(decode_picture(bytes, kPictureWidths.back()));
  for (const int width : kPictureWidths) {
    VipsImage* made = nullptr;
    vips().vips_thumbnail_image(widest.get(), &made, width, "height", kTallestWebp, "size",
                                VIPS_SIZE_DOWN, nullptr);
    picture.copies[width] = TRY(encode_picture(Image(made).get(), ".webp[Q=80,effort=2,strip]"));
    if (width >= vips().vips_image_get_width(widest.get())) {
      break;
    }
  }
  return picture;
}

}  // namespace decant
