"""Small scenes with whole numbers, where ties, flat cones and repeated walls are common."""

from hypothesis import strategies as st


def rows(length, low, high, **sizes):
    return st.lists(st.lists(st.integers(low, high), min_size=length, max_size=length).filter(any), **sizes)


@st.composite
def scenes(draw, sizes=(2, 5), rewards=("linear", "balanced", "weakest"), pinned=True):
    size, feature_count, agent_count = draw(st.integers(*sizes)), draw(st.integers(1, 3)), draw(st.integers(1, 4))
    amounts = st.lists(st.integers(0, 3), min_size=size, max_size=size)
    prompt = st.fixed_dictionaries(
        {
            "weights": rows(feature_count, 0, 3, min_size=1, max_size=1).map(lambda found: found[0]),
            "reward": st.sampled_from(rewards),
            "budget": st.integers(1, 3),
        }
    )
    agent = st.one_of(prompt, prompt, st.fixed_dictionaries({"output": amounts})) if pinned else prompt
    rule = {"rule": draw(st.sampled_from(["addition", "intersection", "maximum", "median", "owner", "point"]))}
    if rule["rule"] == "owner":
        rule["owners"] = draw(st.lists(st.integers(0, agent_count - 1), min_size=size, max_size=size))
    if rule["rule"] == "point":
        rule["point"] = draw(amounts)
    return {
        "version": 1,
        "dimensions": [f"x{i}" for i in range(size)],
        "constraints": draw(rows(size, -3, 2, max_size=4)),
        "features": draw(rows(size, 0, 4, min_size=feature_count, max_size=feature_count)),
        "agents": draw(st.lists(agent, min_size=agent_count, max_size=agent_count)),
        "aggregation": rule,
    }
