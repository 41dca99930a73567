"""What the picture's messages do to the simulated team."""

from aggviz.drawing.controls import Message
from aggviz.team_size.simulation.boards import errors_at
from aggviz.team_size.simulation.team import SimulatedTeam


def edited(team: SimulatedTeam, message: Message) -> SimulatedTeam:
    if message["kind"] == "drag":
        return team.centred_at(*errors_at(*message["to"], snap=message["snap"]))
    if message["kind"] == "parameter":
        return team.changed(message["name"], float(message["value"]))
    return team
