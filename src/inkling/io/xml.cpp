#include "inkling/io/xml.hpp"

#include <algorithm>
#include <exception>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include "inkling/base/error.hpp"
#include "inkling/io/limits.hpp"
#include "inkling/io/xml_input.hpp"

namespace inkling {
namespace {

constexpr std::size_t max_xml_faults = 50'000;

const char* as_chars(const xmlChar* text) { return reinterpret_cast<const char*>(text); }

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

/// libxml2's own recovery can take a stray end tag for the end of the root, and so lose the rest of the file. Instead,
/// each error ends one parse, and the next starts at the following tag, with the open elements written before it.
class XmlReader {
 public:
  XmlReader(const File& file, const XmlHandler& handler) : file_(file.name()), input_(file), handler_(handler) {}

  XmlDamage read() {
    while (input_.seek_tag(line_) && parse_until_fault()) {
    }
    if (!any_element_)
      throw DataError({file_}, "This is not XML: it has no readable element. Check that it is the right file.");
    damage_.truncated = !open_.empty();
    return damage_;
  }

 private:
  struct Fault {
    int code;
    std::size_t offset;
    std::size_t line;
    std::string closing_name;
  };

  bool parse_until_fault() {
    reopened_.clear();
    for (const std::string& name : open_) reopened_ += "<" + name + ">";
    const std::size_t reopened_bytes = reopened_.size();
    const std::size_t start = input_.position();
    starts_to_ignore_ = open_.size();
    fault_.reset();
    parse();
    if (failure_) std::rethrow_exception(failure_);
    if (!fault_) return false;
    line_ = fault_->line;
    // Each fault costs a new parse of the open elements.
    faults_ += 1 + reopened_bytes / 100;
    if (faults_ > max_xml_faults)
      throw DataError({file_, line_}, "The XML passes the limit of 50,000 damaged places. Export it again.");
    input_.rewind(start + std::max(fault_->offset, reopened_bytes + 1) - reopened_bytes);
    account_for(*fault_);
    return true;
  }

  void parse() {
    xmlSAXHandler sax{};
    sax.initialized = XML_SAX2_MAGIC;
    sax.startElementNs = [](void* self, const xmlChar* name, const xmlChar* prefix, const xmlChar*, int,
                            const xmlChar**, int count, int, const xmlChar** attributes) {
      guarded(self, [&](XmlReader& reader) {
        reader.start(name, prefix, {attributes, 5 * static_cast<std::size_t>(count)});
      });
    };
    sax.endElementNs = [](void* self, const xmlChar*, const xmlChar*, const xmlChar*) {
      guarded(self, [](XmlReader& reader) { reader.end(); });
    };
    sax.characters = sax.ignorableWhitespace = sax.cdataBlock = [](void* self, const xmlChar* text, int length) {
      guarded(self, [&](XmlReader& reader) {
        if (reader.handler_.text) reader.handler_.text({as_chars(text), static_cast<std::size_t>(length)});
      });
    };
    sax.serror = [](void* self, const xmlError* error) { static_cast<XmlReader*>(self)->note(*error); };
    const auto feed = [](void* self, char* buffer, int size) {
      return static_cast<XmlReader*>(self)->feed({buffer, static_cast<std::size_t>(size)});
    };
    const std::unique_ptr<xmlParserCtxt, void (*)(xmlParserCtxt*)> parser(
        xmlCreateIOParserCtxt(&sax, this, feed, nullptr, this, XML_CHAR_ENCODING_NONE), xmlFreeParserCtxt);
    if (!parser) throw std::bad_alloc();
    parser_ = parser.get();
    xmlCtxtUseOptions(parser_, XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_NO_XXE);
    xmlParseDocument(parser_);
  }

  /// An exception must not pass through C.
  template <class Action>
  static void guarded(void* self, const Action& action) {
    XmlReader& reader = *static_cast<XmlReader*>(self);
    if (reader.fault_ || reader.failure_) return;
    try {
      action(reader);
    } catch (...) {
      reader.failure_ = std::current_exception();
    }
  }

