"""A system call that fails costs its own feature, and never the game."""

import ctypes
from ctypes import CFUNCTYPE, c_void_p
from types import SimpleNamespace

import pytest

from remake.shells.window.systems import Forgiving, macos, this_system
from remake.shells.window.systems.system import System

CLASSES = "NSApplication", "NSString", "NSOpenGLContext", "NSTextInputContext", "NSArray"
GETTERS = "sharedApplication", "windowsMenu", "numberOfItems", "itemAtIndex:", "action", "string"
GETTERS += "currentContext", "view", "window", "currentInputContext", "arrayWithObject:"
SETTERS = "setKeyEquivalent:", "setContentMinSize:", "setAllowedInputSourceLocales:"
NAMES = None, *CLASSES, *GETTERS, *SETTERS, "performClose:", "latin"  # an address is an index


class Cocoa:
    """Stands in for the Objective-C runtime, and notes each call that would crash the real one."""

    def __init__(self, monkeypatch, unknown=None, nil=None):
        self.unknown, self.nil, self.sent, self.crashes = unknown, nil, [], []
        library = SimpleNamespace(
            objc_getClass=lambda name: self.address(name.value.decode()),
            sel_registerName=lambda name: NAMES.index(name.value.decode()),
            object_getClass=lambda receiver: receiver.value,
            class_respondsToSelector=lambda _, selector: NAMES[selector.value] != unknown,
            objc_msgSend=CFUNCTYPE(c_void_p, c_void_p, c_void_p, c_void_p)(self.send),
        )
        monkeypatch.setattr(ctypes, "CDLL", lambda path: library)
        system = macos.MacOS()
        system._constant = lambda name: c_void_p(self.address("latin"))
        system.set_up_window(640, 480)
        for allowed in False, False, True:
            system.allow_input_method(allowed)

    def address(self, name):
        return None if name == self.nil else NAMES.index(name)

    def send(self, receiver, selector, argument):
        message = NAMES[selector]
        if not receiver:
            return None
        needs_object = message in ("setKeyEquivalent:", "arrayWithObject:")
        if message == self.unknown or (needs_object and not argument):
            self.crashes.append(message)
        if message in SETTERS:
            self.sent.append((message, message == SETTERS[1] or NAMES[argument or 0]))
        answers = {"numberOfItems": 1, "action": NAMES.index("performClose:")}
        return self.address(message) and answers.get(message, selector)


def test_on_a_mac_each_feature_is_asked_for_once(monkeypatch):
    assert Cocoa(monkeypatch).sent == [
        ("setKeyEquivalent:", "string"),
        ("setContentMinSize:", True),
        ("setAllowedInputSourceLocales:", "arrayWithObject:"),
        ("setAllowedInputSourceLocales:", None),
    ]


def test_on_a_mac_an_unknown_message_or_a_nil_costs_one_feature_and_crashes_nothing(monkeypatch):
    faults = [{"unknown": name} for name in (*GETTERS, *SETTERS)]
    for fault in faults + [{"nil": name} for name in (*CLASSES, *GETTERS, "latin")]:
        cocoa = Cocoa(monkeypatch, **fault)
        assert cocoa.crashes == [], fault
        assert len(dict(cocoa.sent)) >= 2, fault


@pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
def test_a_library_that_is_missing_leaves_the_defaults(monkeypatch, caplog, platform):
    def missing(name):
        raise OSError("no such library")

    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", platform)
        patch.setattr(ctypes, "CDLL", missing)
        patch.setattr(ctypes, "WinDLL", missing, raising=False)
        system = this_system()
    assert (system.largest_scale(), system.us_key_at(97)) == (None, None)
    assert "no such library" in caplog.text


def test_a_call_that_fails_is_logged_once_and_the_others_go_on(caplog):
    class Faulty(System):
        def work_area(self):
            return 1920, 1080

        def allow_input_method(self, allowed):
            raise AttributeError("undefined symbol")

    system = Forgiving(Faulty)
    for allowed in True, False:
        system.allow_input_method(allowed)
    assert (caplog.text.count("undefined symbol"), system.largest_scale()) == (1, 2)


def test_a_display_of_no_size_leaves_the_scale_to_pyxel():
    system = System()
    system.work_area = lambda: (0, -38)
    assert system.largest_scale() is None
