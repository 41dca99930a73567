"""Runs the benchmarks, and prints a Markdown table. Name some to run only those: `make bench ARGS="launch repair"`."""

from importlib import import_module

import click

# Each function turns the figures from the module of its name into rows of the table.


def analysis(found):
    ratio = found["cvxpy_ms"] / found["ms"]
    measured, against = f"{found['ms']:.1f} ms, {ratio:.0f}× faster", f"cvxpy: {found['cvxpy_ms']:.0f} ms"
    yield "Full analysis of a changed 3D scene", measured, against, "10×; 5 ms", ratio >= 10 and found["ms"] <= 5


def repair(found):
    for name, run in found["batches"].items():
        measured = f"{1000 * run['seconds']:.0f} ms, {run['speedup']:,.0f}× faster"
        against = f"cvxpy, parametrised: {1000 * run['cvxpy_seconds']:.1f} ms each"
        met = run["speedup"] >= run["target"] and run["verified"] == run["quotes"]
        yield f"Repairing {run['quotes']:,} {name}, all verified", measured, against, f"{run['target']}×", met
    for name, run in found["calls"].items():
        measured = f"{run['ms']:,.{0 if run['ms'] >= 10 else 2}f} ms"
        against = f"cvxpy, parametrised: {run['cvxpy_ms']:,.1f} ms"
        yield f"`repair`: {name}", measured, against, f"{run['target_ms']:,} ms", run["ms"] < run["target_ms"]


def dragging(found):
    def delay(name, run=found):
        return f"{run[name]['median_ms']:.0f} ms (95%: {run[name]['p95_ms']:.0f} ms)"

    def against_bare(what, name, run):
        median = run[name]["median_ms"]
        ratio = median / run["bare"]["median_ms"]
        measured, beside = f"{delay(name, run)}, {ratio:.2f}×", f"One shape: {delay('bare', run)}"
        return what, measured, beside, "1.5×; 100 ms", ratio <= 1.5 and median <= 100

    for handle in ("feature", "wall"):
        yield against_bare(f"Pointer move to new picture: a {handle}", handle, found)
    yield against_bare("A wall, with each move just after a frame", "wall", found["in_step"])
    added = found["wall"]["median_ms"] - found["without_3d"]["median_ms"]
    yield (
        "What the 3D view adds to a wall’s",
        f"{added:.0f} ms",
        f"Without it: {delay('without_3d')}",
        "Under a frame",
        added < 17,
    )
    real, bare = found["following"], found["bare_following"]
    measured = f"Behind in {real['behind']} of {real['frames']} frames, at {real['per_second']:.0f} a second"
    yield (
        "The held handle",
        measured,
        f"One shape: {bare['per_second']:.0f} a second",
        "Never behind",
        not real["behind"],
    )


def publishing(found):
    for handle in ("feature", "wall"):
        published, app, floor = (found[handle][host]["median_ms"] for host in ("published", "app", "replaying"))
        measured = f"{published:.0f} ms, {published / app:.2f}×"
        against = f"The app: {app:.0f} ms. With no Python: {floor:.0f} ms"
        yield f"A published page’s drag: a {handle}", measured, against, "0.6×", published <= 0.6 * app
    bare = found["starts"]["bare"]["live"]
    for form in ("folder", "file"):
        picture, live = found["starts"][form].values()
        yield f"A published {form}’s first picture", f"{picture:.2f} s", "", "1 s", picture <= 1
        measured, against = f"{live:.1f} s, {live / bare:.2f}×", f"Bare Pyodide: {bare:.1f} s"
        yield f"A published {form} is live", measured, against, "1.3×", live <= 1.3 * bare
    size = found["folder_mb"]
    yield "A published folder’s size", f"{size:.1f} MB", f"One file: {found['file_mb']:.1f} MB", "10 MB", size < 10


