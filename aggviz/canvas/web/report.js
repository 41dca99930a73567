// Makes a report's 3D board turn and its path play, with no Python behind them.

function watchReport(root) {
  const player = watchPlayer(root, () => {});
  watchCamera(root, { onTurn: player.show, onRest: () => {} });
  watchSnapshots(root);
  player.redrawn();
}
