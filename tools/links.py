"""Write the Binder badge and each lesson's Binder link into the README."""

import argparse
import re
from urllib.parse import quote

from . import course

BADGE = re.compile(r"(?<=<!-- binder -->).*?(?=<!-- /binder -->)", re.DOTALL)
LESSON = re.compile(r"(?m)^(\| \[[^]]+\]\((notebooks/\w+\.ipynb)\))[^|]*")


def binder_address(url: str) -> str:
    """Where Binder serves the repository at this public address."""
    parts = re.fullmatch(r"https://([\w.-]+)/([\w.-]+/[\w./-]+?)(?:\.git)?/?", url.strip())
    if not parts or (parts[1].endswith("github.com") and parts[2].count("/") > 1):
        raise ValueError(
            f"{url!r} is not a repository's public address. "
            "Give its front page, such as https://github.com/OWNER/REPO."
        )
    host, path = parts[1].removeprefix("www."), parts[2]
    sources = {"github.com": f"gh/{path}", "gitlab.com": f"gl/{quote(path, safe='')}"}
    return f"https://mybinder.org/v2/{sources.get(host, 'git/' + quote(parts[0], safe=''))}/HEAD"


def with_links(readme: str, url: str) -> str:
    """The README with its links pointing at `url`, in place of any that it had."""
    opens = f"{binder_address(url)}?urlpath=lab/tree/"
    first = f"{opens}notebooks/{course.LESSONS[0].name}"
    readme = BADGE.sub(
        f"\n[![Open on Binder](https://mybinder.org/badge_logo.svg)]({first})\n", readme
    )
    return LESSON.sub(lambda row: f"{row[1]} · [Binder]({opens}{row[2]}) ", readme)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="such as https://github.com/OWNER/REPO")
    file = course.ROOT / "README.md"
    try:
        file.write_text(with_links(file.read_text("utf-8"), parser.parse_args().url), "utf-8")
    except ValueError as error:
        parser.error(str(error))
    print("Wrote the Binder links into README.md")
