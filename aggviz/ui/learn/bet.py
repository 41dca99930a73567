"""The Dutch book against a quote, as a small ledger with a row for each world."""

from aggviz.analysis import Analysis
from aggviz.views.coherence.words import amount, world_name
from aggviz.views.drawing.markup import Markup, tag


def ledger(analysis: Analysis) -> Markup:
    audit, names = analysis.coherence, analysis.scene.dimensions
    assert audit is not None
    trades = [
        tag("li", f"{'Sell' if stake > 0 else 'Buy'} {amount(abs(stake))} ticket on “{name}” at {amount(price)}")
        for name, stake, price in zip(names, audit.stakes.tolist(), audit.quote.tolist(), strict=True)
        if stake
    ]
    parts = [tag("p", "No bet wins for sure at these prices.")]
    if not audit.coherent:
        takings, worlds = float(audit.stakes @ audit.quote), audit.system.worlds()
        rows = [
            tag(
                "tr",
                tag("th", world_name(world, names).removesuffix(" only"), scope="row"),
                *(tag("td", _signed(value)) for value in (takings, -payout, takings - payout)),
            )
            for world, payout in zip(worlds, (worlds @ audit.stakes).tolist(), strict=True)
        ]
        head = tag("tr", *(tag("th", text, scope="col") for text in ("What happens", "Today", "Later", "Profit")))
        parts = [tag("ul", *trades), tag("table", tag("thead", head), tag("tbody", *rows))]
    return tag("section", tag("h3", "The bettor’s ledger"), *parts, class_="ledger")


def _signed(value: float) -> str:
    return ("+" if round(value, 11) > 0 else "") + amount(value)
