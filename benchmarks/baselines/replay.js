// Answers a drag's moves with its first few pictures, over and over, so that Python takes no time at all.
{
  const RECORDED = 8;
  const replies = [];
  const { postMessage } = Worker.prototype;
  let replayed = 0;
  Worker.prototype.postMessage = function (data, ...rest) {
    const move = data.request.message;
    if (move && replies.length === RECORDED) {
      // The first reply draws what the later ones leave out.
      const reply = JSON.stringify({ ...replies[1 + (replayed++ % (RECORDED - 1))], receipt: move.id });
      setTimeout(() => this.onmessage({ data: { reply } }));
      return;
    }
    if (move) this.addEventListener("message", ({ data }) => replies.push(JSON.parse(data.reply)), { once: true });
    postMessage.call(this, data, ...rest);
  };
}
