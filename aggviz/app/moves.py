"""The moves of a drag are answered by a route of their own, since running a script takes longer than the drawing.

A move is no edit, so none that is refused or lost here does harm: the browser sends it again, through Streamlit.
"""

from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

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


async def _answer(request: Request) -> Response:
    try:
        sent = await request.json()
    except ValueError:
        sent = None
    match sent:
        case {
            "session": str(session),
            "key": str(key),
            "receipt": receipt,
            "message": {"kind": "drag" | "parameter", "done": False} as move,
        }:
            follower = session_value(session, f"{key}-follower")
            if isinstance(follower, _Follower) and follower.receipt == receipt:
                return JSONResponse({"html": await run_in_threadpool(follower.follow, move)})
            return Response(status_code=HTTPStatus.GONE)
        case _:
            return Response(status_code=HTTPStatus.BAD_REQUEST)


# The app may be served under any path.
_ROUTE = Route("/{base:path}aggviz-move", _answer, methods=["POST"])
