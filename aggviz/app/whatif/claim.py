"""Test a claim: compose one from menus, and search for a scene that refutes it."""

from functools import partial
from typing import Literal

import streamlit as st

from aggviz.app.canvas import canvas
from aggviz.app.findings import show_headline, show_listing
from aggviz.app.markdown import markdown_text
from aggviz.app.session import open_scene
from aggviz.app.whatif.running import run_search
from aggviz.canvas.view import View
from aggviz.canvas.workspace import Workspace
from aggviz.errors import InputError
from aggviz.scene.scene import Scene
from aggviz.whatif.claim_words import scene_listing
from aggviz.whatif.claims import ALLOWED_SIZES, READY_CLAIMS, USUAL_SIZES, Claim, ScenePart
from aggviz.whatif.conditions import CONDITIONS, condition, with_opposites
from aggviz.whatif.counterexamples import MOST_SCENES, USUAL_SCENES, ClaimSearch, Trial

_NAMES = [name for plain in CONDITIONS for name in with_opposites(plain)]
_RULES = [name for name in CONDITIONS if name.startswith("rule_")]
_SIZED: tuple[ScenePart, ...] = ("dimensions", "constraints", "features", "agents")
_ANY = "any"
_ASKED, _SHOWN = "claim asked", "counterexample shown"
_VIEW = View(boards=("outputs", "features"), handles=frozenset(), details=False)


def claim_tool(scene: Scene) -> None:
    controls, results = st.columns([1, 1.55], gap="large")
    with controls:
        claim = _compose()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            among = st.selectbox("Search", ("fresh scenes", "near this scene"), key="among", persist_state="session")
            scenes = st.number_input(
                "Most scenes", 1, MOST_SCENES, USUAL_SCENES, 1000, key="cap", persist_state="session"
            )
            seed = st.number_input("Seed", 0, 10**9, key="seed", persist_state="session", width=110)
        question = (claim, scene if among == "near this scene" else None, scenes, seed)
        if st.button("Look for a counterexample", type="primary", icon=":material/search:"):
            st.session_state[_ASKED] = question
    with results:
        st.markdown(f"**The claim.** {markdown_text(claim.sentence)}")
        if st.session_state.get(_ASKED) != question:
            st.caption("A search can refute a claim. It can never prove one.")
            return
        try:
            trial = run_search("trial", question, partial(ClaimSearch, *question))
        except InputError as error:
            st.error(markdown_text(error.cause))
            return
        if trial.counterexample and trial.unsimplified:
            _show_refuted(str(trial), trial.counterexample, trial.unsimplified)
        else:
            _show_unrefuted(trial, fresh=among == "fresh scenes")


def _compose() -> Claim:
    if "claim-then" not in st.session_state:
        st.session_state["claim-ready"] = next(iter(READY_CLAIMS))
        _load_ready()
    st.selectbox(
        "Start from a ready claim",
        list(READY_CLAIMS),
        None,
        placeholder="Your own claim",
        key="claim-ready",
        on_change=_load_ready,
        persist_state="session",
    )

    def edited() -> None:
        st.session_state["claim-ready"] = None

    def menu(label: str, key: str, options: list[str], width: int | Literal["stretch"] = "stretch") -> str:
        return st.selectbox(
            label, options, 0, _label, key=f"claim-{key}", on_change=edited, persist_state="session", width=width
        )

    sizes: dict[ScenePart, tuple[int, int]] = {}
    with st.container(horizontal=True, gap="xsmall"):
        for part in _SIZED:
            fewest, most = ALLOWED_SIZES[part]
            counts = [str(count) for count in range(fewest, most + 1)]
            size = menu(part.capitalize(), part, [_ANY, *counts], 80)
            if size != _ANY:
                sizes[part] = (int(size), int(size))
        rule = menu("Rule", "rule", [_ANY, *(name.removeprefix("rule_") for name in _RULES)])
    given = st.multiselect(
        "If",
        [name for name in _NAMES if name not in _RULES],
        format_func=_label,
        placeholder="Always. Add conditions here",
        wrap=True,
        key="claim-given",
        on_change=edited,
        persist_state="session",
    )
    then = menu("Then", "then", _NAMES)
    if rule != _ANY:
        given = [f"rule_{rule}", *given]
    return Claim(tuple(given), then, sizes)


def _label(option: str) -> str:
    return condition(option).label if option in _NAMES else option


def _load_ready() -> None:
    if claim := READY_CLAIMS.get(st.session_state["claim-ready"]):
        rules = [name.removeprefix("rule_") for name in _RULES if name in claim.given]
        st.session_state["claim-rule"] = rules[0] if rules else _ANY
        st.session_state["claim-given"] = [name for name in claim.given if name not in _RULES]
        st.session_state["claim-then"] = claim.then
        for part in _SIZED:
            st.session_state[f"claim-{part}"] = str(claim.sizes[part][0]) if part in claim.sizes else _ANY


def _show_unrefuted(trial: Trial, *, fresh: bool) -> None:
    show_headline(str(trial))
    usual = ", ".join(f"{low} to {high} {part}" for part, (low, high) in USUAL_SIZES.items())
    st.markdown(
        "That is evidence, not proof: a counterexample may be larger, or rarer, than these scenes."
        if trial.met
        else "The conditions may contradict each other, or be rare. Drop one, or search more scenes."
    )
    st.caption(
        f"Fresh scenes have small numbers. Where the claim needs a part and gives no size, they have {usual}."
        if fresh
        else "Each of these scenes is the present one, under the claim’s rule, with up to four numbers moved."
    )


def _show_refuted(sentence: str, simplest: Scene, first: Scene) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        show_headline(sentence)
        if st.button("Open in Explore", type="primary"):
            open_scene(simplest)
        if first != simplest and st.button("As first found", help="Open the counterexample before it was simplified"):
            open_scene(first)
    if _SHOWN not in st.session_state or st.session_state[_SHOWN].scene != simplest:
        st.session_state[_SHOWN] = Workspace(simplest)
    canvas(st.session_state[_SHOWN], "counterexample", _VIEW, caption=("", ""))
    show_listing(scene_listing(st.session_state[_SHOWN].analysis))
