"""Counts and names, as pages and messages word them."""

from collections.abc import Container


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def unused_name(name: str, taken: Container[str]) -> str:
    """The name itself or, if it is taken, with the first free number after it."""
    numbered, number = name, 1
    while numbered in taken:
        number += 1
        numbered = f"{name} ({number})"
    return numbered
