"""A program's side of the drafts on a server."""

import secrets


class Drafts:
    def __init__(self, server):
        self.server = server

    def request(self, method, id, key=None, **request):
        headers = {"Authorization": f"Bearer {self.server.host_key}"}
        headers |= {"Idempotency-Key": key} if key else {}
        return self.server.http.request(method, f"/api/drafts/{id}", headers=headers, **request)

    def new(self, scenario):
        """Creates a draft, and gives its id and revision."""
        made = self.request("PUT", secrets.token_hex(8), json={"scenario": scenario})
        return made.raise_for_status().json()

    def save(self, draft, values, remove=(), key=None):
        """`values` and `remove` have paths with dots."""
        changes = {
            "revision": draft["revision"],
            "remove": [path.split(".") for path in remove],
            "set": [{"path": path.split("."), "value": value} for path, value in values.items()],
        }
        return self.request("PATCH", draft["id"], key, json=changes)

    def read(self, id, **params):
        return self.request("GET", id, params=params).raise_for_status().json()

    def listed(self):
        drafts = self.server.as_host("GET", "/api/drafts").raise_for_status().json()
        return {draft["id"]: draft for draft in drafts}


def paths(value, outer=()):
    inner = value.items() if isinstance(value, dict) else []
    for key, part in enumerate(value) if isinstance(value, list) else inner:
        yield (*outer, key)
        yield from paths(part, (*outer, key))
