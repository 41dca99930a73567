"""The moves of a drag are answered on a socket of their own, since running a script takes as long as the drawing.

A move is no edit, so none that is refused or lost here does harm: the browser sends it again, through Streamlit.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from aggviz.app.streamlit_internals import add_route, session_value
from aggviz.drawing.controls import Message

# Takes a move, and returns the new picture. It runs outside any script, so it must not call Streamlit.
Follow = Callable[[Message], str]


class _Follower(NamedTuple):
    follow: Follow
    # The last message that came through Streamlit. A move that was sent before it is out of date.
    receipt: str | None


def offer_moves(key: str, follow: Follow, receipt: str | None) -> None:
    st.session_state[f"{key}-follower"] = _Follower(follow, receipt)
    add_route(_ROUTE)


def _picture(text: str) -> str | None:
    """None unless this is a move of a gesture that the session has not yet finished."""
    try:
        request = json.loads(text)
    except ValueError:
        return None
    match request:
        case {"session": str(session), "key": str(key), "receipt": receipt, "move": {"done": False} as move}:
            follower = session_value(session, f"{key}-follower")
            if follower and follower.receipt == receipt and move.get("kind") in ("drag", "parameter"):
                return str(follower.follow(move))
    return None


async def _answer(socket: WebSocket) -> None:
    """To refuse a move is to hang up."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        while picture := await run_in_threadpool(_picture, await socket.receive_text()):
            await socket.send_text(picture)
        await socket.close()


# The app may be served under any path.
_ROUTE = WebSocketRoute("/{base:path}aggviz-moves", _answer)
