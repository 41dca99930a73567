// Fetches the page's assets, from within itself or from beside it. `onBytes` hears how many have come so far.

async function downloadAssets(addresses, onBytes) {
  let arrived = 0;

  async function download([name, address]) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address} gave the status ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        onBytes((arrived += chunk.length));
        stream.enqueue(chunk);
      },
    });
    return [name, await new Response(response.body.pipeThrough(counter)).arrayBuffer()];
  }

  return Object.fromEntries(await Promise.all(Object.entries(addresses).map(download)));
}
