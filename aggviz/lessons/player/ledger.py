"""The Dutch book against a quote, as a small ledger with a row for each world."""

import numpy as np

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.coherence.joint_worlds import lowest_worlds
from aggviz.drawing.markup import Markup, tag
from aggviz.quote.words import short_decimal, signed_decimal, world_name


def ledger(analysis: SceneAnalysis) -> Markup:
    audit, names = analysis.coherence, analysis.scene.dimensions
    assert audit is not None
    trades = [
        tag("li", _trade(name, stake, price))
        for name, stake, price in zip(names, audit.stakes.tolist(), audit.quote.tolist(), strict=True)
        if stake
    ]
    if audit.coherent:
        parts = [tag("p", "No bet wins for sure at these prices.")]
    else:
        takings, system, nothing = float(audit.stakes @ audit.quote), audit.system, np.zeros(len(names))
        worlds = lowest_worlds(system.polytope, nothing, nothing, 3 ** len(names)) if system.curved else system.worlds()
        # A ticket on a void question pays back its price.
        payouts = np.where(np.isnan(worlds), audit.quote, worlds) @ audit.stakes
        rows = [
            tag(
                "tr",
                tag("th", world_name(world, names).removesuffix(" only"), scope="row"),
                *(tag("td", signed_decimal(value)) for value in (takings, -payout, takings - payout)),
            )
            for world, payout in zip(worlds, payouts.tolist(), strict=True)
        ]
        head = tag("tr", *(tag("th", text, scope="col") for text in ("What happens", "Today", "Later", "Profit")))
        parts = [tag("ul", *trades), tag("table", tag("thead", head), tag("tbody", *rows))]
    return tag("section", tag("h3", "The bettor’s ledger"), *parts, class_="ledger")


def _trade(question: str, stake: float, price: float) -> str:
    verb = "Sell" if stake > 0 else "Buy"
    return f"{verb} {short_decimal(abs(stake))} ticket on “{question}” at {short_decimal(price)}"