  /// After an exception the input ends, which stops the parser.
  int feed(std::span<char> buffer) {
    std::size_t count = 0;
    guarded(this, [&](XmlReader&) {
      count = reopened_.copy(buffer.data(), buffer.size());
      reopened_.erase(0, count);
      count += input_.read(buffer.subspan(count));
    });
    return static_cast<int>(count);
  }

  std::size_t current_line() const { return line_ + xmlSAX2GetLineNumber(parser_) - 1; }

  void note(const xmlError& error) {
    if (error.level != XML_ERR_FATAL || fault_) return;
    unsigned long offset = 0;
    xmlCtxtGetInputPosition(parser_, 0, nullptr, nullptr, nullptr, &offset);
    fault_ = {error.code, offset, current_line(), error.str2 ? error.str2 : ""};
    xmlStopParser(parser_);
  }

  void start(const xmlChar* name, const xmlChar* prefix, std::span<const xmlChar*> attributes) {
    if (starts_to_ignore_ > 0) {
      --starts_to_ignore_;
      return;
    }
    // libxml2 announces an element before it has seen the tag close.
    const std::string_view next = {as_chars(parser_->input->cur), 1};
    if (next != ">" && (next != "/" || parser_->input->cur[1] != '>')) return;
    if (open_.size() == max_nesting)
      throw DataError({file_, current_line()},
                      "The XML nests deeper than the limit of 200 levels. Check that this is the right file.");
    any_element_ = true;
    open_.push_back(prefix ? std::string(as_chars(prefix)) + ":" + as_chars(name) : as_chars(name));
    if (!handler_.start) return;
    attributes_.clear();
    // Each attribute is its name, prefix, namespace, and the start and end of its value.
    for (std::size_t i = 0; i < attributes.size(); i += 5)
      attributes_.push_back({as_chars(attributes[i]), {as_chars(attributes[i + 3]), as_chars(attributes[i + 4])}});
    handler_.start({as_chars(name), attributes_, current_line()});
  }

  void end() {
    if (handler_.end) handler_.end(local_name(open_.back()));
    open_.pop_back();
  }

  void account_for(const Fault& fault) {
    if (fault.code == XML_ERR_TAG_NOT_FINISHED) return;
    if (fault.code == XML_ERR_TAG_NAME_MISMATCH) {
      const auto closed = std::ranges::find_if(std::views::reverse(open_), [&](const std::string& name) {
        return local_name(name) == local_name(fault.closing_name);
      });
      if (closed != open_.rend()) {
        for (auto count = closed - open_.rbegin() + 1; count > 0; --count) end();
      } else if (std::exchange(skipped_a_tag_, false)) {
        return;  // The end of an element whose start is already counted.
      }
    } else {
      skipped_a_tag_ = true;
    }
    ++damage_.skipped;
  }

  std::string file_;
  XmlInput input_;
  const XmlHandler& handler_;
  xmlParserCtxt* parser_ = nullptr;
  std::vector<std::string> open_;
  std::vector<XmlElement::Attribute> attributes_;
  std::string reopened_;
  std::size_t starts_to_ignore_ = 0;
  /// Where the current parse started.
  std::size_t line_ = 1;
  std::size_t faults_ = 0;
  bool any_element_ = false;
  bool skipped_a_tag_ = false;
  std::optional<Fault> fault_;
  std::exception_ptr failure_;
  XmlDamage damage_;
};

}  // namespace

std::string_view XmlElement::attribute(std::string_view attribute_name) const {
  const auto found = std::ranges::find(attributes, attribute_name, &Attribute::name);
  return found == attributes.end() ? std::string_view() : found->value;
}

XmlDamage read_xml(const File& file, const XmlHandler& handler) {
  xmlInitParser();
  return XmlReader(file, handler).read();
}

}  // namespace inkling
