#pragma once

// Reads JSON as a sequence of events, so that a hostile document builds no tree.

#include <ferry/core/error.hpp>

#include <nlohmann/json.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace ferry::detail {

/// The reference implementation's limits, for a header. An index gets the same.
inline constexpr std::size_t max_json_bytes = 100'000'000;
inline constexpr std::size_t max_json_depth = 127;

/// A name as a message shows it.
inline std::string in_quotes(std::string_view name) {
  constexpr std::size_t most = 200;
  // Escaping it shows a control character, and keeps a null from ending the message.
  return nlohmann::json(name.substr(0, most))
             .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) +
         (name.size() > most ? "..." : "");
}

inline void check_utf8(std::string_view text) {
  try {
    static_cast<void>(nlohmann::json(text).dump());
  } catch (const nlohmann::json::type_error&) {
    fail(errc::invalid_argument, in_quotes(text), " is not UTF-8");
  }
}

/// A scalar, or the start of an object or an array.
struct json_value {
  enum class kind : unsigned char { null, size, text, object, array, other };

  kind type;
  std::size_t size = 0;  ///< Any integer that is not negative and fits.
  std::string text{};    // NOLINT(readability-redundant-member-init): g++ warns of a missing one
};

/// `Reader` has `key(depth, text)`, `value(depth, value)` and `end(depth)`. A depth counts the
/// objects and arrays that are open around the key, the value, or the one that ends.
template <class Reader>
class json_events {
 public:
  explicit json_events(Reader& reader) noexcept : reader_{reader} {}

  // These are nlohmann's SAX interface.
  bool null() { return scalar({json_value::kind::null}); }
  bool boolean(bool) { return scalar({json_value::kind::other}); }
  bool number_integer(std::int64_t) { return scalar({json_value::kind::other}); }
  bool number_unsigned(std::uint64_t number) { return scalar({json_value::kind::size, number}); }
  bool number_float(double, const std::string&) { return scalar({json_value::kind::other}); }
  bool string(std::string& text) { return scalar({json_value::kind::text, 0, std::move(text)}); }
  bool binary(nlohmann::json::binary_t&) { return scalar({json_value::kind::other}); }
  bool start_object(std::size_t) { return start(json_value::kind::object); }
  bool start_array(std::size_t) { return start(json_value::kind::array); }
  bool end_array() { return end_object(); }

  bool end_object() {
    reader_.end(--depth_);
    return true;
  }

  bool key(std::string& text) {
    reader_.key(depth_, std::move(text));
    return true;
  }

  static bool parse_error(std::size_t position, const std::string&, const std::exception&) {
    fail(errc::invalid_argument, "its JSON is not valid at byte ", position);
  }

 private:
  bool scalar(json_value&& value) {
    reader_.value(depth_, std::move(value));
    return true;
  }

  bool start(json_value::kind type) {
    if (depth_ == max_json_depth)
      fail(errc::invalid_argument, "its JSON is nested more than ", max_json_depth, " deep");
    scalar({type});
    ++depth_;
    return true;
  }

  Reader& reader_;
  std::size_t depth_ = 0;
};

/// For its error message, the parser spells out each control character since the last string or
/// number. That takes half a minute for a header of line ends.
inline void blank_control_whitespace(std::string& json) noexcept {
  bool quoted = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    char& each = json[i];
    if (each == '"') quoted = !quoted;
    if (quoted && each == '\\') ++i;
    if (!quoted && (each == '\t' || each == '\n' || each == '\r')) each = ' ';
  }
}

/// It allows a byte-order mark.
template <class Reader>
void read_json(std::string text, Reader& reader) {
  blank_control_whitespace(text);
  // The parser would take a null for the end.
  if (const std::size_t null = text.find('\0'); null != std::string::npos)
    json_events<Reader>::parse_error(null + 1, {}, {});
  json_events<Reader> events{reader};
  nlohmann::json::sax_parse(text, &events);
}

}  // namespace ferry::detail
