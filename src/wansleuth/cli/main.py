"""The commands. Each imports what it needs when it runs, because the graph and the service take seconds to import."""

import functools
import gc
import json
import logging
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console

from wansleuth.cli.deferred import defer_unused_imports
from wansleuth.cli.running import (
    fail,
    run,
    save_picture,
    save_table,
    scenario_named,
    settings_for,
    warn_of_settings,
    write,
)
from wansleuth.cli.terminal import show
from wansleuth.redaction import Redactor
from wansleuth.report.wording import Words
from wansleuth.service.logs import log_as_json

app = typer.Typer(
    help="Find the cause of Cisco Catalyst SD-WAN faults with NWPI traces.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    # The rich help prints a type after each flag.
    rich_markup_mode=None,
)

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Picture = Annotated[Path | None, typer.Option(help="Save the path, or a history's chart, as this PNG file.")]
ScenarioName = Annotated[str, typer.Option("--scenario", help="A shipped scenario's name, or a YAML file.")]
Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535)]


class Design(StrEnum):
    supervisor = "supervisor"
    single = "single"
    swarm = "swarm"


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"wansleuth {version('wansleuth')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


@app.command()
def demo(scenario: ScenarioName = "change-window", picture: Picture = None) -> None:
    """Run the real service against a simulated network, and play a question through its webhook."""
    chosen, own = scenario_named(scenario), settings_for(lenient=True)
    from wansleuth.cli.demo import demo

    run(demo(own, chosen, picture))


@app.command()
def serve(host: Host = "127.0.0.1", port: Port = 8000) -> None:
    """Run the bot, which listens by webhook or by websocket."""
    settings = settings_for("manager", "webex", warn=False)
    log_as_json(Redactor(settings.secrets()), logging.INFO)
    warn_of_settings()
    from wansleuth.cli.serve import serve

    run(serve(settings, host, port))


@app.command()
def ask(
    message: str,
    conversation: Annotated[
        str | None, typer.Option(help="Any name; messages that share it build on each other.")
    ] = None,
    as_json: AsJson = False,
    explain: Annotated[bool, typer.Option("--explain", help="Show the steps, with their time and tokens.")] = False,
    picture: Picture = None,
    csv: Annotated[Path | None, typer.Option(help="Save a long list whole, as this CSV file.")] = None,
) -> None:
    """Ask one question, without Webex."""
    # One turn makes no garbage worth collecting, and looking for it takes a fifth of the command's time.
    gc.disable()
    defer_unused_imports()
    settings = settings_for("manager")
    from wansleuth.cli.ask import ask, with_what_followed
    from wansleuth.conversation.outcome import Outcome
    from wansleuth.facts.steps import Steps
    from wansleuth.plain import dump
    from wansleuth.report.facts.wording import worded

    async def answers() -> list[Outcome]:
        outcomes = []
        async for outcome in ask(settings, message.encode(errors="replace").decode(), conversation):
            outcomes.append(outcome)
            if not as_json:
                show(Console(), outcome.reply)
        return outcomes

    outcome, *later = run(answers())
    if as_json:
        told = functools.reduce(with_what_followed, (one.json() for one in later), outcome.json())
        print(json.dumps(told | ({"steps": list(map(dump, outcome.steps))} if explain else {})))
    elif explain:
        print()
        show(Console(), worded(Steps(outcome.steps), outcome.words))
    if picture:
        from wansleuth.report.path import route_map

        earlier = route_map(outcome.diagnosis, outcome.words) if outcome.diagnosis else None
        save_picture(picture, outcome.picture or earlier)
    save_table(csv, outcome.table)


@app.command()
def analyze(file: Path, as_json: AsJson = False, picture: Picture = None) -> None:
    """Diagnose a capture, or a saved traceFinFlowWithQuery reply, offline."""
    from wansleuth.diagnosis.diagnose import diagnose
    from wansleuth.report.answer import answer
    from wansleuth.report.path import route_map
    from wansleuth.report.result import result
    from wansleuth.vmanage.capture import NotATrace, read_file

    try:
        diagnosis, words = diagnose(read_file(file.read_bytes())), Words("en")
    except OSError as error:
        fail(f"{file} cannot be read: {error.strerror}. Check its path.")
    except NotATrace as error:
        fail(f"{file} {error}")
    reply = answer(diagnosis, words)
    print(json.dumps(result(reply, diagnosis, words))) if as_json else show(Console(), reply)
    if picture:
        save_picture(picture, route_map(diagnosis, words))


