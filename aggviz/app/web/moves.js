// The socket that moves.py answers. It carries one move at a time, and opens when it is first needed.

class MoveSocket {
  socket = null;

  // Just one of the two is called, unless `close` comes first.
  ask(request, onPicture, onFailure) {
    if (!(this.socket?.readyState <= WebSocket.OPEN)) {
      this.socket = new WebSocket(new URL("aggviz-moves", location.href.replace(/^http/, "ws")));
    }
    const { socket } = this;
    const send = () => socket.send(JSON.stringify(request));
    socket.onclose = onFailure;
    socket.onmessage = ({ data }) => {
      socket.onclose = null;
      onPicture(data);
    };
    if (socket.readyState === WebSocket.OPEN) send();
    else socket.onopen = send;
  }

  close() {
    if (!this.socket) return;
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
  }
}
