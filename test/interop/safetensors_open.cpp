// Which safetensors files and indexes open, and what the others are told.

#include "interop/checkpoint_support.hpp"

BOOST_AUTO_TEST_SUITE(interop_safetensors_open)

using namespace test;
namespace st = ferry::safetensors;
using ferry::errc;

namespace {

std::string entry(const std::string& name, const std::string& dtype, const std::string& shape,
                  const std::string& offsets) {
  return '"' + name + R"(":{"dtype":")" + dtype + R"(","shape":[)" + shape +
         R"(],"data_offsets":[)" + offsets + "]}";
}

std::string file_of(std::initializer_list<std::string> entries, std::size_t data_bytes) {
  std::string json;
  for (const std::string& each : entries) json += (json.empty() ? "" : ",") + each;
  return safetensors_text('{' + json + '}', std::string(data_bytes, 'x'));
}

}  // namespace

BOOST_AUTO_TEST_CASE(empty_tensors_at_one_offset_go_by_name) {
  const folder place;
  write_text(place.path / "any.safetensors",
             file_of({entry("c", "U8", "0", "0,0"), entry("a", "U8", "1", "0,1"),
                      entry("b", "U8", "0", "0,0")},
                     1));
  const st::checkpoint model = st::open(place.path);
  std::string names;
  for (const st::tensor_info& each : model.tensors()) names += each.name;
  BOOST_TEST(names == "bca");
}

FERRY_TEST(scalars_empty_tensors_and_unaligned_offsets_load) {
  const folder place;
  const std::string json = " {" + entry("wide", "I32", "2,1", "3,11") + ',' +
                           entry("none", "F64", "4,0", "3,3") + ',' +
                           entry("nibbles", "F4", "2", "0,1") + ',' +
                           entry("one", "U16", "", "1,3") + R"(,"__metadata__":{"format":"pt"}} )";
  write_text(place.path / "any.safetensors",
             safetensors_text(json, std::string{"\x21\x01\x02\x05\0\0\0\xFF\xFF\xFF\xFF", 11}));
  const st::checkpoint model = st::open(place.path);
  BOOST_TEST(
      same(model.tensors(), std::vector<st::tensor_info>{{"nibbles", st::dtype::f4, {2}, 1},
                                                         {"one", st::dtype::u16, {}, 2},
                                                         {"none", st::dtype::f64, {4, 0}, 0},
                                                         {"wide", st::dtype::i32, {2, 1}, 8}}));
  BOOST_TEST((model.metadata() == st::metadata_map{{"format", "pt"}}));
  engine<Backend> gpu;
  BOOST_TEST(
      same(gpu.to_host(gpu.to_device(model.tensor<int>("wide").flip(0))), std::array{-1, 5}));
  BOOST_TEST(gpu.to_host(gpu.to_device(
                 ferry::convert<float>(model.tensor<std::uint16_t>("one"))))[0] == 513);
  BOOST_TEST((gpu.to_host(gpu.to_device(model.bytes("nibbles")))[0] == std::byte{0x21}));
  BOOST_TEST(gpu.to_device(model.tensor<double>("none")).empty());
  FERRY_CHECK_ERROR(model.tensor<float>("wide"), invalid_argument, "any.safetensors", "\"wide\"",
                    "I32, not F32");
  FERRY_CHECK_ERROR(model.bytes("absent"), invalid_argument, place.path.string(),
                    "no tensor \"absent\"");
  std::filesystem::resize_file(place.path / "any.safetensors", 20);
  FERRY_CHECK_ERROR(model.bytes("wide"), io_failure, "any.safetensors", "\"wide\"");
}

BOOST_AUTO_TEST_CASE(a_bad_file_is_refused_by_name) {
  struct bad {
    std::string text;
    errc code;
    const char* words;
  };
  const std::string a = entry("a", "U8", "4", "0,4");
  const auto deep = [](std::size_t depth) {
    return R"("a":{"dtype":"U8","shape":[0],"data_offsets":[0,0],"x":)" + std::string(depth, '[') +
           std::string(depth, ']') + '}';
  };
  const std::vector<bad> cases{
      {"", errc::io_failure, "truncated"},
      {file_of({a}, 4).substr(0, 20), errc::io_failure, "truncated: its header ends"},
      {file_of({a}, 3), errc::io_failure, "truncated: the tensor \"a\""},
      {file_of({a}, 5), errc::invalid_argument, "belong to no tensor"},
      {file_of({a, entry("b", "U8", "2", "3,5")}, 5), errc::invalid_argument,
       "\"b\" at bytes 3 to 5 overlaps"},
      {file_of({a, entry("b", "U8", "2", "5,7")}, 7), errc::invalid_argument,
       "\"b\" at bytes 5 to 7 leaves a gap"},
      {file_of({a, entry("b", "U8", "2", "4,2")}, 4), errc::invalid_argument,
       "ends before it begins"},
      {file_of({entry("a", "F32", "2,3", "0,4")}, 4), errc::invalid_argument,
       "F32 {2, 3}, which has 24 bytes"},
      {file_of({entry("a", "F32", "4611686018427387904,4", "0,0")}, 0), errc::invalid_argument,
       "\"a\" has a shape that overflows"},
      {file_of({entry("a", "F4", "3", "0,2")}, 2), errc::invalid_argument,
       "no whole number of bytes"},
      {file_of({entry("a", "Q4", "1", "0,1")}, 1), errc::invalid_argument, "unknown dtype \"Q4\""},
      {file_of({entry("a", "U8", "-1", "0,1")}, 1), errc::invalid_argument, "no list of sizes"},
      {file_of({entry("a", "U8", "1", "0,1.0")}, 1), errc::invalid_argument, "no list of sizes"},
      {file_of({entry("a", "U8", "1", "0,1,1")}, 1), errc::invalid_argument, "two data_offsets"},
      {file_of({a, entry("\\u0061", "U8", "0", "4,4")}, 4), errc::invalid_argument,
       "\"a\" comes twice"},
      {file_of({R"("__metadata__":{"k":1})"}, 0), errc::invalid_argument, "no map of strings"},
      {file_of({deep(126)}, 0), errc::invalid_argument, "nested more than 127 deep"},
      {file_of({deep(1'000'000)}, 0), errc::invalid_argument, "nested"},
      {file_of({entry("\xFF", "U8", "0", "0,0")}, 0), errc::invalid_argument,
       "not valid at byte 3"},
      {safetensors_text({"{}\0", 3}, ""), errc::invalid_argument, "not valid at byte 3"},
      {safetensors_text("\xEF\xBB\xBF{}", ""), errc::invalid_argument, "byte-order mark"},
      {std::string{"\x01\xE1\xF5\x05\0\0\0\0{}", 10}, errc::invalid_argument,
       "header of 100000001 bytes"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
       errc::invalid_argument, "Git LFS pointer"},
  };
  const folder place;
  const std::filesystem::path path = place.path / "bad.safetensors";
  for (const bad& each : cases) {
    write_text(path, each.text);
    BOOST_TEST(
        throws([&] { static_cast<void>(st::open(path)); }, each.code, {path.string(), each.words}),
        each.words);
  }
  write_text(path, file_of({deep(125)}, 0));
  BOOST_TEST(st::open(path).contains("a"));
}

BOOST_AUTO_TEST_CASE(an_index_may_be_spelled_in_any_way_but_must_be_right) {
  const folder place;
  const std::filesystem::path index = place.path / "m.safetensors.index.json";
  FERRY_CHECK_ERROR(st::open(place.path), io_failure, "no safetensors file");
  FERRY_CHECK_ERROR(st::open(index), io_failure, index.string());
  write_text(place.path / "1.safetensors",
             file_of({entry("a", "U8", "1", "0,1"), entry("b", "U8", "1", "1,2")}, 2));
  write_text(place.path / "2.safetensors", file_of({entry("b", "I8", "3", "0,3")}, 3));
  FERRY_CHECK_ERROR(st::open(place.path), invalid_argument, "name one");
  for (const char* text :
       {R"({"weight_map":{"b":"2.safetensors","a":"1.safetensors"}})",
        "\xEF\xBB\xBF{\r\n\t\"metadata\": {\"weight_map\": [1.5]},\r\n\t\"weight_map\" : {\r\n"
        "\"a\": \"./1.safetensors\" , \"b\": \"2.safetensors\"}\r\n}\r\n"}) {
    write_text(index, text);
    const st::checkpoint model = st::open(place.path);
    BOOST_TEST(same(model.tensors(), std::vector<st::tensor_info>{{"a", st::dtype::u8, {1}, 1},
                                                                  {"b", st::dtype::i8, {3}, 3}}));
  }
  write_text(place.path / "m.safetensors", file_of({entry("a", "U8", "1", "0,1")}, 1));
  FERRY_CHECK_ERROR(st::open(place.path), invalid_argument, "both", "name one");
  write_text(index, R"({"weight_map":{"a":"m.safetensors"}})");
  BOOST_TEST(st::open(place.path).contains("a"));
  std::filesystem::create_symlink("1.safetensors", place.path / "0.safetensors");
  write_text(index, R"({"weight_map":{"b":"0.safetensors","a":"1.safetensors"}})");
  const st::checkpoint linked = st::open(index);
  BOOST_TEST(same(linked.tensors(), std::vector<st::tensor_info>{{"a", st::dtype::u8, {1}, 1},
                                                                 {"b", st::dtype::u8, {1}, 1}}));
  write_text(index, "{\"weight_map\":{\"\\\"\n\":\"1.safetensors\"}}");
  FERRY_CHECK_ERROR(st::open(index), invalid_argument, "not valid");
  const auto open_with = [&](const std::string& weights) {
    write_text(index, R"({"weight_map":)" + weights + '}');
    return st::open(index);
  };
  FERRY_CHECK_ERROR(open_with(R"({"a":"3.safetensors"})"), io_failure, index.string(), "\"a\"",
                    "3.safetensors");
  FERRY_CHECK_ERROR(open_with(R"({"a":"2.safetensors"})"), invalid_argument,
                    "2.safetensors: it lacks the tensor \"a\"");
  for (const std::string& outside : {"../" + place.path.filename().string() + "/1.safetensors",
                                     (place.path / "1.safetensors").string()})
    FERRY_CHECK_ERROR(open_with(R"({"a":")" + outside + "\"}"), invalid_argument, index.string(),
                      "\"a\"", "leaves the index's folder");
  FERRY_CHECK_ERROR(open_with(R"({"a":"1.safetensors\u0000x"})"), invalid_argument, "no path");
  FERRY_CHECK_ERROR(open_with(R"({"a":"1.safetensors","a":"1.safetensors"})"), invalid_argument,
                    "twice");
  FERRY_CHECK_ERROR(open_with(R"({"a":1})"), invalid_argument, "no map of strings");
  write_text(index, "[]");
  FERRY_CHECK_ERROR(st::open(index), invalid_argument, "no weight_map");
}

