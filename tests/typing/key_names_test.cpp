#include "inkling/typing/key_names.hpp"

#include "support/testing.hpp"

namespace inkling {
namespace {

TEST(KeyNames, GiveHandsByQwertyPosition) {
  for (const char c : std::string("qwertasdfgzxcvbQGB")) EXPECT_EQ(key_named({&c, 1}).key.hand, Hand::left) << c;
  for (const char c : std::string("yuiophjkl;nm,./Y:?")) EXPECT_EQ(key_named({&c, 1}).key.hand, Hand::right) << c;
  for (const char c : std::string("16['-")) EXPECT_EQ(key_named({&c, 1}).key.hand, Hand::unknown) << c;
  EXPECT_EQ(key_named("ntilde").key.hand, Hand::right);
  EXPECT_EQ(key_named("Ñ").key.hand, Hand::right);
}

TEST(KeyNames, AgreeAcrossLoggers) {
  const auto agree = [](int code, const std::vector<std::string>& names, Key key) {
    EXPECT_EQ(key_coded(code).key, key) << code;
    for (const std::string& name : names) {
      EXPECT_EQ(key_named(name).key, key) << name;
      EXPECT_EQ(key_named(name).identity, key_named(names[0]).identity) << name;
    }
  };
  agree(65, {"a", "A", "KeyA", "VK_A", "'a'"}, {Category::letter, Hand::left, Zone::home});
  agree(32, {" ", "space", "Space", "Spacebar", "Key.space", "VK_SPACE", "\u00A0"}, {Category::space, Hand::neither});
  agree(190, {".", "period", "Period", "VK_OEM_PERIOD"}, {Category::sentence_end, Hand::right, Zone::bottom});
  agree(186, {";", "semicolon", "colon", "VK_OEM_1"}, {Category::punctuation, Hand::right, Zone::home});
  agree(55, {"7", "Digit7"}, {Category::digit, Hand::unknown, Zone::number});
  agree(8, {"BackSpace", "Backspace", "BKSP", "VK_BACK"}, {Category::backspace});
  agree(13, {"Return", "Enter", "\n"}, {Category::enter});
}

TEST(KeyNames, HaveCategories) {
  const auto all_are = [](Category category, const std::vector<std::string>& names) {
    for (const std::string& name : names) EXPECT_EQ(key_named(name).key.category, category) << name;
  };
  all_are(Category::modifier, {"Shift_L", "ShiftRight", "Meta", "VK_LSHIFT", "Caps_Lock", "AltGraph", "Key.ctrl_l"});
  all_are(Category::letter, {"é", "λ", "ж", "eacute", "Greek_alpha", "alphanum", "letter"});
  all_are(Category::punctuation, {"¿", "’", "_", "exclamdown", "P_Add", "punctuation"});
  all_are(Category::navigation, {"Left", "ArrowUp", "Prior", "P_Page_Up", "PageDown"});
  all_are(Category::digit, {"Numpad4", "KP_4"});
  all_are(Category::emoji, {"😀", "❤️", "emoji"});
  all_are(Category::mouse, {"mouse_left", "Button.left"});
  all_are(Category::unknown, {"", "Unidentified", "Process"});
  all_are(Category::other, {"Escape", "F5", "Tab", "Pause", "key"});
}

TEST(KeyNames, CategoriesNameNoParticularKey) {
  for (const char* name : {"letter", "Unidentified", "punctuation"}) EXPECT_EQ(key_named(name).identity, 0U) << name;
  EXPECT_EQ(key_coded(229).identity, 0U);
}

}  // namespace
}  // namespace inkling
