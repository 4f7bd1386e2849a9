#include "inkling/collect/recorder/desktop.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <windows.h>

#include "inkling/base/error.hpp"

namespace inkling::collect {
namespace {

/// By scan code (set 1), which names a place whatever the layout has put there.
Key key_in_place(unsigned scan) {
  const bool keypad = (scan >= 0x47 && scan <= 0x53) || scan == 0x37 || scan == 0xE035;
  if ((scan >= 0x02 && scan <= 0x0D) || keypad) return {.zone = Zone::number};
  if (scan == 0x39) return {.hand = Hand::neither};
  for (const auto& [first, last] : {std::pair{0x10U, 0x1BU}, {0x1EU, 0x28U}, {0x2CU, 0x35U}}) {
    if (scan >= first && scan <= last) return {.hand = scan < first + 5 ? Hand::left : Hand::right};
  }
  return {};
}

/// With the layout of the program that is being typed in. It never asks Windows to translate a key, which would take
/// a waiting accent away from that program.
Category category_of(unsigned key, bool shifted) {
  for (const unsigned modifier : {VK_SHIFT, VK_CONTROL, VK_MENU, VK_LWIN, VK_RWIN, VK_CAPITAL, VK_NUMLOCK}) {
    if (key == modifier) return Category::modifier;
  }
  if (key == VK_SPACE) return Category::space;
  if (key == VK_RETURN) return Category::enter;
  if (key == VK_BACK || key == VK_DELETE) return Category::backspace;
  if (key >= VK_PRIOR && key <= VK_DOWN) return Category::navigation;
  if ((key >= '0' && key <= '9') || (key >= VK_NUMPAD0 && key <= VK_DIVIDE)) return Category::digit;
  const HKL layout = GetKeyboardLayout(GetWindowThreadProcessId(GetForegroundWindow(), nullptr));
  for (const wchar_t end : {L'.', L'?', L'!'}) {
    if (VkKeyScanExW(end, layout) == static_cast<SHORT>(key | (shifted ? 0x100 : 0))) return Category::sentence_end;
  }
  const UINT character = MapVirtualKeyExW(key, MAPVK_VK_TO_CHAR, layout);
  // A dead key only changes the next, as Shift does, so that an accented letter counts once.
  if (character >> 31) return Category::modifier;
  if (character < ' ') return Category::other;
  return IsCharAlphaW(static_cast<wchar_t>(character)) ? Category::letter : Category::punctuation;
}

/// Right Shift as Shift, and so on.
unsigned without_side(unsigned key) {
  return key >= VK_LSHIFT && key <= VK_RMENU ? VK_SHIFT + (key - VK_LSHIFT) / 2 : key;
}

class WindowsDesktop : public Desktop {
 public:
  WindowsDesktop() {
    const WNDCLASSW kind{.lpfnWndProc = receive,
                         .hInstance = GetModuleHandleW(nullptr),
                         .hCursor = LoadCursorW(nullptr, IDC_HAND),
                         .lpszClassName = L"InklingRecorder"};
    RegisterClassW(&kind);
    // Above other windows, with no way to minimise it, and never given the keyboard.
    window_ = CreateWindowExW(WS_EX_TOPMOST | WS_EX_NOACTIVATE | WS_EX_APPWINDOW, kind.lpszClassName, L"Inkling",
                              WS_CAPTION | WS_SYSMENU, 0, 0, 420, 110, nullptr, nullptr, kind.hInstance, nullptr);
    const RAWINPUTDEVICE keyboards{.usUsagePage = 1, .usUsage = 6, .dwFlags = RIDEV_INPUTSINK, .hwndTarget = window_};
    if (!window_ || !RegisterRawInputDevices(&keyboards, 1, sizeof keyboards))
      throw DataError("Windows does not let Inkling time the keys here.");
    SetWindowLongPtrW(window_, GWLP_USERDATA, reinterpret_cast<LONG_PTR>(this));
    ShowWindow(window_, SW_SHOWNOACTIVATE);
  }

  ~WindowsDesktop() override { DestroyWindow(window_); }

  std::string name() const override { return "windows"; }
  double tick_ms() const override { return 15.625; }

