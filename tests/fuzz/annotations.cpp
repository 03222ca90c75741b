// Entity annotations in Rasa's examples.
#include "base/text.hpp"
#include "spec/examples_file.hpp"
#include "tests/fuzz/targets.hpp"
#include "tools/rasa/annotation.hpp"

namespace decant::fuzz {

void annotations(std::string_view input) {
  const Result<rasa::Annotated> read = rasa::read_annotated(input);
  if (!read || !valid_utf8(input)) {
    return;
  }
  require(!read->annotations.empty() || read->text == input, "plain text is kept as it is");
  size_t done = 0;
  for (const rasa::Annotation& one : read->annotations) {
    require(done <= one.begin && one.begin < one.end && one.end <= read->text.size(),
            "annotations are in order, apart, and within the text");
    require(!one.entity.empty(), "an annotation names an entity");
    done = one.end;
  }
  const std::string line = rasa::as_example(*read, [](const rasa::Annotation&) { return "a"; });
  size_t marks = 0;
  for (size_t at = 0; (at = line.find("](", at)) != std::string::npos; ++at) {
    ++marks;
  }
  require(marks == read->annotations.size(), "only an annotation becomes a mark");
  require(line.empty() || read_examples(line).value() == Value(Record{{"", Strings{line}}}),
          "the line is one sentence, and no heading or comment");
}

}  // namespace decant::fuzz
