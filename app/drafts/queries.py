"""Stores drafts. Each write names the revision that it replaces, so no save is lost in a race."""

import json
import secrets
from collections import defaultdict
from collections.abc import Collection
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, update
from sqlalchemy.exc import IntegrityError
from sqlmodel import col, select

from app.drafts.schemas import ListedDraft, SavedDraft
from app.storage.database import Database
from app.storage.errors import Superseded
from app.storage.tables import DraftPartRow, DraftRow
from engine.core.record import Json
from engine.core.refusal import Illegal, Malformed

MOST_DRAFTS = 200
LARGEST_MB = 90
"""Below the limit on a request's body, so that a game can be started from any draft."""
SAVES_REMEMBERED = 100
_LISTED_PARTS = ("name", "factions", "provinces", "units", "battles")


class Part(NamedTuple):
    """One top-level field of a scenario, as JSON, and what the list of drafts shows of it."""

    content: str
    summary: str


Parts = dict[str, Part | None]
"""Parts by name. None means that the part is to be removed."""


class Stored(NamedTuple):
    revision: str
    recent_saves: dict[str, str]  # The revision that each idempotency key produced.
    contents: dict[str, str]
    """The JSON of the parts that were asked for, in that order."""


async def list_drafts(database: Database) -> list[ListedDraft]:
    """All drafts, the most recently saved first."""
    drafts = select(
        DraftRow.id, DraftRow.revision, DraftRow.created_at, DraftRow.saved_at
    ).order_by(col(DraftRow.saved_at).desc())
    parts = select(DraftPartRow.draft, DraftPartRow.name, DraftPartRow.summary).where(
        col(DraftPartRow.name).in_(_LISTED_PARTS)
    )

    def read(connection: Connection) -> list[ListedDraft]:
        rows = connection.execute(drafts).all()
        summaries: dict[str, Json] = defaultdict(dict)
        for draft, name, summary in connection.execute(parts):
            summaries[draft][name] = json.loads(summary)
        return [ListedDraft(**row._asdict(), **summaries[row.id]) for row in rows]

    return await database.read(read)


async def read_draft(database: Database, id: str, names: Collection[str] = ()) -> Stored | None:
    # A single statement, so that the parts belong to the revision that is read.
    wanted = (col(DraftPartRow.draft) == DraftRow.id) & col(DraftPartRow.name).in_(names)
    query = (
        select(DraftRow.revision, DraftRow.recent_saves, DraftPartRow.name, DraftPartRow.content)
        .outerjoin(DraftPartRow, wanted)
        .where(DraftRow.id == id)
    )
    if not (rows := await database.rows(query)):
        return None
    found = {row.name: row.content for row in rows}
    contents = {name: found[name] for name in names if name in found}
    return Stored(rows[0].revision, json.loads(rows[0].recent_saves), contents)


async def add_draft(database: Database, id: str, parts: Parts, key: str | None) -> SavedDraft:
    """Store a new draft. Raises `Superseded` if the id is taken."""
    fields = _next_revision_fields({}, key)

    def write(writer: Connection) -> None:
        try:
            writer.execute(insert(DraftRow), {"id": id, "created_at": fields["saved_at"], **fields})
        except IntegrityError as error:
            raise Superseded from error
        if writer.execute(select(func.count()).select_from(DraftRow)).scalar_one() > MOST_DRAFTS:
            detail = f"A server keeps {MOST_DRAFTS} drafts at most. Delete one on the start page."
            raise Illegal("too_many_drafts", detail)
        _put_parts(writer, id, parts)

    await database.transact(write)
    return SavedDraft(id=id, revision=fields["revision"])


async def change_draft(
    database: Database, id: str, before: Stored, parts: Parts, key: str | None
) -> SavedDraft:
    """Raises `Superseded` if the draft has changed since `before`."""
    fields = _next_revision_fields(before.recent_saves, key)
    claim = update(DraftRow).where(
        col(DraftRow.id) == id, col(DraftRow.revision) == before.revision
    )

    def write(writer: Connection) -> None:
        if not writer.execute(claim.values(fields)).rowcount:
            raise Superseded
        _put_parts(writer, id, parts)

    await database.transact(write)
    return SavedDraft(id=id, revision=fields["revision"])


async def delete_draft(database: Database, id: str) -> None:
    statement = delete(DraftRow).where(col(DraftRow.id) == id)
    await database.transact(lambda writer: writer.execute(statement))


def _next_revision_fields(recent_saves: dict[str, str], key: str | None) -> Json:
    revision = secrets.token_hex(8)
    saves = [*recent_saves.items(), *([(key, revision)] if key else [])]
    remembered = json.dumps(dict(saves[-SAVES_REMEMBERED:]))
    return {"revision": revision, "saved_at": datetime.now(UTC), "recent_saves": remembered}


def _put_parts(writer: Connection, id: str, parts: Parts) -> None:
    of_draft = col(DraftPartRow.draft) == id
    writer.execute(delete(DraftPartRow).where(of_draft, col(DraftPartRow.name).in_(parts)))
    rows = [
        {"draft": id, "name": name, "size": len(part.content), **part._asdict()}
        for name, part in parts.items()
        if part
    ]
    others = writer.scalar(select(func.sum(DraftPartRow.size)).where(of_draft)) or 0
    if others + sum(len(part.content) for part in parts.values() if part) > LARGEST_MB * 10**6:
        detail = f"A draft may be {LARGEST_MB} MB at most, with its pictures."
        raise Malformed("draft_too_large", detail)
    if rows:
        writer.execute(insert(DraftPartRow), rows)
