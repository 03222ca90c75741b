#include "run/outcome.hpp"

#include "base/text.hpp"

namespace decant {

void Audit::add(const Audit& other) {
  for (const auto list : {&Audit::calls, &Audit::read, &Audit::wrote}) {
    for (const std::string& name : other.*list) {
      if (!has(this->*list, name)) {
        (this->*list).push_back(name);
      }
    }
  }
  rows += other.rows;
  edits.insert(edits.end(), other.edits.begin(), other.edits.end());
}

}  // namespace decant
