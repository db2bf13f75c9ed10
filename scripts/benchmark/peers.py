"""Installs the tools that the benchmark runs, by package name."""

import shutil
import subprocess
import sys
from pathlib import Path

DEBIAN_PACKAGES = {
    "hyperfine": "hyperfine",
    "/usr/bin/time": "time",
    "rg": "ripgrep",
    "mawk": "mawk",
    "parallel": "parallel",
    "goaccess": "goaccess",
    "zstd": "zstd",
    "igzip": "isal",  # It brings libisal2, which logtally unpacks gzip with.
}
PYTHON_PACKAGES = ["duckdb", "chdb"]


def install(data: Path, with_topfew: bool) -> None:
    """Debian's packages go to the system, which needs root; the others under data/tools."""
    missing = [package for program, package in DEBIAN_PACKAGES.items() if not shutil.which(program)]
    if missing:
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", *missing)
    tools = data / "tools"
    if not all(list(tools.glob(f"lib/*/site-packages/{package}")) for package in PYTHON_PACKAGES):
        run(sys.executable, "-m", "venv", str(tools))
        run(str(tools / "bin/pip"), "install", "-q", *PYTHON_PACKAGES)
    if with_topfew and not (tools / "bin/tf").exists():
        run("cargo", "install", "-q", "--root", str(tools), "topfew", "--version", "0.2.3")


def run(*command: str) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr)
