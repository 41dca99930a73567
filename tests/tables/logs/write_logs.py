"""Has lm-evaluation-harness and Inspect write the logs in this folder. See README.md beside it."""

import asyncio
import json
import random
import re
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path

import inspect_ai
import lm_eval
from inspect_ai import scorer, solver
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from lm_eval.api.model import LM
from lm_eval.loggers import EvaluationTracker
from lm_eval.tasks import TaskManager

TARGET = Path(sys.argv[1])
SUMS = [(7, 11), (600, 650), (12, 30), (9, 6)]
CITIES = {"France": "Paris", "Peru": "Lima", "Norway": "Oslo", "Egypt": "Cairo"}
CHOICES = list(CITIES.values())
chance = random.Random(1)


def reply(prompt):
    """A scripted model, which is right a little more often than not."""
    if "GRADE" in prompt:
        submission, criterion = re.findall(r"^\[BEGIN (?:SUBMISSION|CRITERION).*\n(.*)", prompt, re.MULTILINE)
        return "GRADE: C" if criterion in submission else "GRADE: I"
    if chance.random() < 0.12:
        return "I cannot tell."
    is_right = chance.random() < 0.6
    if asked := re.search(r"(\d+) plus (\d+)", prompt):
        total = int(asked[1]) + int(asked[2]) + (0 if is_right else chance.choice([-1, 1]))
        return f"Add {asked[1]} and {asked[2]}. The answer is {total:,}."
    city = next(city for country, city in CITIES.items() if country in prompt) if is_right else chance.choice(CHOICES)
    return f"ANSWER: {'ABCD'[CHOICES.index(city)]}" if "A) " in prompt else f"It must be {city}."


class Scripted(LM):
    def generate_until(self, requests):
        return [reply(request.args[0]) for request in requests]

    def loglikelihood(self, requests):
        known = [
            any(country in request.args[0] and city in request.args[1] for country, city in CITIES.items())
            for request in requests
        ]
        return [(round(-4 * chance.random() - (0 if is_known else 1), 3), False) for is_known in known]

    def loglikelihood_rolling(self, requests):
        raise NotImplementedError


def run_lm_eval(name, docs, **settings):
    Path("docs.jsonl").write_text("".join(json.dumps(doc) + "\n" for doc in docs))
    task = {"task": name, "dataset_path": "json", "dataset_kwargs": {"data_files": {"test": "docs.jsonl"}}}
    task |= {"test_split": "test", "doc_to_text": "Q: {{question}}\nA:", "doc_to_target": "answer", **settings}
    tracker = EvaluationTracker(output_path=name)
    tracker.general_config_tracker.log_experiment_args("scripted", "", None, None, False)
    manager = TaskManager(include_defaults=False)
    results = lm_eval.simple_evaluate(Scripted(), tasks=[task], task_manager=manager, evaluation_tracker=tracker)
    samples = results.pop("samples")
    tracker.save_results_aggregated(results, samples)
    tracker.save_results_samples(name, samples[name])
    shutil.copy(next(Path(name).rglob("samples_*")), TARGET / f"samples_{name}.jsonl")
    if name == "choice":
        saved = json.loads(next(Path(name).rglob("results_*")).read_text())
        saved["pretty_env_info"] = ""
        (TARGET / "results.json").write_text(json.dumps(saved, indent=2))