  DesktopEvents wait(std::chrono::milliseconds patience) override {
    if (MsgWaitForMultipleObjectsEx(0, nullptr, patience.count(), QS_ALLINPUT, MWMO_INPUTAVAILABLE) == WAIT_TIMEOUT) {
      // The lock screen takes the releases of the keys that brought it up.
      std::erase_if(held_, [](const auto& key) { return GetAsyncKeyState(key.second) >= 0; });
    }
    for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);) DispatchMessageW(&message);
    return std::exchange(events_, {});
  }

  void show(bool recording) override {
    recording_ = recording;
    SetWindowTextW(window_, recording ? L"Inkling is recording your typing rhythm" : L"Inkling is paused");
    InvalidateRect(window_, nullptr, FALSE);
    UpdateWindow(window_);
  }

 private:
  static LRESULT CALLBACK receive(HWND window, UINT message, WPARAM first, LPARAM second) {
    if (auto* self = reinterpret_cast<WindowsDesktop*>(GetWindowLongPtrW(window, GWLP_USERDATA))) {
      if (message == WM_INPUT) self->add_key(reinterpret_cast<HRAWINPUT>(second));
      if (message == WM_PAINT) self->paint();
      self->events_.indicator_clicked |= message == WM_LBUTTONDOWN;
      self->events_.indicator_closed |= message == WM_CLOSE;
    }
    return message == WM_CLOSE || message == WM_PAINT ? 0 : DefWindowProcW(window, message, first, second);
  }

  void paint() const {
    PAINTSTRUCT painting;
    const HDC canvas = BeginPaint(window_, &painting);
    RECT area;
    GetClientRect(window_, &area);
    SetDCBrushColor(canvas, recording_ ? RGB(0x9B, 0x1C, 0x1C) : RGB(0x44, 0x44, 0x44));
    FillRect(canvas, &area, static_cast<HBRUSH>(GetStockObject(DC_BRUSH)));
    SetBkMode(canvas, TRANSPARENT);
    SetTextColor(canvas, RGB(255, 255, 255));
    DrawTextW(canvas, recording_ ? L"Recording. Click here to pause." : L"Paused. Click here to record again.", -1,
              &area, DT_CENTER | DT_VCENTER | DT_SINGLELINE);
    EndPaint(window_, &painting);
  }

  bool is_held(unsigned key) const {
    return std::ranges::any_of(held_, [&](const auto& held) { return held.second == key; });
  }

  void add_key(HRAWINPUT handle) {
    RAWINPUT input{};
    UINT size = sizeof input;
    if (GetRawInputData(handle, RID_INPUT, &input, &size, sizeof(RAWINPUTHEADER)) == UINT(-1) ||
        input.header.dwType != RIM_TYPEKEYBOARD)
      return;
    const RAWKEYBOARD& raw = input.data.keyboard;
    // 0xFF marks the extra codes that some keys send.
    if (raw.VKey >= 0xFF) return;
    const unsigned scan = raw.MakeCode | (raw.Flags & RI_KEY_E0 ? 0xE000 : 0);
    const unsigned virtual_key = without_side(raw.VKey);
    const bool down = !(raw.Flags & RI_KEY_BREAK);
    // Auto-repeat is a press of a key that is down.
    if (down && !held_.emplace(scan, virtual_key).second) return;
    if (!down) held_.erase(scan);
    Key key = key_in_place(scan);
    key.category = category_of(virtual_key, is_held(VK_SHIFT));
    const bool shortcut = is_held(VK_CONTROL) || is_held(VK_MENU) || is_held(VK_LWIN) || is_held(VK_RWIN);
    events_.keys.push_back({scan, down, static_cast<std::uint32_t>(GetMessageTime()), key, shortcut});
  }

  HWND window_ = nullptr;
  DesktopEvents events_;
  /// The virtual keys that are down, by scan code.
  std::map<unsigned, unsigned> held_;
  bool recording_ = false;
};

}  // namespace

std::unique_ptr<Desktop> open_desktop() { return std::make_unique<WindowsDesktop>(); }

}  // namespace inkling::collect
