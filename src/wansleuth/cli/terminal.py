"""A reply in the terminal."""

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from wansleuth.report.markdown import cleaned, label_width, marked_headline, plain
from wansleuth.report.reply import Line, Reply, Tone

_STYLES: dict[Tone | None, str] = {
    "fault": "bold red",
    "degraded": "bold yellow",
    "healthy": "bold green",
    "inconclusive": "bold",
}


def show(console: Console, reply: Reply) -> None:
    """Print the reply without its buttons. To a pipe or a file it goes unwrapped, so that it can be searched."""
    if not console.is_terminal:
        console.print(_text(console, plain(reply)), soft_wrap=True)
        return
    reply = cleaned(reply)
    if reply.preface:
        console.print(_text(console, reply.preface, "dim"))
    if headline := marked_headline(reply):
        console.print(_text(console, headline, _STYLES.get(reply.tone, "")))
    for line in reply.lines:
        _show_line(console, line, label_width(reply))
    if reply.footer:
        console.print(_text(console, reply.footer, "dim"))


def _show_line(console: Console, line: Line, width: int) -> None:
    label = _text(console, line.label, "bold")
    text = _text(console, line.text, "cyan" if line.code else "")
    width = max(width, cell_len(line.label)) + 2 if line.label else 0
    if line.code:
        # Left for the terminal to wrap: a line break of ours would be copied along with the command.
        label.pad_right(width - label.cell_len)
        console.print(label + Text("\n" + " " * width).join(text.split()), soft_wrap=True)
    elif 0 < width <= console.width // 2:
        row = Table.grid()
        row.add_column(width=width)
        row.add_column(overflow="fold")
        row.add_row(label, text)
        console.print(row)
    else:
        console.print(Text("  ").join(filter(None, [label, text])))


def _text(console: Console, text: str, style: str = "") -> Text:
    """Rich reads no markup in a Text. Characters that the console cannot encode would raise."""
    return Text.assemble((text.encode(console.encoding, "replace").decode(console.encoding), style))
