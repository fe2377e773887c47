"""What the bot has set out to post, and which of it is known to have arrived."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, bindparam, delete, select, update

from wansleuth.store.database import Database, posts

_GET = select(posts).where(posts.c.key == bindparam("wanted"))
_CHANGE = update(posts).where(posts.c.key == bindparam("wanted"))


@dataclass(frozen=True)
class Post:
    """`sends` counts the attempts that may have arrived, and `doubts` those of them that nothing speaks against.

    `digests` has the digest of each text that was sent, with spaces between. No attempt is made before `not_before`.
    """

    key: str
    room: str
    parent: str | None
    digests: str
    at: float
    not_before: float = 0
    sends: int = 0
    doubts: int = 0
    message_id: str | None = None


class Posts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._insert = (
            database.insert(posts).on_conflict_do_nothing(index_elements=[posts.c.key]).returning(posts.c.key)
        )

    async def add(self, post: Post) -> Post | None:
        """If a post with that key exists, it is left as it is and returned."""

        def work(connection: Connection) -> Post | None:
            return None if connection.scalar(self._insert, asdict(post)) else _get(connection, post.key)

        return await self._database.read(work)

    async def get(self, key: str) -> Post | None:
        return await self._database.read(lambda connection: _get(connection, key))

    async def record_attempts(self, post: Post) -> None:
        """It leaves the message's id alone, which an event may have brought meanwhile."""
        values = {name: value for name, value in asdict(post).items() if name not in ("key", "message_id")}
        await self._database.read(lambda connection: connection.execute(_CHANGE, {"wanted": post.key, **values}))

    async def confirm(self, key: str, message_id: str) -> None:
        values = {"wanted": key, "message_id": message_id}
        await self._database.read(lambda connection: connection.execute(_CHANGE, values))

    async def unconfirmed(self) -> list[Post]:
        query = select(posts).where(posts.c.message_id.is_(None), posts.c.sends > 0).order_by(posts.c.at)
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return [Post(**row._asdict()) for row in rows]

    async def confirmed_ids(self, room: str, since: float) -> list[str]:
        query = select(posts.c.message_id).where(posts.c.at >= since, posts.c.room == room)
        return list(filter(None, await self._database.read(lambda connection: connection.scalars(query).all())))

    async def prune(self, before: float) -> None:
        await self._database.read(lambda connection: connection.execute(delete(posts).where(posts.c.at < before)))


def _get(connection: Connection, key: str) -> Post | None:
    row = connection.execute(_GET, {"wanted": key}).first()
    return Post(**row._asdict()) if row else None
