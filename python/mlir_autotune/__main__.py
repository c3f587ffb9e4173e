"""The `mlir-autotune` command of the wheel, which holds the real program."""

import os
import sys
from pathlib import Path


def main() -> None:
    driver = str(Path(__file__).parent / "bin" / "mlir-autotune")
    os.execv(driver, [driver, *sys.argv[1:]])


if __name__ == "__main__":
    main()
