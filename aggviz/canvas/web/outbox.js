// One message is in flight at a time. A later move replaces a waiting one, but nothing finished is ever dropped.

const RESEND_AFTER_MS = 2500;
// After this long, the user has been elsewhere, and an old message would surprise them.
const LONGEST_REBUILD_MS = 60_000;

class Outbox {
  client = Math.random().toString(36).slice(2);
  waiting = [];
  inFlight = null;
  sent = 0;
  expires = Infinity;

  // A host may rebuild the canvas, as after a restart. Its unsent messages carry over if it draws the same scene,
  // or with a null `base` does not yet know what it will draw.
  static open(key, base) {
    const outboxes = (window.aggvizOutboxes ??= new Map());
    const [outbox, earlier] = [new Outbox(), outboxes.get(key)];
    if (earlier && [earlier.base, null].includes(base) && performance.now() < earlier.expires) {
      Object.assign(outbox, { waiting: earlier.waiting, inFlight: earlier.inFlight });
    }
    if (outbox.busy) outbox.resendLater();
    outboxes.set(key, outbox);
    return outbox;
  }

  get busy() {
    return this.inFlight !== null;
  }

  post(message) {
    if (this.waiting.at(-1)?.done === false && this.waiting.at(-1).gesture === message.gesture) this.waiting.pop();
    this.waiting.push({ ...message, seen: this.base });
    this.sendNext();
  }

  // `receipt` names the last message that the server has dealt with.
  receive(receipt, base, transmit) {
    Object.assign(this, { base: base ?? this.base, transmit });
    if (receipt === this.inFlight?.id) {
      clearInterval(this.resending);
      this.inFlight = null;
    }
  }

  sendNext() {
    if (this.inFlight || !this.waiting.length || !this.transmit) return;
    this.inFlight = { ...this.waiting.shift(), id: `${this.client}-${++this.sent}`, base: this.base, attempt: 1 };
    this.transmit({ ...this.inFlight });
    this.resendLater();
  }

  // After a dropped connection or a restart, the server may never have heard the message in flight.
  resend() {
    this.transmit?.({ ...this.inFlight, attempt: ++this.inFlight.attempt });
  }

  resendLater() {
    this.resending = setInterval(() => this.resend(), RESEND_AFTER_MS);
  }

  // Whatever is posted from now on waits for the next `open`.
  close() {
    clearInterval(this.resending);
    this.transmit = null;
    this.expires = performance.now() + LONGEST_REBUILD_MS;
  }
}