def write_lm_eval_logs():
    sums = [{"question": f"What is {a} plus {b}?", "answer": f"Add them.\n#### {a + b}"} for a, b in SUMS]
    number = {"function": "regex", "regex_pattern": r"The answer is (-?[0-9.,]*[0-9]+)"}
    strict = {"function": "regex", "regex_pattern": r"#### (-?[0-9.,]+)"}
    first, majority = {"function": "take_first"}, {"function": "majority_vote"}
    exact = {"metric": "exact_match", "aggregation": "mean", "higher_is_better": True}
    generate = {"output_type": "generate_until", "generation_kwargs": {"until": ["Q:"]}}
    generate["metric_list"] = [exact | {"regexes_to_ignore": [",", "(?s).*#### "]}]
    for name, repeats, filters in [
        ("repeats", 5, {"score-first": [number, first], "maj@5": [number, majority, first]}),
        ("every_repeat", 5, {"score-first": [number, first], "all": [number]}),
        ("once", 1, {"strict-match": [strict, first], "flexible-extract": [number, first]}),
    ]:
        filter_list = [{"name": key, "filter": steps} for key, steps in filters.items()]
        metrics = {"metric_list": [{"metric": "bypass"}]} if name == "every_repeat" else {}
        run_lm_eval(name, sums, repeats=repeats, filter_list=filter_list, **generate | metrics)
    cities = [
        {"question": f"What is the capital of {country}?", "answer": at, "city": city, "names": [f"{city} City", city]}
        for at, (country, city) in enumerate(CITIES.items())
    ]
    choose = {"output_type": "multiple_choice", "doc_to_choice": CHOICES}
    choose["metric_list"] = [{"metric": "acc"}, {"metric": "acc_norm"}]
    run_lm_eval("choice", cities, **choose)
    run_lm_eval("choice_text", cities, doc_to_target="city", **choose)
    last_word = [{"name": "word", "filter": [{"function": "regex", "regex_pattern": r"be (\w+)"}, first]}]
    run_lm_eval("aliases", cities, doc_to_target="names", filter_list=last_word, **generate)


@solver.solver
def failing(by_interrupt):
    async def solve(state, generate):
        if (state.sample_id, state.epoch) == (2, 2):
            if not by_interrupt:
                raise RuntimeError("No reply")
            signal.raise_signal(signal.SIGINT)
            await asyncio.sleep(10)
        return await generate(state)

    return solve


def run_inspect(file, samples, scorers, steps=None, epochs=3, **settings):
    def output(messages, *_):
        made = ModelOutput.from_content("mockllm", reply(messages[-1].text))
        # Without a count of tokens, the mock would download a tokenizer.
        made.usage = ModelUsage()
        return made

    task = inspect_ai.Task(samples, solver=steps or solver.generate(), scorer=scorers, epochs=epochs, name="trial")
    model = get_model("mockllm/scripted", custom_outputs=output, memoize=False)
    stem, ending = file.split(".")
    with suppress(KeyboardInterrupt):
        inspect_ai.eval(task, model, log_dir=stem, log_format=ending, max_samples=1, display="none", **settings)
    log = next(Path(stem).glob(f"*.{ending}")).read_bytes()
    if ending == "json":
        log = re.sub(rb'("traceback(?:_ansi)?": ?)"(?:[^"\\]|\\.)*"', rb'\1""', log)
        log = re.sub(rb"(?<= at )/\S*/", b"", log)
    (TARGET / file).write_bytes(log)


def write_inspect_logs():
    sums = [Sample(f"What is {a} plus {b}?", target=str(a + b)) for a, b in SUMS]
    cities = [Sample(f"What is the capital of {country}?", target=city, id=country) for country, city in CITIES.items()]
    letters = [Sample(each.input, CHOICES, letter) for each, letter in zip(cities, "ABCD", strict=True)]
    number = scorer.match(numeric=True)
    run_inspect("sums.eval", sums, [number, scorer.includes()])
    run_inspect("choice.eval", letters, scorer.choice(), solver.multiple_choice())
    run_inspect("graded.eval", cities[:3], scorer.model_graded_qa())
    run_inspect("errored.json", sums[:2], number, failing(False), epochs=2, fail_on_error=False)
    run_inspect("cancelled.json", sums[:2], number, failing(True), epochs=2)


signal.signal(signal.SIGINT, signal.default_int_handler)
write_lm_eval_logs()
write_inspect_logs()
