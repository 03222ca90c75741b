#include "import/workbook.hpp"

#include <fmt/format.h>
#include <libxml/parser.h>
#include <zip.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/calendar.hpp"
#include "base/sheet.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

constexpr size_t kLargestWorkbookPart = 100 << 20;
constexpr int64_t kMostWorkbookRows = 1 << 20;
constexpr size_t kMostWorkbookColumns = 1000;

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using XmlDocument = std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)>;

Error bad_workbook(std::string_view why) {
  return {"bad_rows",
          fmt::format("this workbook cannot be read: {}. Save it as CSV, in UTF-8", why)};
}

/// Null if the workbook has no such part.
Result<XmlDocument> workbook_part(zip_t* archive, const std::string& name) {
  zip_stat_t facts;
  if (zip_stat(archive, name.c_str(), ZIP_FL_NOCASE, &facts) != 0) {
    return XmlDocument(nullptr, xmlFreeDoc);
  }
  if (facts.size > kLargestWorkbookPart) {
    return bad_workbook("it unpacks to over 100 MB");
  }
  std::string text(facts.size, ' ');
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(archive, facts.index, 0), zip_fclose);
  const bool is_whole = file && zip_fread(file.get(), text.data(), text.size()) == std::ssize(text);
  XmlDocument document(
      is_whole ? xmlReadMemory(text.data(), static_cast<int>(text.size()), nullptr, nullptr,
                               XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING)
               : nullptr,
      xmlFreeDoc);
  return document ? Result<XmlDocument>(std::move(document)) : bad_workbook(name + " is damaged");
}

std::string_view xml_text(const xmlChar* text) {
  return text ? reinterpret_cast<const char*>(text) : "";
}

/// The elements at that path of names, such as "sheetData/row".
std::vector<const xmlNode*> xml_elements(const xmlNode* node, std::string_view path) {
  const size_t slash = path.find('/');
  std::vector<const xmlNode*> found;
  for (const xmlNode* child = node ? node->children : nullptr; child; child = child->next) {
    if (child->type == XML_ELEMENT_NODE && xml_text(child->name) == path.substr(0, slash)) {
      const auto inner =
          slash == path.npos ? std::vector{child} : xml_elements(child, path.substr(slash + 1));
      found.insert(found.end(), inner.begin(), inner.end());
    }
  }
  return found;
}

std::vector<const xmlNode*> xml_elements(const XmlDocument& document, std::string_view path) {
  return xml_elements(document ? xmlDocGetRootElement(document.get()) : nullptr, path);
}

std::string xml_attribute(const xmlNode* node, std::string_view name) {
  for (const xmlAttr* each = node->properties; each; each = each->next) {
    if (xml_text(each->name) == name && each->children) {
      return std::string(xml_text(each->children->content));
    }
  }
  return {};
}

std::string xml_content(const xmlNode* node, std::initializer_list<std::string_view> paths) {
  std::string text;
  for (const std::string_view path : paths) {
    for (const xmlNode* element : xml_elements(node, path)) {
      for (const xmlNode* piece = element->children; piece; piece = piece->next) {
        text += xml_text(piece->content);
      }
    }
  }
  return text;
}

/// Whether a number format shows a day: it has a "d" or a "y" outside quotes and brackets.
bool shows_a_day(std::string_view format) {
  char closer = 0;
  for (const char c : format) {
    if (closer == 0 && has(std::string_view("dDyY"), c)) {
      return true;
    }
    closer = closer != 0 ? (c == closer ? '\0' : closer) : c == '"' ? '"' : c == '[' ? ']' : '\0';
  }
  return false;
}

struct WorkbookCells {
  Strings shared;
  Strings formats;  ///< By style.
  Date epoch;

  std::string text_of(const xmlNode* cell) const {
    const std::string kind = xml_attribute(cell, "t");
    std::string value = xml_content(cell, {"v", "is/t", "is/r/t"});
    const auto at = [](const Strings& all, const std::string& index) {
      const auto place = static_cast<size_t>(parse_integer(index).value_or(-1));
      return place < all.size() ? all[place] : "";
    };
    if (kind == "s") {
      return at(shared, value);
    }
    if (kind == "b") {
      return value == "1" ? "true" : "false";
    }
    if ((!kind.empty() && kind != "n") || value.empty()) {
      return value;
    }
    constexpr double kLastDay = 2'900'000;
    const double number = std::strtod(value.c_str(), nullptr);
    const std::string format = at(formats, xml_attribute(cell, "s"));
    if (shows_a_day(format) && number >= 0 && number < kLastDay) {
      const auto minutes = std::llround(number * 24 * 60);
      const std::string day = date_text(epoch + std::chrono::days(minutes / (24LL * 60)));
      return minutes % (24LL * 60) == 0
                 ? day
                 : fmt::format("{} {:02}:{:02}", day, minutes / 60 % 24, minutes % 60);
    }
    return has(format, '%') ? fmt::format("{:.15g}%", 100 * number)
                            : fmt::format("{:.15g}", number);
  }
};

