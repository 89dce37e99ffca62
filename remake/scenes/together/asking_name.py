"""Asks for the nickname that a shared table needs, or for another if it refuses the first."""

import random
from collections.abc import Callable

from remake.net.protocol import RefusedAnswer
from remake.nicknames import fits
from remake.scenes.dialogs.nickname import NicknameDialog
from remake.scenes.services import Services


def ask_first_name(services: Services, then: Callable[[], object]) -> None:
    suggestion = services.settings.name or _guest_name(services)
    services.open(NicknameDialog(services, then, services.words("nickname.at_table"), suggestion))


def ask_other_name(
    services: Services, why: str, refusal: RefusedAnswer | None, then: Callable[[], object]
) -> NicknameDialog:
    """Ask for another nickname after the server refused one, saying who has it if we know."""
    words, prompt = services.words, services.words(f"nickname.{why}_again")
    holder, free = (refusal.holder, refusal.free) if refusal else (None, None)
    if holder and fits(holder.name):
        who = "computer" if holder.computer else "absent" if holder.away else "person"
        key = "host_is_asked" if refusal and refusal.asked else f"taken_by_{who}"
        prompt = words(f"nickname.{key}", name=words.legible(holder.name))
    suggestion = free if free and fits(free) else _guest_name(services)
    dialog = NicknameDialog(services, then, prompt, suggestion)
    services.open(dialog)
    return dialog


def _guest_name(services: Services) -> str:
    """Return a random name, so that the person can join without typing one."""
    return services.words("nickname.suggested", n=random.randrange(10, 100))
