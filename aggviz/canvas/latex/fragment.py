"""A scene's matrices, outputs, repair and certificates. Formulas use symbols, so a name is changed in one place."""

from collections.abc import Sequence

from aggviz.analysis.naming import RULES
from aggviz.analysis.repair_words import repair_meaning
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.analysis.verdict import verdict, warnings
from aggviz.canvas.latex.certificates import TEAM, agent_symbol, certificate_paragraphs
from aggviz.canvas.latex.maths import equals, equals_vector, matrix
from aggviz.canvas.latex.words import CODE_POINT, latex_name, latex_text
from aggviz.coherence.audit import Audit
from aggviz.notation.names import for_reading
from aggviz.scene.resolve import Prompt

# LaTeX makes \@nodocument mean nothing once a document has begun. So one file both compiles and can be \input.
_OPENING = r"""% The next two lines and the last let this file compile alone. Inside a document, they do nothing.
\expandafter\ifx\csname @nodocument\endcsname\relax\else
\documentclass{article}\usepackage{amsmath}\def\aggvizend{\end{document}}\begin{document}\fi

% Paste from here. Your document needs \usepackage{amsmath}.
"""
_CLOSING = "% Paste up to here.\n\n\\csname aggvizend\\endcsname\n"
_GROUP = r"\par\begingroup\raggedright\setlength{\parskip}{4pt}\setlength{\lineskip}{2pt}"
_CODES = "% [U+XXXX] stands for a character that plain pdflatex lacks. Retype it if your document can print it.\n"
_REWARDS = {
    "linear": r"w \cdot \alpha x",
    "balanced": r"\sum_j w_j \log (\alpha x)_j",
    "weakest": r"\min_j (\alpha x)_j / w_j",
}


def scene_latex(analysis: SceneAnalysis, *, bare: bool = False) -> str:
    """`bare` leaves out the title and the verdict."""
    scene, resolved = analysis.scene, analysis.resolved
    parts = [] if bare else [_heading(analysis)]
    parts.append(_part("Dimensions", _legend("x", scene.dimensions)))
    if resolved.parameters:
        values = (f"{latex_name(name)} ${equals(each.value)}$" for name, each in resolved.parameters.items())
        parts.append(_part("Parameters", ";\n".join(values) + "."))
    if resolved.walls:
        meaning = r"An output is feasible when $x \ge 0$ and $Cx \le 0$."
        parts.append(_part("Walls", f"{meaning}\n{matrix('C', resolved.walls)}"))
    if resolved.features:
        legend, alpha = _legend(r"(\alpha x)", scene.feature_labels), matrix(r"\alpha", resolved.features)
        parts.append(_part("Features", f"{legend}\n{alpha}"))
    agents = [_agent(analysis, k) for k in range(len(scene.agents))]
    parts.append(_part("Outputs", "", *agents, _team(analysis)))
    if analysis.coherence:
        relations = (latex_text(for_reading(text)) for text in scene.relations or ())
        parts.append(_part("Relations", "", *relations))
        parts.append(_part("Repair", *_repair(analysis.coherence)))
    if analysis.team:
        parts.append(_part("Certificates", "", *certificate_paragraphs(analysis, analysis.team)))
    body = "\n\n\\medskip\n".join(parts)
    codes = _CODES if CODE_POINT in body else ""
    return f"{_OPENING}{codes}{_GROUP}\n\n{body}\n\n\\endgroup\n{_CLOSING}"


def _part(title: str, opening: str, *paragraphs: str) -> str:
    return "\n\n".join([rf"\textbf{{{title}.}} {opening}".rstrip(), *paragraphs])


def _heading(analysis: SceneAnalysis) -> str:
    sentences = [latex_name(sentence) for sentence in (verdict(analysis), *warnings(analysis))]
    title = [rf"\textbf{{{latex_name(analysis.scene.title)}}}"] if analysis.scene.title else []
    return "\n\n".join([*title, "\n".join(sentences)])


def _legend(symbol: str, names: Sequence[str]) -> str:
    return ";\n".join(f"${symbol}_{{{n}}}$:~{latex_name(name)}" for n, name in enumerate(names, 1)) + "."


def _agent(analysis: SceneAnalysis, index: int) -> str:
    agent, name = analysis.resolved.agents[index], analysis.scene.agents[index].name
    who = f"Agent {index + 1} ({latex_name(name)})" if name else f"Agent {index + 1}"
    output = f"${agent_symbol(index)} {equals_vector(analysis.outputs[index])}$"
    if not isinstance(agent, Prompt):
        return f"{who} gives {output}."
    prompt = f"$w {equals_vector(agent.weights)}$ and the budget $E {equals(agent.budget)}$"
    return f"{who} maximises ${_REWARDS[agent.reward]}$ with {prompt}, and gives {output}."


def _team(analysis: SceneAnalysis) -> str:
    rule = analysis.resolved.rule
    how = RULES[rule.name]
    if rule.name == "addition":
        how += rf", with $\lambda {equals_vector(rule.shares(len(analysis.outputs)))}$"
    if rule.name == "owner":
        how += f", with the owners $o {equals_vector([owner + 1 for owner in rule.owners])}$"
    return f"The team's output is {how}: ${TEAM} {equals_vector(analysis.team_output)}$."


def _repair(audit: Audit) -> list[str]:
    quote = f"The probabilities are $q = {TEAM}$."
    if audit.locally_repaired:
        quote = f"After each agent's local repair, the probabilities are $q {equals_vector(audit.quote.tolist())}$."
    if audit.coherent:
        return [f"{quote} They fit together, so the repair is $p = q$."]
    nearest = f"The nearest that fit together are $p {equals_vector(audit.repaired.tolist())}$,"
    nearest += rf" with the residual $\lVert q - p \rVert {equals(audit.residual)}$."
    if not audit.is_projection:
        nearest = f"The repair, {repair_meaning(audit)}, is $p {equals_vector(audit.repaired.tolist())}$."
        nearest += f" The residual is $\\varepsilon {equals(audit.residual)}$."
    bets = f"Selling $s {equals_vector(audit.stakes.tolist())}$ tickets at the prices $q$ earns at least"
    bets += rf" $\min_\omega s \cdot (q - \omega) {equals(audit.exposure)}$ in every possible world $\omega$."
    if audit.system.curved:
        bets += r" A void question's ticket is refunded: there $\omega_i = q_i$."
    return [f"{quote} {nearest}", bets]