Result<WorkbookCells> workbook_cells(zip_t* archive, const XmlDocument& book) {
  using namespace std::chrono;
  const auto settings = xml_elements(book, "workbookPr");
  const bool is_from_1904 =
      !settings.empty() && has(Strings{"1", "true"}, xml_attribute(settings[0], "date1904"));
  WorkbookCells cells{.epoch = is_from_1904 ? Date(1904y / 1 / 1) : Date(1899y / 12 / 30)};
  const XmlDocument strings = TRY(workbook_part(archive, "xl/sharedStrings.xml"));
  for (const xmlNode* item : xml_elements(strings, "si")) {
    cells.shared.push_back(xml_content(item, {"t", "r/t"}));
  }

  // Excel does not spell out its own formats.
  Record formats{{"9", "%"},  {"10", "%"}, {"14", "d"}, {"15", "d"},
                 {"16", "d"}, {"17", "d"}, {"22", "d"}};
  const XmlDocument styles = TRY(workbook_part(archive, "xl/styles.xml"));
  for (const xmlNode* format : xml_elements(styles, "numFmts/numFmt")) {
    formats.set(xml_attribute(format, "numFmtId"), xml_attribute(format, "formatCode"));
  }
  for (const xmlNode* style : xml_elements(styles, "cellXfs/xf")) {
    cells.formats.push_back(formats[xml_attribute(style, "numFmtId")].text());
  }
  return cells;
}

Result<XmlDocument> first_worksheet(zip_t* archive, const XmlDocument& book, Strings& notes) {
  const auto sheets = xml_elements(book, "sheets/sheet");
  for (size_t at = 1; at < sheets.size(); ++at) {
    notes.push_back(
        printable(fmt::format("left out the sheet \"{}\"", xml_attribute(sheets[at], "name"))));
  }
  const XmlDocument links = TRY(workbook_part(archive, "xl/_rels/workbook.xml.rels"));
  for (const xmlNode* link : xml_elements(links, "Relationship")) {
    if (!sheets.empty() && xml_attribute(link, "Id") == xml_attribute(sheets[0], "id")) {
      const std::string target = xml_attribute(link, "Target");
      return workbook_part(archive, target.starts_with('/') ? target.substr(1) : "xl/" + target);
    }
  }
  return bad_workbook("it has no sheet");
}

}  // namespace

Result<std::string> workbook_as_csv(std::string_view bytes, Strings& notes) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  const Archive archive(source ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr,
                        zip_discard);
  if (!archive) {
    zip_source_free(source);
    return bad_workbook("it is damaged, or has a password");
  }
  const XmlDocument book = TRY(workbook_part(archive.get(), "xl/workbook.xml"));
  const WorkbookCells cells = TRY(workbook_cells(archive.get(), book));
  const XmlDocument sheet = TRY(first_worksheet(archive.get(), book, notes));
  std::string text;
  int64_t number = 0;
  for (const xmlNode* row : xml_elements(sheet, "sheetData/row")) {
    const int64_t own = std::clamp(parse_integer(xml_attribute(row, "r")).value_or(0), number + 1,
                                   std::max(number + 1, kMostWorkbookRows));
    text.append(static_cast<size_t>(own - std::exchange(number, own) - 1), '\n');
    Strings line;
    for (const xmlNode* cell : xml_elements(row, "c")) {
      size_t column = 0;
      for (const char letter : xml_attribute(cell, "r")) {
        column = letter >= 'A' && letter <= 'Z'
                     ? std::min(26 * column + static_cast<size_t>(letter - 'A') + 1,
                                kMostWorkbookColumns)
                     : column;
      }
      if (std::string content = cells.text_of(cell); !content.empty() || column == 0) {
        line.resize(std::max(line.size() + 1, column));
        line.back() = as_inert_cell(content);
      }
    }
    text += sheet_line(line);
    if (text.size() > kLargestWorkbookPart) {
      return bad_workbook("it unpacks to over 100 MB");
    }
  }
  return text;
}

}  // namespace decant
