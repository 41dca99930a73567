"""Test a claim: compose one from menus, and search for a scene that refutes it."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from aggviz.app.canvas import canvas
from aggviz.app.findings import show_headline, show_listing
from aggviz.app.markdown import markdown_text
from aggviz.app.session import open_scene
from aggviz.app.whatif.running import run_search
from aggviz.app.whatif.settings import Settings
from aggviz.canvas.layouts import Layout
from aggviz.canvas.view import View
from aggviz.canvas.workspace import Workspace
from aggviz.errors import InputError
from aggviz.scene.links import fits_in_link, pack, unpack
from aggviz.scene.scene import Scene
from aggviz.whatif.claim_words import scene_listing
from aggviz.whatif.claims import ALLOWED_SIZES, READY_CLAIMS, USUAL_SIZES, Claim, ScenePart
from aggviz.whatif.conditions import CONDITIONS, condition, with_opposites
from aggviz.whatif.counterexamples import MOST_SCENES, USUAL_SCENES, ClaimSearch, Trial

_TITLES = {name: condition(name).label for plain in CONDITIONS for name in with_opposites(plain)}
_RULES = [name for name in CONDITIONS if name.startswith("rule_")]
_SIZED: tuple[ScenePart, ...] = ("dimensions", "constraints", "features", "agents")
_AMONG = {"fresh": "fresh scenes", "near": "near this scene"}
_ANY = "any"
_ASKED, _SHOWN, _READY = "claim asked", "counterexample shown", "claim-ready"
_PICTURE = Layout(view=View(boards=("outputs", "features"), handles=frozenset(), details=False))


class _Question(NamedTuple):
    claim: Claim
    near: Scene | None
    scenes: int
    seed: int


def claim_tool(scene: Scene, settings: Settings) -> None:
    controls, results = st.columns([1, 1.55], gap="large")
    with controls:
        claim = _compose(settings)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            among = settings.choice("among", "Search", _AMONG)
            scenes = settings.whole_number("scenes", "Most scenes", USUAL_SCENES, range(1, MOST_SCENES + 1), step=1000)
            seed = settings.whole_number("seed", "Seed", 0, range(10**9 + 1), width=110)
        question = _Question(claim, scene if among == "near" else None, scenes, seed)
        if settings.follows_link:
            st.session_state[_ASKED] = _from_link(question)
        if st.button("Look for a counterexample", type="primary", icon=":material/search:"):
            st.session_state[_ASKED] = question
    asked = _still_asked(question)
    if asked:
        _link_search(settings, asked.near, scene)
    settings.write_link()
    with results:
        st.markdown(f"**The claim.** {markdown_text(claim.sentence)}")
        if not asked:
            st.caption("A search can refute a claim. It can never prove one.")
            return
        if asked.near != question.near:
            st.info("The scene has changed since this search. Look again to search near the present one.")
        try:
            trial = run_search("trial", asked, partial(ClaimSearch, *asked))
        except InputError as error:
            st.error(markdown_text(error.cause))
            return
        if trial.counterexample and trial.unsimplified:
            _show_refuted(str(trial), trial.counterexample, trial.unsimplified)
        else:
            _show_unrefuted(trial, fresh=asked.near is None)


def _still_asked(question: _Question) -> _Question | None:
    """The last search, if the settings are still its own. It outlasts its scene, which opening a result replaces."""
    asked: _Question | None = st.session_state.get(_ASKED)
    if asked and asked.near and question.near:
        question = question._replace(near=asked.near)
    return asked if asked == question else None


def _from_link(question: _Question) -> _Question | None:
    if "searched" not in st.query_params:
        return None
    try:
        packed = st.query_params.get("near")
        return question._replace(near=unpack(packed)) if packed else question
    except InputError:
        return None


def _link_search(settings: Settings, near: Scene | None, scene: Scene) -> None:
    # Even the open scene is named, since the link outlasts an edit to it.
    if near is not None:
        if not fits_in_link(scene, near):
            return
        settings.link("near", pack(near))
    settings.link("searched", "1")


def _compose(settings: Settings) -> Claim:
    ready_slot = st.container()
    usual = _as_settings(next(iter(READY_CLAIMS.values())))
    sizes: dict[ScenePart, tuple[int, int]] = {}
    with st.container(horizontal=True, gap="xsmall"):
        for part in _SIZED:
            fewest, most = ALLOWED_SIZES[part]
            counts = [_ANY, *map(str, range(fewest, most + 1))]
            size = settings.choice(part, part.capitalize(), {count: count for count in counts}, usual[part], width=80)
            if size != _ANY:
                sizes[part] = (int(size), int(size))
        rules = [_ANY, *(name.removeprefix("rule_") for name in _RULES)]
        rule = settings.choice("rule", "Rule", {name: name for name in rules}, usual["rule"])
    conditions = {name: title for name, title in _TITLES.items() if name not in _RULES}
    hint = "Always. Add conditions here"
    given = settings.several("if", "If", conditions, usual["if"], placeholder=hint, wrap=True)
    then = settings.choice("then", "Then", _TITLES, usual["then"])
    if rule != _ANY:
        given = [f"rule_{rule}", *given]
    claim = Claim(tuple(given), then, sizes)
    with ready_slot:
        _ready_menu(settings, claim)
    return claim


def _ready_menu(settings: Settings, claim: Claim) -> None:
    def load() -> None:
        if chosen := READY_CLAIMS.get(st.session_state[_READY]):
            for name, value in _as_settings(chosen).items():
                settings.set(name, value)

    st.session_state[_READY] = next((title for title, ready in READY_CLAIMS.items() if ready == claim), None)
    st.selectbox(
        "Start from a ready claim", list(READY_CLAIMS), None, placeholder="Your own claim", key=_READY, on_change=load
    )


def _as_settings(claim: Claim) -> dict[str, str]:
    rules = [name.removeprefix("rule_") for name in _RULES if name in claim.given]
    return {
        **{part: str(claim.sizes[part][0]) if part in claim.sizes else _ANY for part in _SIZED},
        "rule": rules[0] if rules else _ANY,
        "if": ",".join(str(name) for name in claim.given if name not in _RULES),
        "then": str(claim.then),
    }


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
        else "Each of these scenes is the one that was open, under the claim’s rule, with up to four numbers moved."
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
    canvas(st.session_state[_SHOWN], "counterexample", _PICTURE)
    show_listing(scene_listing(st.session_state[_SHOWN].analysis))
