"""Run by `make test`: makes sure that a Chromium starts, installing one if need be."""

import os
import shlex
import shutil
import subprocess
import sys

from playwright.sync_api import Error

from tests.support.browser import chromium

PACKAGE_MANAGERS = {
    "apt-get": [
        "update -qq",
        "install -y -qq --no-install-recommends chromium-headless-shell fonts-liberation",
    ],
    "dnf": ["install -y chromium"],
    "pacman": ["-S --noconfirm chromium"],
    "zypper": ["--non-interactive install chromium"],
}
DOWNLOAD_LIMIT_SECONDS = 180
INSTEAD = "Or set CHROMIUM to the path of a Chromium or Chrome. Then run 'make test' again."


def starts():
    try:
        with chromium():
            return True
    except Error:
        return False


def from_playwright():
    print("No Chromium found. Trying Playwright's download.", flush=True)
    command = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    try:
        if subprocess.run(command, capture_output=True, timeout=DOWNLOAD_LIMIT_SECONDS).returncode:
            print("That download failed.", flush=True)
    except subprocess.TimeoutExpired:
        print("That download took too long.", flush=True)


def from_package_manager():
    manager = next(filter(shutil.which, PACKAGE_MANAGERS), None)
    if manager is None:
        return
    commands = [
        ["env", "DEBIAN_FRONTEND=noninteractive", manager, *arguments.split()]
        for arguments in PACKAGE_MANAGERS[manager]
    ]
    if os.geteuid() != 0:
        commands = with_sudo(commands)
    print(f"Installing Chromium with {manager}.", flush=True)
    for command in commands:
        subprocess.run(command)


def with_sudo(commands):
    """The commands under sudo, if the user agrees. Otherwise exits, saying what to run."""
    if not shutil.which("sudo"):
        sys.exit(f"To install Chromium, run this as root:\n{listed(commands)}\n{INSTEAD}")
    commands = [["sudo", *command] for command in commands]
    if not agrees(f"Installing Chromium takes:\n{listed(commands)}\nRun this now? [y/N] "):
        sys.exit(f"To install Chromium, run:\n{listed(commands)}\n{INSTEAD}")
    return commands


def listed(commands):
    return "\n".join(f"  {shlex.join(command)}" for command in commands)


def agrees(question):
    """Only a yes typed at a terminal counts."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    try:
        return input(question).strip().lower() in ("y", "yes")
    except EOFError:
        return False


def main():
    if starts():
        return
    if "CHROMIUM" in os.environ:
        sys.exit(f"CHROMIUM is set to {os.environ['CHROMIUM']}, which does not start.")
    for install in (from_playwright, from_package_manager):
        install()
        if starts():
            return
    sys.exit("No Chromium starts. Install Chromium or Chrome, or set CHROMIUM to its path.")


if __name__ == "__main__":
    main()
