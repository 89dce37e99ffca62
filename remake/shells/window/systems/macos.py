"""Implements the system calls for macOS, through the Objective-C runtime.

This was written from Apple's documentation, and has never been run on macOS. An Objective-C
exception would end the process, so `_send` first checks for what could raise one.
"""

import ctypes
from ctypes import c_bool, c_char_p, c_double, c_long, c_void_p

from remake.shells.window.systems.system import System

_MENU_BAR = 38  # the menu bar's height on a display with a notch


class _Size(ctypes.Structure):
    _fields_ = (("width", c_double), ("height", c_double))


class MacOS(System):
    def __init__(self) -> None:
        # AppKit also gives access to the Objective-C runtime and Core Graphics, which it links.
        self._cocoa = ctypes.CDLL("/System/Library/Frameworks/AppKit.framework/AppKit")
        self._cocoa.objc_getClass.restype = self._cocoa.sel_registerName.restype = c_void_p
        self._cocoa.object_getClass.restype = c_void_p
        self._cocoa.class_respondsToSelector.restype = c_bool
        self._input: tuple[int | None, bool] = None, True

    def display_size(self) -> tuple[int, int]:
        display = self._cocoa.CGMainDisplayID()
        return self._cocoa.CGDisplayPixelsWide(display), self._cocoa.CGDisplayPixelsHigh(display)

    def work_area(self) -> tuple[int, int] | None:
        width, height = self.display_size()
        return width, height - _MENU_BAR

    def set_up_window(self, least_width: int, least_height: int) -> None:
        """Set the minimum size, and remove SDL's ⌘W shortcut, which would quit the program."""
        menu = self._send(
            self._send(self._class("NSApplication"), "sharedApplication"), "windowsMenu"
        )
        no_key = self._send(self._class("NSString"), "string")
        for place in range(self._send(menu, "numberOfItems").value or 0):
            item = self._send(menu, "itemAtIndex:", c_long(place))
            if self._send(item, "action").value == self._selector("performClose:").value:
                self._send(item, "setKeyEquivalent:", no_key)
        view = self._send(self._send(self._class("NSOpenGLContext"), "currentContext"), "view")
        least = _Size(least_width, least_height)
        self._send(self._send(view, "window"), "setContentMinSize:", least)

    def allow_input_method(self, allowed: bool) -> None:
        """Allow only Latin layouts outside text fields, so that letter keys always work."""
        context = self._send(self._class("NSTextInputContext"), "currentInputContext")
        if self._input != (context.value, allowed):
            self._input = context.value, allowed
            latin = self._constant("NSAllRomanInputSourcesLocaleIdentifier")
            only = self._send(self._class("NSArray"), "arrayWithObject:", latin)
            self._send(context, "setAllowedInputSourceLocales:", None if allowed else only)

    def _class(self, name: str) -> c_void_p:
        return c_void_p(self._cocoa.objc_getClass(c_char_p(name.encode())))

    def _constant(self, name: str) -> c_void_p:
        return c_void_p.in_dll(self._cocoa, name)

    def _selector(self, name: str) -> c_void_p:
        return c_void_p(self._cocoa.sel_registerName(c_char_p(name.encode())))

    def _send(
        self, receiver: c_void_p, message: str, *arguments: c_void_p | c_long | _Size | None
    ) -> c_void_p:
        """Send an Objective-C message and return its result, or nil if it is unsafe to send.

        That is so if the receiver does not know the message, or if the receiver or an argument is
        nil because an earlier call failed. To pass nil on purpose, pass None.
        """
        cocoa, selector = self._cocoa, self._selector(message)
        if not all(each for each in (receiver, selector, *arguments) if isinstance(each, c_void_p)):
            return c_void_p()
        if not cocoa.class_respondsToSelector(c_void_p(cocoa.object_getClass(receiver)), selector):
            return c_void_p()
        values = [c_void_p() if each is None else each for each in arguments]
        # Apple's processors need the exact prototype for each call.
        prototype = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_void_p, *map(type, values))
        return c_void_p(ctypes.cast(cocoa.objc_msgSend, prototype)(receiver, selector, *values))
