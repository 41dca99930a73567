"""From measured outputs to Explore."""

import streamlit as st

from aggviz.app.findings import show_listing
from aggviz.app.markdown import markdown_text
from aggviz.app.session import open_scene
from aggviz.errors import InputError
from aggviz.measured.as_scene import MOST, as_scene
from aggviz.measured.charts import telling_axes
from aggviz.measured.experiments import Experiment
from aggviz.measured.measurements import Measurements
from aggviz.report.findings import Listing
from aggviz.scene.gallery import example
from aggviz.text import percent_text


def scene_buttons(data: Measurements, key: str, token: int, experiment: Experiment | None) -> None:
    if experiment and st.button(
        "Open its gallery scene", help=f"An idealised model of {experiment.mechanism}, in Explore."
    ):
        open_scene(example(experiment.scene))
    with st.popover("Open as a scene", key=f"{key}-scene"):
        st.caption("Pins the agents and places the aggregate in Explore. There, try what would explain the gap.")
        zero = st.slider(
            "A share counts as zero up to", 0.0, 20.0, 2.0, 0.5, "%.1f%%", key=f"{key}-zero", persist_state="session"
        )
        axes = telling_axes(data, MOST)
        if len(data.dimensions) > 3:
            axes = st.multiselect(
                "Dimensions to keep. Explore draws up to three.",
                range(len(data.dimensions)),
                axes,
                format_func=data.dimensions.__getitem__,
                max_selections=MOST,
                key=f"{key}-kept-{token}",
                persist_state="session",
            )
        try:
            scene = as_scene(data, zero / 100, axes)
        except InputError as error:
            st.info(markdown_text(str(error)))
            return
        outputs = [*(agent.output for agent in scene.agents), scene.aggregation.point]
        names = [*scene.agent_names, data.labels[data.aggregate]]
        rows = [
            (name, *(percent_text(float(share)) for share in output or ()))
            for name, output in zip(names, outputs, strict=True)
        ]
        note = f"A scene holds only the first {MOST} agents." if len(data.agents) > MOST else ""
        show_listing(Listing("The scene will hold", ("Output", *scene.dimensions), rows, note))
        if st.button("Open in Explore", type="primary", key=f"{key}-open"):
            open_scene(scene)
