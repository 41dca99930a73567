// Starts Pyodide from the page's gzipped assets. All that it would fetch is answered from memory.

const NOWHERE = "memory:/";

// Not through a Blob, which WebKit cannot read in this worker.
function unpacked(gzipped) {
  return new Response(new Response(gzipped).body.pipeThrough(new DecompressionStream("gzip")));
}

// From a data address, since a page that was opened as a file may import from no other kind.
async function importAsset(gzipped) {
  return import(`data:text/javascript,${encodeURIComponent(await unpacked(gzipped).text())}`);
}

async function startPython(assets, abi) {
  const [module, loader, runtime, stdlib, packages] = await Promise.all([
    unpacked(assets["pyodide.asm.wasm"]).arrayBuffer().then(WebAssembly.compile),
    importAsset(assets["pyodide.mjs"]),
    importAsset(assets["pyodide.asm.mjs"]),
    unpacked(assets["stdlib.zip"]).arrayBuffer(),
    unpacked(assets["packages.zip"]).arrayBuffer(),
  ]);
  self.fetch = async (address) => new Response(String(address).endsWith(".zip") ? stdlib : null);
  const python = await new Promise((resolve, reject) => {
    // Left to itself, Pyodide would only log a failure here, and wait for ever.
    WebAssembly.instantiateStreaming = (_, imports) =>
      WebAssembly.instantiate(module, imports).then((instance) => ({ module, instance }), reject);
    const options = {
      indexURL: NOWHERE,
      lockFileContents: { info: { abi_version: abi }, packages: {} },
      createPyodideModule: runtime.default,
      // The bytecode has no docstrings, and libraries must be told so.
      env: { PYTHONOPTIMIZE: "2", PYTHONDONTWRITEBYTECODE: "1" },
    };
    loader.loadPyodide(options).then(resolve, reject);
  });
  python.unpackArchive(packages, "zip", { extractDir: "/packages" });
  python.runPython("import sys; sys.path[0] = '/packages'");
  return python;
}
