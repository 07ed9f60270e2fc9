"""Every way of installing the course gives the same thing."""

import os
import re
import subprocess
import sys
import tomllib
import zipfile

from tools.course import ROOT


def test_conda_and_binder_have_pips_dependencies():
    conda = (ROOT / "environment.yml").read_text()
    assert conda == (ROOT / "binder" / "environment.yml").read_text()
    pip = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert re.findall(r"- (\S+>=\S+)", conda.replace("matplotlib-base", "matplotlib")) == pip


def test_the_wheel_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert any("jupyter_server_config.d/" in name for name in wheel.namelist())
        wheel.extractall(tmp_path / "site")
    code = (
        "from lecture_utils import datasets, explorers\n"
        "from lecture_utils.explorers import your_data\n"
        "assert explorers.playground(*datasets.penguins()).png and datasets.spambase()\n"
        "print(datasets.__file__)"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    used = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)
    assert used.decode().startswith(str(tmp_path))
