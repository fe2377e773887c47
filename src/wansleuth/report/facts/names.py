from wansleuth.facts.names import Located, Name
from wansleuth.report.facts.interfaces import sighting_lines
from wansleuth.report.facts.obstacles import places
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words


@wording.register
def name(fact: Name, words: Words) -> Reply:
    only = fact.addresses[0] if fact.count == 1 and fact.outcome == "found" else None
    headline = words(
        f"names.{fact.outcome}",
        name=fact.name,
        address=only.address if only and only.address != fact.name else None,
        several=fact.count if fact.count > 1 else None,
        none=not fact.count,
        service=words("names.service", protocol=fact.protocol and fact.protocol.upper(), port=fact.port),
        origin=fact.found_in and words(f"names.{fact.found_in}"),
        where=only and _where(only, words),
    )
    lines = [Line(one.address, _where(one, words)) for one in fact.addresses if not only]
    for one in fact.addresses:
        lines += sighting_lines(one.sightings, words, "" if only else one.address)
    if fact.count > len(fact.addresses):
        lines.append(Line("", words("names.more", count=fact.count - len(fact.addresses))))
    return Reply(headline, tuple(lines), footer=words("names.split_dns") if fact.found_in == "dns" else "")


def _where(one: Located, words: Words) -> str:
    return words("names.where", places=places(one.places or (), words), asked=one.places is not None)
