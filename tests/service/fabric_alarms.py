"""A Manager's alarms as a fabric would cause them, with the truth to hold a thread against."""

import re

from tests.rig import correlated


class Fabric:
    """It writes the Manager's list into `room.rows`. `lead` is how far the Manager's clock is ahead."""

    def __init__(self, room):
        self.room, self.lead, self.down = room, 0, {}

    def flip(self, site, color, *, closes_row=True):
        """A circuit fails or comes back. Returns the webhook's body. A real Manager often leaves a fault's row open."""
        fault = self.down.pop((site, color), None)
        row = correlated(f"BFD_TLOC_{'Up' if fault else 'Down'}", site, color, self.room.now + self.lead)
        if fault is None:
            self.down[site, color] = row
        elif closes_row:
            fault |= {"active": False, "cleared_time": row["entry_time"], "cleared_by": row["uuid"]}
        self.room.rows.append(row)
        return dict(row)

    def untrue_sites(self):
        """Those whose threads call a circuit down that is up, or do not call one down that is."""
        told = {}
        for root in self.room.roots:
            site = int(root.text.partition("at site ")[2].split()[0].rstrip(":"))
            word = self.room.last_word(root)
            still_down = "" if word.startswith("✅") else re.split(r"\*\*(?:Back|Meanwhile)\*\*", word)[0]
            told.setdefault(site, set()).update(color for color in COLORS if color in still_down)
        sites = {*told, *(site for site, _ in self.down)}
        return [site for site in sites if told.get(site, set()) != {color for at, color in self.down if at == site}]


COLORS = ("gold", "silver", "bronze")


async def run_at_random(room, dice, steps):
    """Three sites flap. Webhooks are lost or overtake each other, and the Manager's clock steps."""
    fabric, read_at = Fabric(room), room.now
    await room.catch_up.run()
    for _ in range(steps):
        stepped = dice.random() < 0.1
        if stepped:
            fabric.lead += dice.choice([-7200, -3600, -600, -180, 600])
        circuit, rows = (dice.randint(1, 3), dice.choice(COLORS)), []
        for _ in range(dice.choice([1, 1, 2, 3])):
            room.clock.now += 2
            rows.append(fabric.flip(*circuit))
        dice.shuffle(rows)
        await room.send(*(row for row in rows if dice.random() > 0.25), then=(1, dice.choice([3, 30, 100, 700])))
        if room.now - read_at > 180:
            await room.catch_up.run()
            read_at = room.now
    await room.catch_up.run()
    await room.wait(1, 600, 600)
    return fabric
