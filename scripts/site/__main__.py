"""Builds the web site in build/site. With --serve, it then serves that on loopback.

The page's scripts go in a folder that is named after the hash of the whole site, and index.html
names that folder. So whatever a cache holds, a page never gets a file of another version.
"""

import argparse
import base64
import hashlib
import json
import re
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path

from gridcade._core.colours import resolve
from gridcade._core.errors import GridcadeError
from gridcade._core.files import CONTENT
from scripts.site import bundles, editor, pictures, server
from scripts.site.modules import PYODIDE, ROOT

SITE = ROOT / "site"
INLINE = "page/loader.js", "page/loader.css"  # They must work when no other file arrives.


def versioned_files():
    """The files of the version's folder, by their paths in it."""
    sources = (file for folder in ("page", "worker") for file in (SITE / folder).rglob("*.*"))
    files = {file.relative_to(SITE).as_posix(): file for file in sources}
    files |= {f"fonts/{file.name}": file for file in CONTENT.glob("font/*.ttf")}
    contents = {path: file.read_bytes() for path, file in files.items() if path not in INLINE}
    return contents | {editor.SCRIPT: editor.script()}


def licences():
    """One text with the licence of everything that is shipped."""
    texts = {"gridcade": ROOT / "LICENSE"}
    texts |= {file.stem: file for file in sorted((SITE / "licences").iterdir())}
    texts["The font Nunito"] = CONTENT / "font" / "OFL.txt"
    texts["The font WenQuanYi Micro Hei, and Cython"] = CONTENT / "font" / "Apache-2.0.txt"
    for name in "chardet", "tomlkit", "wcwidth":
        texts[name] = next(f.locate() for f in distribution(name).files if f.name == "LICENSE")
    texts |= editor.licences()
    parts = (f"{'=' * 80}\n{name}\n\n{file.read_text('utf-8')}" for name, file in texts.items())
    return "\n".join(parts).encode("utf-8-sig")  # The mark tells a browser the encoding.


def filled(text, values):
    """Replace each {{name}}. A name that is not in `values` is a colour of the default theme."""
    return re.sub(r"\{\{([\w.]+)\}\}", lambda name: values.get(name[1]) or resolve(name[1]), text)


def index_page(version, images):
    values = {"version": version}
    for name, image in images.items():
        values[f"{name}.png"] = f"data:image/png;base64,{base64.b64encode(image).decode()}"
    page = (SITE / "index.html").read_text("utf-8")
    script, style = ((SITE / path).read_text("utf-8") for path in INLINE)
    for name, text in ("script", script), ("style", style):
        digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
        values[name] = f"'sha256-{digest}'"
    page = filled(page, values).replace('href="page/', f'href="{version}/page/')
    page = page.replace("<!-- loader.css -->", f"<style>{style}</style>")
    return page.replace("<!-- loader.js -->", f"<script>{script}</script>").encode()


def site_files(out, lessons=None):
    """Every file of the site, with those that name others after the ones that they name."""
    files, index = {}, {}
    for name, content in bundles.contents(lessons).items():
        path, files[path] = bundles.pack(name, content, out)
        index[name] = {"path": path, "size": len(files[path])}
    manifest = filled((SITE / "manifest.webmanifest").read_text("utf-8"), {})
    fixed = pictures.icons() | {"manifest.webmanifest": manifest.encode()}
    fixed["licences.txt"] = licences()
    versioned, images = versioned_files(), pictures.loading_screen()
    worker = (SITE / "service-worker.js").read_text("utf-8")

    everything = files | fixed | versioned | {"worker": worker.encode()}
    everything["index"] = index_page("version", images)
    hashes = sorted((path, hashlib.sha256(data).digest()) for path, data in everything.items())
    version = f"v-{hashlib.sha256(repr(hashes).encode()).hexdigest()[:12]}"

    files |= {f"{version}/{path}": data for path, data in versioned.items()}
    listing = {"bundles": index, "lasting": sorted(files), "changing": sorted(fixed)}
    # Pyodide's lock file lists hundreds of packages, and the site has none of them.
    listing["lock"] = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files[f"{version}/files.json"] = json.dumps(listing).encode()
    files |= fixed | {"index.html": index_page(version, images)}
    return files | {"service-worker.js": filled(worker, {"version": version}).encode()}


def write(files, out):
    """Bring the folder up to date in an order that keeps it whole while it is being served."""
    for path, data in files.items():
        file = out / path
        if not file.exists() or file.read_bytes() != data:
            file.parent.mkdir(parents=True, exist_ok=True)
            (out / "part").write_bytes(data)
            (out / "part").replace(file)
    for file in sorted(out.rglob("*"), reverse=True):
        if file.is_file() and file.relative_to(out).as_posix() not in files:
            file.unlink()
        elif file.is_dir() and not any(file.iterdir()):
            file.rmdir()


def main():
    parser = argparse.ArgumentParser(prog="python -m scripts.site", description=__doc__)
    parser.add_argument("--serve", action="store_true")
    parser.add_argument("--port", type=int, default=8642, help="saves are kept for each port")
    parser.add_argument("--lessons", type=Path, metavar="FOLDER", help="add the lessons in it")
    options = parser.parse_args()
    if not (shutil.which("node") and PYODIDE.is_dir()):
        sys.exit("The site needs Node, and Pyodide from npm. `make site` fetches Pyodide.")
    out = ROOT / "build" / "site"
    try:
        write(site_files(out, options.lessons), out)
    except GridcadeError as error:
        sys.exit(str(error))
    print(f"The site is in {out.relative_to(ROOT)}.")
    if options.serve:
        server.serve(out, options.port)


if __name__ == "__main__":
    main()
