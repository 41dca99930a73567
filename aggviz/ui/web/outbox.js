// One message is in flight at a time. A later move replaces a waiting one, but nothing finished is ever dropped.

const RESEND_AFTER_MS = 2500;

class Outbox {
  client = Math.random().toString(36).slice(2);
  waiting = [];
  inFlight = null;
  sent = 0;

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
    Object.assign(this, { base, transmit });
    if (receipt === this.inFlight?.id) {
      this.close();
      this.inFlight = null;
    }
  }

  sendNext() {
    if (this.inFlight || !this.waiting.length) return;
    const message = { ...this.waiting.shift(), id: `${this.client}-${++this.sent}`, base: this.base, attempt: 1 };
    this.inFlight = message;
    this.transmit(message);
    // After a dropped connection or a restart, the server may never have heard it.
    this.resending = setInterval(() => this.transmit({ ...message, attempt: ++message.attempt }), RESEND_AFTER_MS);
  }

  close() {
    clearInterval(this.resending);
  }
}
