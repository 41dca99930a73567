"""Which lists are the agents', and which are the single prompts' that the team is compared with."""

import re

import pandas as pd

from aggviz.errors import InputError
from aggviz.measured.measurements import ROLES, unknown_role
from aggviz.tables.faults import Faults
from aggviz.tables.header import header_key
from aggviz.text import counted, quoted, some_of

_CURE = "Give each list its role, agent or prompt, in a column “role”."


def list_roles(frame: pd.DataFrame) -> tuple[dict[str, str], list[str]]:
    """Each list's role, in order of their names, and a warning if any role had to be assumed."""
    names = sorted(frame["list"].cat.categories, key=header_key)
    roles, warnings = (_stated(frame), []) if "role" in frame else _by_name(names)
    if len(agents := _holders(roles, "agent")) < 2:
        cause = f"The table has {counted(len(agents), 'agent')}, and an intersection or a union needs two."
        raise InputError(f"{cause} {_CURE}")
    if len(aggregates := _holders(roles, "aggregate")) > 1:
        cause = f"Several lists are aggregates: {some_of(aggregates)}."
        raise InputError(f"{cause} Keep at most one. The intersection and the union are formed for you.")
    return {name: roles[name] for name in names}, warnings


def _stated(frame: pd.DataFrame) -> dict[str, str]:
    faults = Faults()
    roles: dict[str, str] = {}
    pairs = frame.drop_duplicates(["list", "role"])
    for row, name, role in zip(pairs.index, pairs["list"], pairs["role"], strict=True):
        if role not in ROLES:
            faults.add(row, unknown_role(role))
        elif roles.setdefault(name, role) != role:
            faults.add(row, f"The list {quoted(name)} is both {roles[name]} and {role}. Give a list one role.")
    faults.raise_any()
    return roles


def _by_name(names: list[str]) -> tuple[dict[str, str], list[str]]:
    """A name such as “prompt 2” tells its role. The rest are agents or, where only agents are named so, prompts."""
    roles = {name: role for name in names if (role := _role_in(name))}
    rest = [name for name in names if name not in roles]
    if not rest:
        return roles, []
    shown = some_of(list(map(quoted, rest)))
    if {"agent", "prompt"} <= set(roles.values()):
        raise InputError(f"Nothing tells the role of {shown}. {_CURE}")
    assumed = "prompt" if "agent" in roles.values() else "agent"
    return roles | dict.fromkeys(rest, assumed), [
        f"Taken as {assumed}s: {shown}. To say otherwise, add a column “role”."
    ]


def _role_in(name: str) -> str:
    words = re.findall(r"[^\W\d_]+", header_key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))
    if words in (["aggregate"], ["intersection"], ["union"]):
        return "aggregate"
    told = [role for role in ("agent", "prompt") if role in words]
    return told[0] if len(told) == 1 else ""


def _holders(roles: dict[str, str], role: str) -> list[str]:
    return sorted(quoted(name) for name in roles if roles[name] == role)
