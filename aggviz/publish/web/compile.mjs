// Runs under Node.js, beside Pyodide's files. Each zip archive named gets bytecode in place of its source.

import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";

import { loadPyodide } from "./pyodide.mjs";

const COMPILE = `
import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile, ZipInfo

with ZipFile("source.zip") as source, ZipFile("compiled.zip", "w") as compiled:
    for name in source.namelist():
        content = source.read(name)
        if name.endswith(".py"):
            code = compile(content, name, "exec", dont_inherit=True, optimize=2)
            # With no source beside it, the header's date and size are never looked at.
            name, content = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        compiled.writestr(ZipInfo(name), content)
`;

const [abi, ...archives] = process.argv.slice(2);
// A traceback keeps its lines. Its columns would add a tenth to the page.
const env = { PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ lockFileContents: { info: { abi_version: abi }, packages: {} }, env });
for (const archive of archives) {
  python.FS.writeFile("source.zip", readFileSync(archive));
  python.runPython(COMPILE);
  writeFileSync(archive, python.FS.readFile("compiled.zip"));
}
