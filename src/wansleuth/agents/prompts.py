"""Each agent's system prompt: the shipped one, or a team's own."""

from importlib.resources import files
from pathlib import Path

from wansleuth.conversation.state import Agent
from wansleuth.files import UnreadableError, decode

_AGENTS: tuple[Agent, ...] = ("supervisor", "Tracer", "Reviewer")


def load_prompts(team_dir: Path | None = None) -> dict[Agent, str]:
    """A team's folder may hold any of supervisor.md, tracer.md and reviewer.md."""
    packaged = Path(str(files("wansleuth"))) / "prompts"
    # A wheel carries the prompts inside the package; a checkout has them at its top.
    shipped = packaged if packaged.is_dir() else packaged.parents[2] / "prompts"
    found = {path.name.lower(): path for folder in filter(None, [shipped, team_dir]) for path in folder.iterdir()}
    return {agent: _text(found[f"{agent.lower()}.md"]) for agent in _AGENTS}


def _text(path: Path) -> str:
    try:
        if text := decode(path.read_bytes()).strip():
            return text
        raise UnreadableError("it is empty")
    except (UnreadableError, OSError) as error:
        raise UnreadableError(f"The prompt {path.name} cannot be used: {error}.") from None
