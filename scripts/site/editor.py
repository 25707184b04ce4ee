"""Bundles the code editor, `site/page/codemirror.js`, with the parts of CodeMirror that it uses."""

import json
import re
import subprocess
import sys
from functools import cache

from scripts.site.modules import ROOT

SCRIPT = "page/codemirror.js"
SITE = ROOT / "site"
_BUNDLE = f"""
import {{ buildSync }} from "esbuild";
const {{ outputFiles, metafile }} = buildSync({{
  entryPoints: ["{SCRIPT}"], format: "esm", target: "es2022",
  bundle: true, minify: true, metafile: true, write: false,
}});
console.log(JSON.stringify([outputFiles[0].text, Object.keys(metafile.inputs)]));
"""


@cache
def _bundled():
    """The bundle's text, and the paths of the files that went into it."""
    command = ["node", "--input-type=module"]
    done = subprocess.run(command, input=_BUNDLE.encode(), stdout=subprocess.PIPE, cwd=SITE)
    if done.returncode:
        sys.exit("The code editor could not be bundled. `make site` fetches what that needs.")
    return json.loads(done.stdout)


def script():
    return _bundled()[0].encode()


def licences():
    """The licence file of each package in the bundle, by the package's name."""
    names = re.findall(r"node_modules/((?:@[^/]+/)?[^/]+)", " ".join(_bundled()[1]))
    return {name: SITE / "node_modules" / name / "LICENSE" for name in sorted(names)}
