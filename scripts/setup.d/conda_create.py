"""conda_create.py FOLDER SPEC...: makes an environment from conda-forge, without micromamba."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve  # type: ignore[import-not-found]


async def create(folder: str, specs: list[str]) -> None:
    records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(create(sys.argv[1], sys.argv[2:]))