@app.command()
def capture(
    trace_id: int,
    output: Annotated[Path, typer.Option("--output", "-o", help="The JSON file to write.")],
    anonymize: Annotated[bool, typer.Option("--anonymize", help="Replace names and addresses.")] = False,
) -> None:
    """Save the Manager's replies behind a trace's diagnosis, for `analyze` or a bug report."""
    settings = settings_for("manager")
    from wansleuth.cli.records import captured

    write(output, run(captured(settings, trace_id, anonymize=anonymize)).encode())
    print(f"Saved trace {trace_id} as {output}.")


@app.command()
def doctor() -> None:
    """Check the settings, the Manager, Webex, the model and the database. It starts no trace and posts nothing."""
    from wansleuth.cli.doctor import examine

    raise typer.Exit(0 if run(examine(Console())) else 1)


@app.command()
def audit(limit: Annotated[int, typer.Option(min=1)] = 100) -> None:
    """Print who asked for which trace, newest first, one JSON object a line."""
    settings = settings_for()
    from wansleuth.cli.records import audit_lines

    for line in run(audit_lines(settings, limit)):
        print(line)


@app.command()
def lab(scenario: ScenarioName = "reference", host: Host = "127.0.0.1", port: Port = 8443) -> None:
    """Serve a simulated Manager and Webex."""
    from wansleuth.cli.lab import serve_lab

    run(serve_lab(scenario_named(scenario), host, port))


@app.command()
def graph() -> None:
    """Print the compiled graph as Mermaid."""
    from wansleuth.agents.graph import build_graph

    print(build_graph().get_graph().draw_mermaid())


@app.command("eval")
def evaluate(
    cases: Annotated[int, typer.Option(min=1, help="How many cases, or a seeded sample of the conversations.")] = 300,
    seed: int = 1,
    as_json: AsJson = False,
    suite: Literal["faults", "status", "devices", "conversations"] = "faults",
    half: Annotated[Literal["tuning", "held-out"] | None, typer.Option(help="One half of the conversations.")] = None,
    design: Annotated[list[Design] | None, typer.Option(help="The agents' design. Repeat it to compare.")] = None,
    scripted: Annotated[bool, typer.Option("--scripted", help="Use a model that makes the right calls.")] = False,
    careless: Annotated[bool, typer.Option("--careless", help="Likewise, but it also makes mistakes.")] = False,
    record: Annotated[Path | None, typer.Option(help="Write each turn to this file, as a JSON line.")] = None,
    langsmith: Annotated[bool, typer.Option("--langsmith", help="Upload the cases and the run.")] = False,
) -> None:
    """Score the whole graph on generated faults, questions or conversations, with your model if one is set."""
    own, scripted = settings_for(lenient=True), scripted or careless
    if suite != "conversations" and (half or design or scripted or record):
        fail("--half, --design, --scripted, --careless and --record need --suite conversations.")
    from wansleuth.cli.assistant import model_of
    from wansleuth.cli.evaluate import evaluate, evaluate_status
    from wansleuth.cli.evaluate_conversations import Choices, evaluate_conversations
    from wansleuth.evaluation.experiment import UploadError

    designs = tuple(dict.fromkeys(one.value for one in design or [Design.supervisor]))
    if designs != ("supervisor",) and not (scripted or model_of(own)):
        fail("Designs differ only with a model. Set OPENAI_API_KEY or OPENAI_BASE_URL, or add --scripted.")
    try:
        if suite == "conversations":
            choices = Choices(seed, cases, half, designs, scripted, record, careless)
            run(evaluate_conversations(own, choices, as_json=as_json, langsmith=langsmith))
        elif suite == "faults":
            run(evaluate(own, seed, cases, as_json=as_json, langsmith=langsmith))
        else:
            run(evaluate_status(own, suite, seed, cases, as_json=as_json, langsmith=langsmith))
    except UploadError as error:
        fail(str(error))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        getattr(stream, "reconfigure", lambda errors: None)(errors="replace")
    # A large trace is millions of objects and no cycles. At the default rate, collecting takes longer than reading it.
    gc.set_threshold(50_000)
    logging.basicConfig(format="%(levelname)s: %(message)s")
    try:
        app()
    except SystemExit as done:
        # Python would otherwise go through every object of every module once more before it exits.
        gc.freeze()
        if "langsmith" in sys.modules:
            from wansleuth.cli.assistant import leave_langsmith

            leave_langsmith(done.code if isinstance(done.code, int) else 0)
        raise
