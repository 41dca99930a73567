"""The other people's files that a published page is made from, each by its version and its SHA-256."""

from typing import NamedTuple

PYODIDE = "314.0.8"
PYTHON = "3.14"
ABI = "2026_0"
PLATFORM = f"pyemscripten_{ABI}_wasm32"


class NpmPackage(NamedTuple):
    name: str
    version: str
    # By path within the package.
    hashes: dict[str, str]


PYODIDE_PACKAGE = NpmPackage(
    "pyodide",
    PYODIDE,
    {
        "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
        "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
        "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
        "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    },
)
# Pyodide's package names its licences, but does not hold their texts.
LICENCE_PACKAGE = NpmPackage(
    "spdx-license-list",
    "6.12.0",
    {
        "licenses/MPL-2.0.json": "365d13bbe847d71b17715a7d15bdad7a0a55b1ae93a1c180fe6a0db63144d859",
        "licenses/Python-2.0.1.json": "e881c5814e7b0a583fb992713a725ce257228652a03674249a5d6b1714f27fa8",
        "licenses/MIT.json": "3af44ecb203b507cdaa4955ef34ece73a9fc33eeb049b22c37d40d82cd89dafe",
    },
)
NPM_PACKAGES = (PYODIDE_PACKAGE, LICENCE_PACKAGE)

_COMPILED, _PURE = f"cp314-cp314-{PLATFORM}.whl", "py3-none-any.whl"
WHEELS = {
    f"numpy-2.6.0rc1-{_COMPILED}": "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
    f"pydantic_core-2.50.5-{_COMPILED}": "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1",
    f"pydantic-2.14.4-{_PURE}": "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc",
    f"annotated_types-0.8.0-{_PURE}": "f072f4d804ea359e4eaf198b1af7a8b0943881a87f31bb764f8bf219bb9419e0",
    f"typing_extensions-4.16.0-{_PURE}": "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    f"typing_inspection-0.4.5-{_PURE}": "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39",
    f"lark-1.3.1-{_PURE}": "c629b661023a014c37da873b4ff58a817398d12635d3bbb2c5a03be7fe5d1e12",
}


def project_and_version(wheel: str) -> tuple[str, str]:
    project, version, *_ = wheel.split("-")
    return project, version
