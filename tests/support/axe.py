"""Checking a page with axe-core."""

import functools
import subprocess
import sysconfig
from pathlib import Path

from tests.support.paths import ROOT

WEB = ROOT / "web"
DENO = Path(sysconfig.get_path("scripts"), "deno")

# Colours are judged at rest, so fades and slides are taken to their end first.
AUDIT = """async () => {
    for (const animation of document.getAnimations()) {
        if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    }
    return (await axe.run({ resultTypes: ["violations"] })).violations;
}"""


@functools.cache
def source():
    """The version in web/deno.lock, which Deno fetches if it is not yet in its cache."""
    script = "import axe from 'axe-core'; console.log(axe.source)"
    return subprocess.check_output([DENO, "eval", "--frozen", script], cwd=WEB, encoding="utf-8")


def findings(page):
    """The serious and critical violations, as a paragraph for each element."""
    if not page.evaluate("'axe' in window"):
        # Unlike a script tag, an evaluation is not subject to the page's CSP.
        page.evaluate(f"() => {{ {source()} }}")
    return [
        f"{rule['id']} ({node['impact']}) at {node['target'][0]}\n"
        f"  {node['html'][:200]}\n  {node['failureSummary']}"
        for rule in page.evaluate(AUDIT)
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]


def expect_accessible(page):
    found = findings(page)
    assert not found, "\n".join([f"axe-core on {page.title()!r}:", *found])