def launch(found):
    ratio = found["seconds"] / found["empty_seconds"]
    against = f"Empty app: {found['empty_seconds']:.1f} s"
    yield "Launch to first picture", f"{found['seconds']:.1f} s, {ratio:.1f}×", against, "2×", ratio <= 2


def million_rows(what, runs, seconds, gigabytes):
    def cost(run):
        return f"{run['seconds']:.1f} s, {run['peak_mb']:,.0f} MB"

    small, large = runs.values()
    growth = max(large[key] / small[key] for key in ("seconds", "peak_mb"))
    met = growth <= 12 and large["seconds"] <= seconds and large["peak_mb"] <= 1024 * gigabytes
    return what, cost(large), f"100,000: {cost(small)}", f"12×; {seconds} s, {gigabytes} GB", met


def tables(found):
    for command, shapes in found.items():
        for shape, runs in shapes.items():
            yield million_rows(f"`{command}`, 1,000,000 rows: {shape}", runs, 60, 2)


def votes(found):
    for shape, runs in found.items():
        yield million_rows(f"1,000,000 votes: {shape}", runs, 15, 1)


def classroom(found):
    pace = found["pace"]
    measured = f"{pace['median_ms']:.0f} ms (95%: {pace['p95_ms']:.0f} ms), {len(found['faults'])} faults"
    load = f"{pace['edits_a_second']:.0f} edits a second, {pace['cpu_ms']:.0f} ms of CPU each"
    met = pace["p95_ms"] <= 500 and not found["faults"]
    yield "An edit among 30 students, with the list open", measured, load, "95% within 0.5 s", met
    *_, (earlier, before), (edits, after) = found["megabytes"].items()
    course = "; ".join(f"{megabytes:.0f} MB at {count:,}" for count, megabytes in found["megabytes"].items())
    growth = 1000 * (after - before) / (edits - earlier)
    yield "Server memory over edits", course, f"Last stretch: {growth:+.1f} kB an edit", "Levels off", growth < 2


def slowest(what, seconds, limit):
    name = max(seconds, key=seconds.get)
    yield f"{what}, slowest of {len(seconds)}", f"{seconds[name]:.1f} s", name, f"{limit} s", seconds[name] <= limit


def verdict_map(found):
    return slowest("41 × 41 map of a gallery scene", found, 5)


def worst_scenes(found):
    return slowest("Scene at the limits", found, 2)


def refusals(found):
    return slowest("Refusal under a 1 GB cap", found, 2)


def coverage(found):
    for title, shapes in found.items():
        lowest = {shape: min(shares.values()) for shape, shares in shapes.items()}
        normal = f"Normal: {lowest.pop('normal'):.1%} to {max(shapes['normal'].values()):.1%}"
        others = "; ".join(f"{shape}: {share:.1%}" for shape, share in lowest.items())
        met = all(min(shares.values()) >= 0.9 for shares in shapes.values())
        yield f"Intervals’ coverage: {title}", normal, f"At worst, {others}", "90%", met


def extrapolation(found):
    for name, run in found.items():
        measured = f"Covers {run['covered']:.0%}, {run['width']:.3f} wide"
        beside = f"Error at 5: {run['error']:.3f}. True gain: {run['gain']:.3f}"
        yield f"5 → 20 from 5 answers. {name}", measured, beside, "90%", run["covered"] >= 0.9


_OF_THE_CANVAS = (analysis, repair, dragging, publishing, launch, classroom)
_OF_TABLES = (tables, votes, coverage, extrapolation)
ROWS = {rows.__name__: rows for rows in (*_OF_THE_CANVAS, verdict_map, worst_scenes, refusals, *_OF_TABLES)}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(ROWS))
def main(names):
    click.echo("| What | Measured | Beside it | Target | Met |\n|---|---|---|---|---|")
    for name in names or ROWS:
        for *cells, met in ROWS[name](import_module(f"benchmarks.{name}").measure()):
            click.echo(f"| {' | '.join(cells)} | {'yes' if met else '**no**'} |")


main()