BOOST_AUTO_TEST_CASE(a_damaged_header_is_refused_or_covers_its_data_exactly) {
  const std::string good = '{' + entry("a", "F16", "2,3", "0,12") + ',' +
                           entry("b", "U8", "0", "12,12") + ',' + entry("c", "F4", "4", "12,14") +
                           R"(,"__metadata__":{"k":"v"}})";
  constexpr std::string_view alphabet = R"({}[]",:0123456789-e. \abU)";
  std::mt19937 random{19};
  int accepted = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string json = good;
    for (auto edits = 1 + random() % 2; edits != 0; --edits) {
      const std::size_t at = random() % json.size();
      const std::string put = random() % 4 == 0
                                  ? json.substr(random() % json.size(), random() % 30)
                                  : std::string(1, alphabet[random() % alphabet.size()]);
      json.replace(at, random() % 2, put);
    }
    try {
      std::size_t covered = 0;
      for (const auto& tensor : ferry::detail::parse_header(json, 14).tensors) {
        BOOST_TEST_REQUIRE(
            (tensor.begin == covered && tensor.end - tensor.begin == tensor.info.size_bytes));
        covered = tensor.end;
      }
      BOOST_TEST_REQUIRE(covered == 14U);
      ++accepted;
    } catch (const ferry::error& refusal) {
      BOOST_TEST_REQUIRE(
          (refusal.code() == errc::invalid_argument || refusal.code() == errc::io_failure));
    }
  }
  BOOST_TEST((accepted > 100 && accepted < 2500));
}

BOOST_AUTO_TEST_SUITE_END()
